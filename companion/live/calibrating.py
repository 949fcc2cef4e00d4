"""Deliberate calibration from the camera: it watches until the cube is known, then waits for corrections."""

import threading
from collections.abc import Sequence

from companion.scan.draft import Draft
from companion.scan.looks import Watcher
from companion.scan.survey import Survey
from vision.arrays import Image
from vision.readings import FaceReading


class Calibrator:
    """A listener of the camera service. Safe to read and correct from other threads."""

    def __init__(self) -> None:
        self._watcher, self._survey = Watcher(), Survey()
        self._lock = threading.Lock()
        self.draft = Draft.of(self._survey.assembly)
        self.request = "Show the six faces one after another, with a dot of each player on if you use dots."
        self.finished = threading.Event()  # the cube is known, a person has corrected it, or the camera is gone

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> None:
        if self.finished.is_set() or not self._survey.see(self._watcher.see(faces, seconds), self._watcher.current):
            return
        found = self._survey.assembly
        with self._lock:
            if not self.finished.is_set():
                self.draft, self.request = Draft.of(found), found.doubt or "Show the last face too."
                if not self.draft.problems():
                    self.finished.set()

    def release(self) -> None:
        self.finished.set()

    def correct(self, facelet: int, colour: str) -> None:
        """Ends the watching, so that no later look can undo the correction or change the other 53 cells."""
        with self._lock:
            self.draft = self.draft.corrected(facelet, colour)
            self.finished.set()
