"""A whole cube from photos and videos on disk."""

from collections.abc import Iterable
from pathlib import Path

from companion.scan.assembly import Assembly
from companion.scan.looks import Watcher, glances
from companion.scan.survey import Survey
from vision.errors import VisionError
from vision.photos import NotAPhoto, open_photo
from vision.reader import FaceReader
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video


def scan_cube(paths: Iterable[Path], mirrored: bool | None = None) -> tuple[Assembly, list[VisionError]]:
    """The cube that the files show, and what was wrong with any that could not be used."""
    survey, reader, errors = Survey(mirrored=mirrored), FaceReader(), []
    for path in paths:
        try:
            try:
                survey.add(glances(reader.read(open_photo(path))))
            except NotAPhoto:
                _watch(Video(path), survey)
        except VisionError as error:
            errors.append(error)
    return survey.conclude(), errors


def _watch(video: Video, survey: Survey) -> None:
    tracker, watcher = FaceTracker(), Watcher()
    for image, seconds in video.frames(READS_PER_SECOND):
        survey.keep(watcher.see(tracker.read(image, seconds), seconds))
    survey.keep(watcher.current)
