"""Refereeing a recorded video, as fast as it can be read."""

from collections.abc import Callable, Iterator

from companion.live.restartable import Restartable
from companion.live.session import Call, Session
from companion.table.cube.notes import standing_loss
from vision.errors import VisionError
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video


def referee_video(video: Video, session: Session, on_progress: Callable[[float], object]) -> Iterator[Call]:
    """The referee's calls, each once it is logged. `on_progress` is given the second of each frame read."""
    tracker = Restartable(FaceTracker)
    for image, seconds in video.frames(READS_PER_SECOND):
        yield from session.see(image, tracker.attempt(FaceTracker.read, image, seconds), seconds)
        on_progress(seconds)
    yield from session.finish()
    if session.game.state.start:
        return
    if session.status.phase == "asking":
        raise VisionError(f"{video.path} has no game: it begins too far into one to retrace the turns before it.")
    raise VisionError(
        f"{video.path} has no game: no cube was made out. A scrambled cube must be turned over to show each side."
    )


def what_is_missing(session: Session) -> str | None:
    """Why the game that a whole video gave may not be all that was played."""
    if standing_loss(session.game):
        return "The video ends before the game is found again, so any later turns are missing."
    if session.status.phase == "fault":
        return "The video ends with the last fault still on the cube, so no turn after it could be ruled."
    return None
