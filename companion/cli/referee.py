"""The `referee` command: a recorded cube game, through the same code as live play."""

from collections.abc import Callable
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from calibration import profiles
from companion.cli.output import emit, json_option
from companion.live.recordings import referee_video
from companion.live.session import Call, Session
from companion.referee import Asked, Faulted, Opened, Repaired, Ruled, Withdrawn
from companion.rules.cube.record import HOUSE_RULES
from companion.store import Json, Store
from companion.table import Report, Tables
from companion.table.cube.history import history
from vision.videos import Video

_BAR = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} left"
_RULE_HELP = {
    "second-twist": "A corner's second twist: its row where it landed, or the top or bottom layer as held.",
    "grip": "Whether a corner may be played with its face any way up.",
    "third-face": "Whether a third face wins before the twist.",
}


def _house_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, values in reversed(HOUSE_RULES.items()):
        option = click.option(
            f"--{name}", type=click.Choice(values), default=values[0], show_default=True, help=_RULE_HELP[name]
        )
        command = option(command)
    return command


@click.command()
@click.argument("path", metavar="VIDEO", type=click.Path(path_type=Path, readable=False))
@click.option("-x", "--x-name", default="X", metavar="NAME", help="Who plays X, and so moves first.")
@click.option("-o", "--o-name", default="O", metavar="NAME", help="Who plays O.")
@_house_rule_options
@click.option("--profile", metavar="NAME", help="A calibration saved by `companion calibrate`.")
@json_option
def referee(path: Path, x_name: str, o_name: str, profile: str | None, as_json: bool, **rules: str) -> None:
    """Referee a video of a cube game, and store the game."""
    cv2.setNumThreads(1)  # the pictures are too small for more threads to repay their waiting
    video = Video(path)
    chosen = {name.replace("_", "-"): value for name, value in rules.items()}
    setup = {"players": [x_name, o_name], "rules": chosen, "mode": "video", "profile": profile}
    with Store() as store:
        tables = Tables(store)
        calibration = profiles.load(store.folder / profiles.FOLDER, profile) if profile else None
        session = Session(tables, tables.create("cube", setup).id, calibration)
        try:
            _watch(video, session, as_json)
        finally:
            if not session.game.entries:
                tables.delete(session.game.id)
    game = session.game
    text = f"Stored as game {game.id}: {game.summary.result or 'unfinished'}."
    emit(as_json, {"event": "stored", "id": game.id, "turns": game.summary.turns}, text)


def _watch(video: Video, session: Session, as_json: bool) -> None:
    # `disable=None` leaves the bar out unless standard error is a terminal.
    length = video.seconds or None
    with tqdm(total=length, bar_format=_BAR if length else "{n:.0f} s", disable=None, leave=False) as bar:
        for call in referee_video(video, session, lambda seconds: bar.update(min(seconds, length or seconds) - bar.n)):
            report = _report(call)
            minutes, seconds = divmod(int(call.seconds), 60)
            bar.clear()
            emit(as_json, {**report.data, "t": round(call.seconds, 2)}, f"{minutes:>2}:{seconds:02}  {report.text}")


def _report(call: Call) -> Report:
    game = call.game
    data: Json
    match call.event:
        case Ruled():
            step = game.steps[-1]
            return game.kind.report(step.before, step.action, step.after)
        case Asked(text, face):
            return Report({"event": "request", "face": face, "text": text}, f"{'':11}{text}")
        case Faulted(kind, text, repair):
            steps = [step.text for step in repair]
            data = {"event": "fault", "kind": kind, "text": text, "repair": steps}
            return Report(data, f"{'fault':>9}  {' '.join([text, *steps])}")
        case Opened(colours):
            data = {"event": "opening", "colours": colours}
        case Repaired():
            data = {"event": "repaired"}
        case Withdrawn(turn):
            data = {"event": "undo", "turn": turn}
    return Report(data, f"{'':11}{history(game)[-1].text}")
