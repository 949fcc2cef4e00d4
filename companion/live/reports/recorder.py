"""Keeps in memory what a report needs, in case the players ask for one."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.model import Calibration
from companion.live.session import Call
from companion.referee import Asked
from vision.arrays import Image
from vision.drawing import cube_crop, jpeg
from vision.pacing import Pace
from vision.readings import FaceReading
from vision.tracker import READS_PER_SECOND

PICTURES_S = 30
PICTURES_PER_SECOND = 4
# A referee's belief builds up over the whole game, so a replay needs far more readings than a person needs pictures.
READINGS_S = 20 * 60


@dataclass(frozen=True)
class Sighting:
    """What the referee was given of one frame."""

    seconds: float
    revision: int  # of the log, as the referee knew it then
    faces: Sequence[FaceReading]


@dataclass(frozen=True)
class Recording:
    calibration: Calibration | None  # the saved profile that the referee began with
    sightings: Sequence[Sighting]
    pictures: Sequence[tuple[float, bytes]]  # seconds and JPEG
    ruled: frozenset[int]  # the revisions that the referee wrote; the others are the players'


class Recorder:
    """The reading thread adds to it, and any thread may take a copy."""

    def __init__(self, calibration: Calibration | None) -> None:
        self._calibration = calibration
        self._pace = Pace(PICTURES_PER_SECOND)
        self._lock = threading.Lock()
        self._sightings: deque[Sighting] = deque(maxlen=READINGS_S * READS_PER_SECOND)
        self._pictures: deque[tuple[float, bytes]] = deque()
        self._ruled: set[int] = set()

    def add(self, image: Image, sighting: Sighting, calls: Sequence[Call]) -> None:
        """A frame in which no face was found leaves no picture, as it could show anything."""
        corners = [face.quad for face in sighting.faces]
        is_pictured = corners and self._pace.is_due(sighting.seconds)
        picture = jpeg(cube_crop(image, np.concatenate(corners))) if is_pictured else None
        with self._lock:
            self._sightings.append(sighting)
            self._ruled.update(call.game.revision for call in calls if not isinstance(call.event, Asked))
            if picture:
                self._pictures.append((sighting.seconds, picture))
                while self._pictures[0][0] < sighting.seconds - PICTURES_S:
                    self._pictures.popleft()

    def recording(self) -> Recording:
        with self._lock:
            return Recording(self._calibration, tuple(self._sightings), tuple(self._pictures), frozenset(self._ruled))
