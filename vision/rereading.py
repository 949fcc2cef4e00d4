"""The faces of a cube that is followed. One that has only moved is not read again."""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision import quads
from vision.arrays import Image, Quad
from vision.course import Course
from vision.holds import UPRIGHT
from vision.outlines import CORNERS
from vision.poser import Posed
from vision.pyramid import Pyramid
from vision.reader import FaceReader
from vision.readings import FaceReading

_LEAST_SHOWING = 1.5  # cells of a side, as one alone says next to nothing
_STEEPEST = 0.25  # the squareness under which a side's cells run together
_WELL_POSED, _ILL_POSED = 0.03, 0.08  # face widths of error at which a cube is wholly trusted, and not at all
_SAME_FACE = 0.12  # face widths between a corner as the poser has it and as the aligner has
_UNSEEN_FRONT, _UNSEEN_SIDE = 0.37, 0.3  # the sureness of a face in which the aligner sees none
_AT_REST = 0.5  # the probability that no layer is turning, short of which the next frame is read however soon
_SOONEST, _LATEST = 0.19, 1.0  # seconds between two readings of a face
_BLURRING = 1.2  # face widths a second. A face that was read at such a speed is read again once that has halved.
_PATCH, _SAME_PATCH = 9, 28  # pixels across a face, and grey levels by which none of them may differ


class _Read(NamedTuple):
    reading: FaceReading
    patch: Image
    seconds: float
    speed: float  # as `Course.speed`


class Rereader:
    def __init__(self, reader: FaceReader) -> None:
        self._reader = reader
        self._first_track = 0
        self._read: dict[int, _Read] = {}  # by side
        self._posed: Posed | None = None
        self._shown: dict[int, Quad] = {}
        self._read_at = -math.inf

    def forget(self) -> None:
        self._read = {}

    def faces(self, frame: Pyramid, course: Course) -> list[FaceReading]:
        posed, is_still = course.posed, course.posed is self._posed
        if course.slip > 0.5:
            self._first_track, self._read = self._first_track + len(UPRIGHT), {}
        self._posed, self._shown = posed, self._shown if is_still else shown_faces(posed)
        self._read = {side: read for side, read in self._read.items() if side in self._shown}
        if not self._read or not 0 <= course.seconds - self._read_at < _SOONEST:
            self._read_changed(frame, course)
        if posed.motion[0] < _AT_REST and not is_still:
            self._read_at = -math.inf
        trust = posed.sureness * min(max((_ILL_POSED - posed.error) / (_ILL_POSED - _WELL_POSED), 0), 1)
        shown = ((self._read[side].reading, quad) for side, quad in self._shown.items() if side in self._read)
        return [replace(face, quad=quad, trust=trust, slip=course.slip, motion=posed.motion) for face, quad in shown]

    def _read_changed(self, frame: Pyramid, course: Course) -> None:
        posed, patches = course.posed, {side: frame.cut(quad, _PATCH) for side, quad in self._shown.items()}
        changed = [side for side, patch in patches.items() if not self._is_same(side, patch, course)]
        if not changed:
            return
        beside = [read.reading for side, read in self._read.items() if side not in changed]
        found, sureness = zip(*(self._checked(frame, posed, side) for side in changed), strict=True)
        readings = self._reader.read_quads(frame, found, posed.showing.reshape(-1, 9)[changed], beside)
        for side, reading, chance in zip(changed, readings, sureness, strict=True):
            reading = replace(reading, track=self._first_track + side, hold=UPRIGHT[side], sureness=chance)
            self._read[side] = _Read(reading, patches[side], course.seconds, course.speed)
        self._read_at = course.seconds

    def _checked(self, frame: Pyramid, posed: Posed, side: int) -> tuple[Quad, float]:
        """A face as the aligner has it, and its sureness. The poser can take a keyboard behind the cube for a side."""
        quad = self._shown[side]
        aligned, chance = self._reader.finder.settle(frame, quad, rounds=1)
        if np.abs(aligned - quad).max() > _SAME_FACE * posed.place.width:
            chance = 0.0
        unseen = _UNSEEN_FRONT if side == next(iter(self._shown)) else _UNSEEN_SIDE * posed.is_rigid
        return quad + np.float32(chance / 2) * (aligned - quad), max(chance, unseen)

    def _is_same(self, side: int, patch: Image, course: Course) -> bool:
        read = self._read.get(side)
        if not read or course.seconds - read.seconds >= _LATEST or read.speed > max(_BLURRING, 2 * course.speed):
            return False
        return cv2.norm(patch, read.patch, cv2.NORM_INF) <= _SAME_PATCH


def shown_faces(posed: Posed) -> dict[int, Quad]:
    """By side: the plainest first, and that one whatever covers it."""
    faces = posed.outline[CORNERS].astype(np.float32)
    cells, squareness = posed.showing.reshape(-1, 9).sum(1), [quads.squareness(quad) for quad in faces]
    first, *others = sorted(range(len(faces)), key=squareness.__getitem__, reverse=True)[:3]
    shown = [side for side in others if cells[side] > _LEAST_SHOWING and squareness[side] > _STEEPEST]
    return {side: faces[side] for side in (first, *shown)}
