"""The `follow` command: a bare cube through its twists, from a video or the camera."""

import queue
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

import click

from companion.cli.output import json_option
from companion.cli.watching import emit_at, progress
from companion.cube.routes import shortest_route
from companion.errors import CompanionError
from companion.live.choice import named_camera, usual_camera
from companion.live.listener import Listener
from companion.live.reader import CameraReader
from companion.live.restartable import Restartable
from companion.referee import Follower
from companion.store import data_folder
from vision.arrays import Image
from vision.cameras import idle
from vision.readings import FaceReading
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video

_Frame = tuple[Sequence[FaceReading], float]
_MOST_TWISTS = 4  # between two positions, for them to be named
_POLL_S = 0.02
_LOST, _FOUND = "I have lost the cube. Turn it over slowly, or solve it.", "I have found it again."


@click.command()
@click.argument("path", metavar="[VIDEO]", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--source", metavar="INDEX|FILE|URL", help="The camera, if not the one chosen last.")
@json_option
def follow(path: Path | None, source: str | None, as_json: bool) -> None:
    """Follow a cube without markers, in a video or before the camera, and print each position and twist."""
    if path and source:
        raise click.UsageError("Give a video or --source, not both.")
    follower = Restartable(Follower)
    last: str | None = None
    is_lost = False
    with suppress(KeyboardInterrupt):
        for faces, seconds in _from_video(Video(path)) if path else _from_camera(source):
            positions = follower.attempt(Follower.see, faces, seconds)
            if is_lost != (is_lost := follower.seer.is_lost):
                emit_at(as_json, seconds, {"event": "lost" if is_lost else "found"}, _LOST if is_lost else _FOUND)
            for colours in positions:
                route = shortest_route(last, colours, _MOST_TWISTS) if last else None
                twists = [str(twist) for twist in route] if route else None
                data = {"event": "position", "colours": colours, "twists": twists}
                emit_at(as_json, seconds, data, f"{' '.join(twists or ['found']):<12}{colours}")
                last = colours
    if last is None:
        raise CompanionError("No cube was made out. Begin with it solved, or turn it over slowly to show each side.")


def _from_video(video: Video) -> Iterator[_Frame]:
    tracker = Restartable(FaceTracker)
    with progress(video) as reach:
        for image, seconds in video.frames(READS_PER_SECOND):
            yield tracker.attempt(FaceTracker.read, image, seconds), seconds
            reach(seconds)


class _Relay(Listener):
    """Hands the reading thread's frames to the main one."""

    def __init__(self) -> None:
        self.frames: queue.SimpleQueue[_Frame] = queue.SimpleQueue()

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> None:
        self.frames.put((faces, seconds))


def _from_camera(source: str | None) -> Iterator[_Frame]:
    folder, relay, said = data_folder(), _Relay(), ""
    click.echo("Show the cube and twist it. Ctrl+C stops.", err=True)
    with closing(CameraReader(named_camera(source) if source else usual_camera(folder, native=True))) as reader:
        reader.listen(relay)
        while (health := reader.health()).state != "ended":
            if health.state == "missing":
                raise CompanionError(health.text)
            if health.text and health.text != said:
                click.echo(said := health.text, err=True)
            idle(_POLL_S)
            while not relay.frames.empty():
                yield relay.frames.get()
