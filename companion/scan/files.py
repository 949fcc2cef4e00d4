"""A whole cube from photos and videos on disk."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from companion.cube.facelets import COLOURS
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
    return _unless_unseen(survey.conclude()), errors


def _unless_unseen(found: Assembly) -> Assembly:
    """Five faces tell the colours of the sixth, but not that it has no marker."""
    if found.doubt or all(found.faces):
        return found
    face = COLOURS[found.faces.index(None)]
    name = found.calibration.colour_names[face]
    return replace(
        found, doubt=f"A marker could be on the one face that was not seen: show the {name} face.", show=face
    )


def _watch(video: Video, survey: Survey) -> None:
    tracker, watcher = FaceTracker(), Watcher()
    for image, seconds in video.frames(READS_PER_SECOND):
        survey.keep(watcher.see(tracker.read(image, seconds), seconds))
    survey.keep(watcher.current)
