"""Keeps in memory what a report needs, in case the players ask for one."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from calibration.model import Calibration
from companion.errors import Refusal
from vision.arrays import Image
from vision.drawing import cube_crop, jpeg
from vision.pacing import Pace
from vision.readings import FaceReading
from vision.tracker import READS_PER_SECOND

PICTURES_S = 30
PICTURES_PER_SECOND = 4
# A referee's belief builds up over the whole game, so a replay needs far more readings than a person needs pictures.
READINGS_S = 20 * 60
_GAMES_KEPT = 6  # those at three tables, and the games before them

Picture = tuple[float, bytes]  # seconds and JPEG


@dataclass(frozen=True)
class Sighting:
    """What the referee was given of one frame."""

    seconds: float
    revision: int  # of the log, as the referee knew it then
    faces: Sequence[FaceReading]
    is_first: bool = False  # the camera had just been turned on, so a new referee saw it


@dataclass(frozen=True)
class Recording:
    calibration: Calibration | None  # the saved profile that the referee began with
    sightings: Sequence[Sighting]
    pictures: Sequence[Picture]
    ruled: frozenset[int]  # the revisions that the referee wrote; the others are the players'


class Recorder:
    """The reading thread adds to it, and any thread may take a copy."""

    def __init__(self, calibration: Calibration | None) -> None:
        self._calibration = calibration
        self._pace = Pace(PICTURES_PER_SECOND)
        self._lock = threading.Lock()
        self._sightings: deque[Sighting] = deque(maxlen=READINGS_S * READS_PER_SECOND)
        self._pictures: deque[Picture] = deque(maxlen=PICTURES_S * PICTURES_PER_SECOND)
        self._before_loss: list[Picture] = []
        self._ruled: set[int] = set()

    def add(self, image: Image, sighting: Sighting) -> None:
        """A frame in which no face was found leaves no picture, as it could show anything."""
        if sighting.is_first:
            self._pace = Pace(PICTURES_PER_SECOND)
        corners = [face.quad for face in sighting.faces]
        is_pictured = corners and self._pace.is_due(sighting.seconds)
        picture = jpeg(cube_crop(image, np.concatenate(corners))) if is_pictured else None
        with self._lock:
            self._sightings.append(sighting)
            if picture:
                self._pictures.append((sighting.seconds, picture))

    def add_ruling(self, revision: int, is_loss: bool) -> None:
        """The pictures from before the latest loss of the game are kept, however long it goes on."""
        with self._lock:
            self._ruled.add(revision)
            if is_loss:
                self._before_loss = list(self._pictures)
                self._pictures.clear()

    def recording(self) -> Recording:
        with self._lock:
            pictures = (*self._before_loss, *self._pictures)
            return Recording(self._calibration, tuple(self._sightings), pictures, frozenset(self._ruled))


class Recorders:
    """One for each of the latest games, which outlives its camera or its video. Safe to share between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_game = LRUCache[int, Recorder](_GAMES_KEPT)

    def open(self, game_id: int, calibration: Calibration | None) -> Recorder:
        with self._lock:
            return self._by_game.setdefault(game_id, Recorder(calibration))

    def recording(self, game_id: int) -> Recording:
        with self._lock:
            recorder = self._by_game.get(game_id)
        if recorder and (recording := recorder.recording()).sightings:
            return recording
        cause = "The referee has seen nothing of this game lately, so there is nothing to report."
        raise Refusal("not-seen", f"{cause} A video can be given to it again.")

    def forget(self, game_id: int) -> None:
        with self._lock:
            self._by_game.pop(game_id, None)
