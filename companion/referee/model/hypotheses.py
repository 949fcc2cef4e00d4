"""What may have happened in a game: a history of legal turns, and what has been done to the cube since.

Faults are rare, so where a look fits both a fault and a legal move the move wins; but a turn is not sure until the
looks have made the faults like it rarer still.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from typing import Literal

import numpy as np

from companion.cube.facelets import COLOURS, OPPOSITE, face_of
from companion.cube.twists import TWISTS, Twist
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.model import chances
from companion.referee.model.branches import Action, Branch
from companion.referee.model.history import Branches, Hypothesis
from companion.referee.model.placing import placing
from companion.referee.model.playing_on import playing_on
from companion.referee.model.stages import Stage, Stages, Way, after_each_twist, slips_for, stages_for
from companion.rules.cube import Move, Position, Turn, other, play
from vision.arrays import Array

Mistake = Literal[
    "opening",  # on a centre, against the house rule
    "wrong-face",
    "wrong-player",
    "occupied",  # by the other player's marker, which the new one covers
    "two-markers",
    "wrong-twist",
    "twist-left-out",
    "stray-twist",
    "missing-marker",
    "moved-marker",
    "out-of-view",  # no legal turns lead to the cube, and what went wrong was not seen
    "old-markers",  # the last game's are still on
    "untraced",  # a game under way whose history cannot be told
]

_INDEX = {twist: index for index, twist in enumerate(TWISTS)}
_FACE_MATES = [(one, two) for one, two in permutations(range(54), 2) if one // 9 == two // 9]
_EVEN = np.full(len(TWISTS), 1 / len(TWISTS))


@dataclass(frozen=True, eq=False)
class Settled(Hypothesis):
    """Between turns."""

    @classmethod
    def at(cls, start: Position, turns: tuple[Turn, ...] = ()) -> "Settled":
        position = turns[-1].after if turns else start
        return cls(cubes.pack(position.colours, position.marks), start, turns)

    @property
    def is_between_turns(self) -> bool:
        return True

    @property
    def pace(self) -> float:
        return chances.TURNS_A_SECOND

    @property
    def is_after_centre(self) -> bool:
        return bool(self.turns) and self.turns[-1].move.cell == 5

    @cached_property
    def twists(self) -> Branches:
        stray = chances.TWIST_AFTER_CENTRE if self.is_after_centre else chances.STRAY_TWIST
        return [] if self.position.result else [_twisting(self, self, stray, "stray-twist")]

    @cached_property
    def branches(self) -> Branches:
        position, pace, required = self.position, self.pace, self._required
        if position.result:
            return playing_on(self)
        placed, centre, twisted = _misplacing(
            self, self, pace * chances.WRONG_PLAYER, required, other(position.player), "wrong-player"
        )
        if position.bars_centres:  # which is the fault, whoever's marker it is
            centre = _misplacing(self, self, pace * chances.WRONG_FACE, required, position.player, "opening")[1]
        found = [
            *self.legal_branches(pace),
            placed,
            centre,
            twisted,
            _misplacing(self, self, pace * chances.NO_MARKER, required, ".", "stray-twist")[-1],
            self._slipping("leap", pace * chances.SLIP, slips_for(position.rules, natural=True)),
            self._slipping("rare leap", pace * chances.ODD_SLIP, slips_for(position.rules, natural=False)),
            self._covering(pace * chances.OCCUPIED),
            self._moving(pace * chances.PUT_BACK_WRONGLY),
            *self.twists,
            _remarking(self, self, pace * chances.FALLEN, ".", "missing-marker"),
        ]
        if not required.all():
            found += _misplacing(self, self, pace * chances.WRONG_FACE, ~required, position.player, "wrong-face")
        return found

    def legal_branches(self, chance: float) -> Branches:
        position, mark = self.position, self.position.player
        on_centre = 1 if position.turns else chances.CENTRE_FIRST
        placed, centre, twisted = placing(self, self.cube, chance, self._required, mark, self.reach, True, on_centre)
        return [placed, twisted] if position.bars_centres else [placed, centre, twisted]

    def allows(self, stage: Stage) -> bool:
        """Of a free cell of the required face."""
        return not (stage.progress == "centre" and self.position.bars_centres)

    def whole_moves(self) -> list[Stage]:
        stages = stages_for(self.position.rules)
        free = stages.free(self.cube, self._required)
        return [stage for stage in map(stages.listed.__getitem__, free) if stage.is_finished and self.allows(stage)]

    def reach(self, stage: Stage) -> Hypothesis:
        """With a legal move played as far as that."""
        cube = stage.on(self.cube, self.position.player)
        may_win = self.position.faces(self.position.player) + 1 >= self.position.rules.faces
        if stage.is_finished or may_win:
            turn = play(self.position, stage.ways[0].move)
            if stage.is_finished or not turn.twists:  # a winner need not twist, but may out of habit
                return Settled(cube, self.start, (*self.turns, turn))
        return Twisting(cube, self.start, self.turns, self, stage.marker, stage.made, stage.ways)

    def after(self, move: Move) -> "Settled":
        turn = play(self.position, move)
        cube = cubes.twisted(cubes.marked(self.cube, move.facelet, self.position.player), turn.twists)
        return Settled(cube, self.start, (*self.turns, turn))

    def before(self, turns: int) -> "Settled":
        return Settled.at(self.start, self.turns[: len(self.turns) - turns])

    def legal_at(self, cube: Cube) -> Hypothesis | None:
        """A cube that is as a legal move leaves it is no fault, however it got there."""
        if cube == self.cube:
            return self
        return self.reach(self._stage_at[cube]) if cube in self._stage_at else None

    def _slipping(self, action: Action, chance: float, slips: Stages) -> "Branch[Hypothesis]":
        """A legal marker, and wrong twists."""

        def make(row: int) -> Hypothesis:
            slip = slips.listed[slips.free(self.cube, self._required)[row]]
            return Faulty.after(self, self.reach(slip._replace(made=())), "wrong-twist", slip.made).unless_legal()

        def rows() -> tuple[Array, Array]:
            return slips.rows(self.cube, self._required, self.position.player)

        return Branch(action, chance, rows, make, False)

    def _covering(self, chance: float) -> "Branch[Hypothesis]":
        """Only once it is twisted, as until then it may be no more than a marker that is misread."""
        position, stages = self.position, stages_for(self.position.rules, "twisted")

        def faults() -> Iterator[Faulty]:
            for stage in stages.listed:
                if position.marks[stage.facelet] == other(position.player) and self._required[stage.facelet // 9]:
                    yield Faulty.at(self, self, stage, position.player, "occupied")

        return _rare(chance, faults)

    def _moving(self, chance: float) -> "Branch[Hypothesis]":
        """A marker has come off unseen, and has been put back on another cell of its face."""
        marks = self.position.marks

        def faults() -> Iterator[Faulty]:
            for old, new in _FACE_MATES:
                if marks[old] != "." == marks[new]:
                    yield Faulty.of(
                        self, cubes.marked(cubes.marked(self.cube, old, "."), new, marks[old]), "moved-marker"
                    )

        return _rare(chance, faults)

    @cached_property
    def _required(self) -> Array:
        return np.array([self.position.must_play in (None, face) and not self.position.result for face in COLOURS])

    @cached_property
    def _stage_at(self) -> dict[Cube, Stage]:
        stages = stages_for(self.position.rules)
        free = stages.free(self.cube, self._required)
        listed, _ = stages.rows(self.cube, self._required, self.position.player)
        found = {cube.tobytes(): stages.listed[index] for cube, index in zip(listed, free, strict=True)}
        return {cube: stage for cube, stage in found.items() if self.allows(stage)}


@dataclass(frozen=True, eq=False)
class Twisting(Hypothesis):
    """A legal marker is down, and its twists are not finished."""

    base: Settled
    marker: int
    made: tuple[Twist, ...]
    ways: tuple[Way, ...]

    @cached_property
    def twists(self) -> Branches:
        slips = _EVEN * chances.WRONG_TWIST
        slips[[_INDEX[left[0].inverse()] for _, left in self.ways]] += chances.REVERSED / len(self.ways)
        found = [_twisting(self.base, self, self.pace, "wrong-twist", slips)]
        for move, (due, *left) in self.ways:
            found.append(self._onward(self.pace / len(self.ways), due, Way(move, tuple(left))))
            if due.middle:  # turning both outer layers the other way is the same twist
                outer = Twist(due.face, not due.clockwise), Twist(OPPOSITE[due.face], due.clockwise)
                for first, second in (outer, outer[::-1]):
                    found.append(self._onward(self.pace * chances.OUTER_LAYERS, first, Way(move, (second,))))
        return found

    @cached_property
    def branches(self) -> Branches:
        base, player, second = self.base, self.position.player, self.pace * chances.SECOND_MARKER
        here = np.array([face == face_of(self.marker) for face in COLOURS])
        return [
            *self.twists,
            Branch[Hypothesis].of(self.pace * chances.SECOND_THOUGHTS, base, "leap" if self.made else "marking"),
            *_misplacing(base, self, second, here, player, "two-markers"),
            *_misplacing(base, self, second, here, other(player), "twist-left-out"),
        ]

    def _onward(self, chance: float, twist: Twist, way: Way) -> "Branch[Hypothesis]":
        cube, made = cubes.twist(self.cube, twist), (*self.made, twist)

        def make(_: int) -> Hypothesis:
            if way.left:
                return Twisting(cube, self.start, self.turns, self.base, twist.carry(self.marker), made, (way,))
            return self.base.after(way.move)

        return Branch("twist", chance, lambda: (cubes.as_array([cube]), np.ones(1)), make, True, [_INDEX[twist]])


@dataclass(frozen=True, eq=False)
class Faulty(Hypothesis):
    base: Settled
    mistake: Mistake
    earlier: Hypothesis  # one action ago
    made: tuple[Twist, ...] = ()  # since the last marker
    ways: tuple[Way, ...] = ()  # the twists that a misplaced marker still calls for

    @classmethod
    def of(cls, base: Settled, cube: Cube, mistake: Mistake) -> "Faulty":
        return cls(cube, base.start, base.turns, base, mistake, base)

    @classmethod
    def at(cls, base: Settled, earlier: Hypothesis, stage: Stage, mark: str, mistake: Mistake) -> "Faulty":
        """With a marker that should not be there played as far as that."""
        return cls(stage.on(earlier.cube, mark), base.start, base.turns, base, mistake, earlier, stage.made, stage.ways)

    @classmethod
    def after(cls, base: Settled, earlier: Hypothesis, mistake: Mistake, twists: tuple[Twist, ...]) -> "Faulty":
        made = earlier.made if isinstance(earlier, Twisting | Faulty) else ()
        ways = earlier.ways if isinstance(earlier, Faulty) else ()
        ways = tuple(Way(move, left[len(twists) :]) for move, left in ways if left[: len(twists)] == twists)
        cube = cubes.twisted(earlier.cube, twists)
        return cls(cube, base.start, base.turns, base, mistake, earlier, made + twists, ways)

    @property
    def is_legal(self) -> bool:
        return False

    def unless_legal(self) -> Hypothesis:
        return self.base.legal_at(self.cube) or self

    @cached_property
    def twists(self) -> Branches:
        shares = _EVEN * chances.ANOTHER_TWIST
        for due, *_ in filter(None, (way.left for way in self.ways)):
            shares[_INDEX[due]] += self.pace / len(self.ways)
        if self.made:
            shares[_INDEX[self.made[-1].inverse()]] += chances.UNDONE
        return [_twisting(self.base, self, 1.0, self.mistake, shares)]

    @cached_property
    def branches(self) -> Branches:
        base = self.base
        undone = base.legal_at(self.earlier.cube) or self.earlier
        found = [
            *self.twists,
            Branch[Hypothesis].of(chances.UNDONE, undone, "leap" if self.made else "marking"),
            Branch[Hypothesis].of(chances.ALL_UNDONE, base),
            *base.legal_branches(chances.PLAYED_AFRESH),
            _remarking(base, self, chances.MARKER_OFF, ".", self.mistake),
        ]
        if self.mistake == "missing-marker" and self.earlier is base:
            was, now = base.position.marks, cubes.marks_of(self.cube)  # on the way to a repair, several may be off
            missing = [mark for mark in "XO" if now.count(mark) < was.count(mark)]
            found += [_remarking(base, self, chances.MARKER_MOVED, mark, "moved-marker") for mark in missing]
        return found


def _twisting(
    base: Settled, earlier: Hypothesis, chance: float, mistake: Mistake, shares: Array = _EVEN
) -> Branch[Hypothesis]:
    def make(row: int) -> Hypothesis:
        return Faulty.after(base, earlier, mistake, (TWISTS[row],)).unless_legal()

    return Branch("twist", chance, lambda: (after_each_twist(earlier.cube), shares), make, False)


def _misplacing(
    base: Settled, earlier: Hypothesis, chance: float, faces: Array, mark: str, mistake: Mistake
) -> Branches:
    def reach(stage: Stage) -> Hypothesis:
        return Faulty.at(base, earlier, stage, mark, mistake).unless_legal()

    return placing(base, earlier.cube, chance, faces, mark, reach, legal=False)


def _remarking(base: Settled, earlier: Hypothesis, chance: float, mark: str, mistake: Mistake) -> Branch[Hypothesis]:
    """Any marker taken off, or one put on any empty cell."""

    def changed() -> list[Cube]:
        facelets = [facelet for facelet, code in enumerate(earlier.cube) if (code % 3 == 0) != (mark == ".")]
        return [cubes.marked(earlier.cube, facelet, mark) for facelet in facelets]

    def make(row: int) -> Hypothesis:
        cube, was = changed()[row], base.position
        is_moved = cubes.colours_of(cube) == was.colours and sorted(cubes.marks_of(cube)) == sorted(was.marks)
        return Faulty(
            cube, base.start, base.turns, base, "moved-marker" if is_moved else mistake, earlier
        ).unless_legal()

    return Branch("marking", chance, lambda: _evenly(changed()), make, False)


def _rare(chance: float, faults: Callable[[], Iterator[Faulty]]) -> Branch[Hypothesis]:
    listed = cache(lambda: list(faults()))
    return Branch[Hypothesis](
        "rare leap", chance, lambda: _evenly([each.cube for each in listed()]), lambda row: listed()[row], False
    )


def _evenly(listed: list[Cube]) -> tuple[Array, Array]:
    """Where there are few, there is less occasion for any."""
    return cubes.as_array(listed), np.full(len(listed), 1 / max(len(listed), 4))
