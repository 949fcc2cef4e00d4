"""What one frame adds to what has been seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.referee.observing.turning import Turning
from companion.scan.looks import Look, Watcher
from vision import quads
from vision.arrays import Array
from vision.holds import laid
from vision.readings import FaceReading

_LONGEST_FRAME = 0.25  # seconds; a longer gap between frames is time in which nothing was seen
_MISSED = 0.3  # the share of twists that are not told, though the cube is in view; real hands flick a layer round
_CHANGE = 0.6  # seconds of twisting that a look stands for when it ends because its face has changed
_A_TWIST = 2.0  # seconds of play that one stands for
_SOONEST = 0.16  # seconds between two moments with no news, as each costs the lattice a step
_WORTH_TELLING = 0.02  # the chance of a slip
_UNDER_WAY = 0.35  # the chance of a twist at which the looks end


@dataclass(frozen=True)
class Moment:
    """In this order: looks have ended, then a twist, and then the cube has perhaps slipped into another pose."""

    seconds: float
    watched: float = 0.0  # seconds since the last frame
    blind: float = 0.0  # seconds in which the cube was not seen
    unwatched: float = 0.0  # seconds' worth of twisting that would have gone unseen
    twist: Array | None = None  # the chance of each turning, if one may have ended
    slip: float = 0.0
    looks: Sequence[Look] = ()  # that are going on
    is_turning: bool = False
    place: complex | None = None  # of the cube in the picture, in pixels
    width: float = 0.0  # of its faces

    @property
    def play(self) -> float:
        """Seconds' worth of play that it may hold."""
        return self.unwatched + _A_TWIST * (0.0 if self.twist is None else float(self.twist.sum()))


class Observer:
    def __init__(self, gets_markers: bool = True) -> None:
        self._gets_markers = gets_markers
        self._watcher, self._turning = Watcher(self._gets_markers), Turning()
        self._faces: Sequence[FaceReading] = ()
        self._now: float | None = None
        self._told = Moment(-math.inf)
        self._untold = Moment(0.0)  # the frames since

    def see(self, faces: Sequence[FaceReading], seconds: float) -> Moment | None:
        """A frame that comes soon after the last moment, and has no news, is left to be part of the next."""
        moment, told, untold = self._moment(faces, seconds), self._told, self._untold
        sums = {name: getattr(moment, name) + getattr(untold, name) for name in ("watched", "blind", "unwatched")}
        moment = replace(moment, slip=min(moment.slip + untold.slip, 1), **sums)
        is_news = moment.twist is not None or moment.is_turning != told.is_turning or moment.slip > _WORTH_TELLING
        is_news = is_news or [look.name for look in moment.looks] != [look.name for look in told.looks]
        if not is_news and 0 <= seconds - told.seconds < _SOONEST:
            self._untold = moment
            return None
        self._told, self._untold = moment, Moment(seconds)
        return moment

    def _moment(self, faces: Sequence[FaceReading], seconds: float) -> Moment:
        """Faces that were found one by one, as in a photo or an early report, are first laid on one cube."""
        gap, self._now = 0.0 if self._now is None else max(seconds - self._now, 0), seconds
        watched = min(gap, _LONGEST_FRAME) if faces else 0.0
        is_rigid = bool(faces) and faces[0].motion.any()
        self._faces = faces = faces if is_rigid else laid(faces, self._faces)
        if not faces or gap > 4 * _LONGEST_FRAME:
            self._watcher, self._turning = Watcher(self._gets_markers), Turning()
        if not faces:
            return Moment(seconds, blind=gap, unwatched=gap)
        cube = faces[0]
        twist = self._turning.see(cube.motion, cube.trust, watched)
        chance = 0.0 if twist is None else float(twist.sum())
        twist, is_turning = twist if chance > _UNDER_WAY else None, self._turning.under_way > _UNDER_WAY
        if twist is not None or is_turning:
            self._watcher = Watcher(self._gets_markers)
        ended = [] if is_turning else self._watcher.see(faces, seconds)
        looks = self._watcher.current
        has_changed = any(look.hold == over.hold for look in looks for over in ended)
        unwatched = gap - watched * (1 - _MISSED) * cube.trust + _CHANGE * max(has_changed, chance * (twist is None))
        corners = np.concatenate([face.quad for face in faces])
        place, width = complex(*(corners.min(0) + corners.max(0)).tolist()) / 2, float(quads.sides(cube.quad).max())
        has_begun = self._turning.begun > 0.5
        return Moment(seconds, watched, gap - watched, unwatched, twist, cube.slip, looks, has_begun, place, width)
