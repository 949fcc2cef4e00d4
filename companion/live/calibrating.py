"""Deliberate calibration from the camera: it watches until the cube is known, then waits for corrections."""

import threading
import time
from collections.abc import Sequence
from pathlib import Path

from calibration import profiles
from companion.live.listener import Listener
from companion.scan.draft import Draft
from companion.scan.looks import Watcher
from companion.scan.survey import Survey
from companion.table import Tables
from vision.arrays import Image
from vision.cameras import Health
from vision.readings import FaceReading

_ABANDONED_S = 30.0


def profile_folder(tables: Tables) -> Path:
    return tables.store.folder / profiles.FOLDER


class Calibrator(Listener):
    """Gives the camera up when nobody asks how far it is. Safe to use from any thread."""

    def __init__(self) -> None:
        self._asked = time.monotonic()
        self._watcher, self._survey = Watcher(), Survey()
        self._lock = threading.Lock()
        self.draft = Draft.of(self._survey.assembly)
        self.request = "Show the six faces one after another. Put a sticker of each player on to check those too."
        self.finished = threading.Event()  # the cube is known, a person has corrected it, or the camera is gone

    def keep_watching(self) -> None:
        self._asked = time.monotonic()

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> None:
        self.is_done = self._is_unwanted()
        if self.is_done or not self._survey.see(self._watcher.see(faces, seconds), self._watcher.current):
            return
        found = self._survey.assembly
        with self._lock:
            if not self.finished.is_set():
                self.draft, self.request = Draft.of(found), found.doubt or "Show the last face too."
                if not self.draft.problems():
                    self.finished.set()

    def miss(self, health: Health) -> None:
        self.is_done = self._is_unwanted()

    def release(self, why: str | None) -> None:
        self.finished.set()

    def correct(self, facelet: int, colour: str) -> None:
        """Ends the watching, so that no later look can undo the correction or change the other 53 cells."""
        with self._lock:
            self.draft = self.draft.corrected(facelet, colour)
            self.finished.set()

    def _is_unwanted(self) -> bool:
        return self.finished.is_set() or time.monotonic() - self._asked > _ABANDONED_S
