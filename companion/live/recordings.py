"""Refereeing a recorded video, as fast as it can be read."""

from collections.abc import Callable, Iterator

from companion.live.session import Call, Session
from companion.referee import Opened
from vision.errors import VisionError
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video


def referee_video(video: Video, session: Session, on_progress: Callable[[float], object]) -> Iterator[Call]:
    """The referee's calls, each once it is logged. `on_progress` is given the second of each frame read."""
    tracker, opened = FaceTracker(), False
    for image, seconds in video.frames(READS_PER_SECOND):
        for call in session.see(image, tracker.read(image, seconds), seconds):
            opened = opened or isinstance(call.event, Opened)
            yield call
        on_progress(seconds)
    if opened:
        return
    if session.status().phase == "asking":
        raise VisionError(f"{video.path} has no game: it begins too far into one to retrace the turns before it.")
    raise VisionError(
        f"{video.path} has no game: no cube was made out. A scrambled cube must be turned over to show each side."
    )
