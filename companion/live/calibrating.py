"""Deliberate calibration from the camera: it watches until the cube is known, then waits for corrections."""

import threading
import time
from collections.abc import Sequence

from companion.live.camera import CameraService
from companion.scan.draft import Draft
from companion.scan.looks import Watcher
from companion.scan.survey import Survey
from vision.arrays import Image
from vision.readings import FaceReading

_ABANDONED_S = 30.0


class Calibrator:
    """Takes the camera at once, and gives it up when nobody asks how far it is. Safe to use from any thread."""

    def __init__(self, camera: CameraService) -> None:
        self._camera, self._asked = camera, time.monotonic()
        self._watcher, self._survey = Watcher(), Survey()
        self._lock = threading.Lock()
        self.draft = Draft.of(self._survey.assembly)
        self.request = "Show the six faces one after another, with a dot of each player on if you use dots."
        self.finished = threading.Event()  # the cube is known, a person has corrected it, or the camera is gone
        camera.listen(self)

    def keep_watching(self) -> None:
        self._asked = time.monotonic()

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> None:
        if self.finished.is_set() or time.monotonic() - self._asked > _ABANDONED_S:
            self._camera.dismiss(self)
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
