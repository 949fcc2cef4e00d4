"""What a look says for and against any cube in any pose."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from calibration.palette import IN_A_MIRROR
from companion.cube.facelets import COLOURS, face_of
from companion.cube.validity import PIECE_OF
from companion.referee import cubes, poses
from companion.referee.appearance import costs
from companion.referee.appearance.anchor import Anchor
from companion.referee.cubes import Cube
from companion.referee.poses import Hold
from companion.scan.looks import TURNED, Look
from vision.arrays import Array
from vision.holds import SPOTS_OF
from vision.readings import CENTRE, HIDDEN, unusual_share

_EXPLAINED = 0.55  # the share of junk's cost under which a cube accounts for a look
_UNKNOWN_CUBE = 0.8  # the share of it that a look has for a cube of which nothing is known
_CLEARLY = 2.0  # a cost, or about seven to one, from which one reading tells against a cube
_A_MARKER = 2.0  # the cost of guessing where one is
_PLAINLY_MARKED = 0.3  # the probability of a bare cell
_MAY_BE_HIDDEN = 0.18  # the chance that a sticker hides its cell, once one has been seen to
_OF_A_HUE = 2  # faces: red and orange, which a pose cannot part while the mirror may be misjudged
_STEADY_S = 0.19  # seconds: three frames, so that one bad frame is no look
_WELL_SEEN = 0.45  # the probability that the grid lies on one face, and the share of its cells that are plain
_SOME_OF_A_FACE = 2.5  # cells; fewer could be a sticker or a finger
_ALIKE = 0.32  # the share of pairs of cells that have one colour; with three colours it is a third or more
_SAME_NAME = 0.1  # the probability that two cells have one; a covered cell gives a sixth
_ROW_STARTS = 18 * np.arange(9, dtype=np.uint8)[:, None]
_MIDDLE_OF_SIDE: Final = (1, 5, 7, 3)
_NEXT_CORNER: Final = [1, 2, 3, 0]
_BY_WEIGHT = "weight", "is_steady"  # all else that is worked out of a look follows from its measurements


class _Table(NamedTuple):
    face: slice  # of the facelets
    is_mirrored: bool
    rows: Array  # which of the poses that were asked for
    costs: Array  # by the face's facelet and its code, and by pose


@dataclass(frozen=True, eq=False)
class Sighting:
    """A look, laid on the cube as the camera sees it."""

    look: Look
    names: Array  # (9, 6) as `Calibration.names`
    marks: Array  # (9, 3) as `Calibration.marks`
    naming: costs.Naming
    hiding: Array | float = 0.0  # as for `costs.cells`
    anchor: Anchor | None = None

    @property
    def name(self) -> tuple[float, int]:
        return self.look.name

    def continued(self, look: Look) -> "Sighting":
        """The same look a frame later, with the same measurements, so that its costs stand."""
        later = Sighting(look, self.names, self.marks, self.naming, self.hiding, self.anchor)
        vars(later).update({name: value for name, value in vars(self).items() if name not in ("look", *_BY_WEIGHT)})
        return later

    @cached_property
    def facelets(self) -> Array:
        """By pose and cell."""
        return poses.FACELETS[:, SPOTS_OF[self.look.hold]]

    @cached_property
    def cell_costs(self) -> Array:
        """As `costs.cells`."""
        return costs.cells(self.names, self.marks, self.look.squareness, self.naming, self.hiding)

    @cached_property
    def colour_costs(self) -> Array:
        """By cell and colour, whatever its mark."""
        return (self.cell_costs.real + self.cell_costs.imag).reshape(9, 6, -1).min(2)

    def miscoloured(self, cube: Cube) -> Array:
        """By pose and cell, the cost of the colour that the cube has there."""
        return self.colour_costs[np.arange(9), np.frombuffer(cube, np.uint8)[self.facelets] // 3]

    def markedness(self, colours: Array | int) -> Array:
        """The log odds of a marker on cells of those colours. One that seems of another may be under a large one."""
        by_mark = self.cell_costs.real.reshape(9, 6, -1)[np.arange(9), colours]
        return by_mark[:, 0] - by_mark[:, 1:].min(1)

    @cached_property
    def _centre_hues(self) -> Array:
        return costs.hues(self.names, self.naming)[CENTRE]

    @cached_property
    def centre_costs(self) -> Array:
        """By pose. Any centre may be under a large sticker of the colour that is seen there."""
        hidden = float(np.broadcast_to(self.hiding, (9, 1, 3))[CENTRE].max())
        most = -np.log(hidden) if hidden > _MAY_BE_HIDDEN else np.inf
        return np.minimum(self._centre_hues, most)[self.facelets[:, CENTRE] // 9]

    def hides_centre(self, cube: Cube, pose: int) -> bool:
        """Whether the cube has a marker on this centre, which is plainly of another colour than its own."""
        colour, mark = divmod(cube[self.facelets[pose, CENTRE]], 3)
        return bool(mark and self.look.covered[CENTRE] < HIDDEN and self._centre_hues[colour] > _CLEARLY)

    @cached_property
    def full_weight(self) -> float:
        """How many independent readings the look will be worth if it is held."""
        return costs.STARE * float(costs.quality(self.look.squareness, self.look.sureness, self._plain_share))

    @cached_property
    def weight(self) -> float:
        return self.full_weight * float(costs.readings(self.look.seconds)) / costs.STARE

    @property
    def is_scannable(self) -> bool:
        """Whether it was seen well enough for a scan of the whole cube, which needs no names for its colours."""
        return self.look.seconds > 0 and self.look.sureness > _WELL_SEEN and self.look.is_whole

    @cached_property
    def is_steady(self) -> bool:
        """Whether it is enough to bear a cube out, or to tell against it."""
        return self.look.seconds >= _STEADY_S and self._plain_share > _WELL_SEEN and self.is_scannable

    @cached_property
    def _plain_share(self) -> float:
        return float(costs.plain_share(self.names, self.look.clarity))

    @cached_property
    def junk(self) -> float:
        return float(costs.junk(self.names))

    def unknown(self, weight: float) -> float:
        """The weighed cost of a cube of which nothing is known. Staring cannot make one face say more than it has."""
        return min(weight * _UNKNOWN_CUBE * self.junk, self._information + _A_MARKER * self.markers)

    def repeats(self, other: "Sighting") -> bool:
        return self.has_colours(other.names)

    def has_colours(self, names: Array) -> bool:
        """Any way up."""
        return bool((self.names[TURNED] * names).sum(2).min(1).max() > _SAME_NAME)

    def costs(self, columns: Array, in_poses: Array) -> Array:
        """By pose and cube, for cubes given as columns."""
        totals, anchor = np.empty((len(in_poses), columns.shape[1]), np.complex64), self.anchor
        by_hand = [columns, columns]
        if anchor and anchor.is_mirrored in poses.MIRRORED[in_poses]:
            by_hand[anchor.is_mirrored] = anchor.by_kind(columns)
        for face, is_mirrored, rows, table in self._tables(in_poses):
            totals[rows] = table.take(by_hand[is_mirrored][face] + _ROW_STARTS, axis=0).sum(0).T
        return costs.of_face(totals, self.junk, self.naming)

    def _tables(self, in_poses: Array) -> list[_Table]:
        """The poses that lay it on one face are all weighed in one look-up."""
        if (key := in_poses.tobytes()) not in self._made:
            facelets, self._made[key] = self.facelets[in_poses], []
            firsts, hands = facelets[:, CENTRE] - CENTRE, poses.MIRRORED[in_poses]
            for first, is_mirrored in set(zip(firsts.tolist(), hands.tolist(), strict=True)):
                rows = np.flatnonzero((firsts == first) & (hands == is_mirrored))
                by_pose = self.cell_costs[facelets[rows].argsort(1)].reshape(len(rows), -1)
                self._made[key].append(_Table(slice(first, first + 9), is_mirrored, rows, by_pose.T.copy()))
        return self._made[key]

    @cached_property
    def _made(self) -> dict[bytes, list[_Table]]:
        return {}

    def fits(self, cube: Cube, pose: int | None = None) -> bool:
        """In that pose, or in any."""
        in_poses = np.arange(poses.POSES) if pose is None else np.array([pose])
        return bool(self.costs(cubes.as_array([cube]).T, in_poses).min() < _EXPLAINED * self.junk)

    def is_mostly_misnamed(self, colours: Array) -> bool:
        """If its cells are of those colours. Red and orange count as one."""
        is_unlike = (named := self.names.argmax(1)) != colours
        is_unlike &= IN_A_MIRROR[named] != colours
        return bool(self.look.clarity @ is_unlike > self.look.clarity.sum() / 2)

    def disputes_markers(self, cube: Cube, pose: int) -> bool:
        marks = np.frombuffer(cube, np.uint8)[self.facelets[pose]] % 3
        return bool((self.marks[np.arange(9), marks] < np.exp(-_CLEARLY) * self.marks.max(1)).any())

    def shows_change(self, before: Cube, after: Cube, pose: int) -> bool:
        """Of markers. One that may be faint counts as gone once its cell looks bare, as no look could say more."""
        was, now = cubes.as_array([before, after])[:, self.facelets[pose]] % 3
        is_bare = (self.look.marks[:, 0] > 1 - _PLAINLY_MARKED) & (self.look.covered < HIDDEN) & ~self.look.touched
        return bool((is_bare & (was > 0) & (now == 0)).any()) or self.disputes_markers(before, pose)

    def prefers(self, cube: Cube, pose: int, rival: Cube) -> bool:
        """Whether it fits the cube in that pose clearly better than the rival in any pose of the same hand."""
        same_hand = np.flatnonzero(poses.MIRRORED[pose] == poses.MIRRORED)
        its, rivals = self.costs(cubes.as_array([cube, rival]).T, same_hand).T
        return bool(rivals.min() > its[same_hand == pose][0] + _CLEARLY)

    @property
    def has_few_colours(self) -> bool:
        return bool(np.square(self.look.clarity @ self.names).sum() > _ALIKE * self.look.clarity.sum() ** 2)

    @property
    def has_unusual_colour(self) -> bool:
        """Whether some of it is plainly none of the usual six."""
        return self.is_scannable and bool(self.look.clarity @ unusual_share(self.look.names) > _SOME_OF_A_FACE)

    @cached_property
    def markers(self) -> int:
        """That are plain to see."""
        return int((self.marks[:, 0] < _PLAINLY_MARKED * self.marks.max(1)).sum())

    def marked_centre(self, by_pose: str | None) -> set[str]:
        """The faces that it may be of, if its centre plainly has a marker. A large one leaves no colour to go by."""
        bare = min(self.look.marks[CENTRE, 0], self.marks[CENTRE, 0] / self.marks[CENTRE].max())
        if bare > _PLAINLY_MARKED or self.look.covered[CENTRE] > HIDDEN:
            return set()
        faces = {face for face, cost in zip(COLOURS, self._centre_hues.tolist(), strict=True) if cost < _CLEARLY}
        return faces if len(faces) <= _OF_A_HUE else faces & {by_pose}

    def holding(self, pose: int) -> Hold:
        """This face, and the one past whichever of its sides is highest in the picture."""
        heights = self.look.quad[:, 1] + self.look.quad[_NEXT_CORNER, 1]
        edge = int(self.facelets[pose, _MIDDLE_OF_SIDE[heights.argmin()]])
        return face_of(edge), face_of(sum(PIECE_OF[edge]) - edge)

    @cached_property
    def _information(self) -> float:
        return float(costs.information(self.names))
