"""What may have happened in a game: a history of legal turns, and what has been done to the cube since.

A chance is that of one action from the hypothesis that has it. Faults are a few in a hundred, so where a face fits
both a fault and a legal move the move wins; but a turn is not sure until the looks rule out the faults like it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from companion.cube.facelets import COLOURS, OPPOSITE, face_of
from companion.cube.twists import TWISTS, Twist
from companion.referee import cubes
from companion.referee.branches import Branch
from companion.referee.cubes import Cube
from companion.referee.stages import Stage, Way, after_each_twist, slips_for, stages_for
from companion.rules.cube import Move, Position, Turn, other, play
from vision.arrays import Array

Mistake = Literal[
    "wrong-face",
    "wrong-player",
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

_WRONG_FACE = _WRONG_PLAYER = _NO_MARKER = 0.03
_FIRST_IS_WRONG = 0.003  # with plain dots, whoever starts is X
_SLIP, _ODD_SLIP = 0.012, 0.008
_WRONG_TWIST = 0.01  # these are shared among the twists, cells or markers
_STRAY_TWIST, _TWIST_AFTER_CENTRE = 0.004, 0.05
_FALLEN = 0.002
_MOVED = 0.005
_SECOND_MARKER = 0.01
_ONE_OUTER_LAYER = 0.02
_SECOND_THOUGHTS = 0.02
_UNDONE, _ALL_UNDONE, _PLAYED_AFRESH = 0.3, 0.1, 0.05
_ANOTHER_TWIST, _MARKER_OFF = 0.2, 0.05
_EVEN = np.full(len(TWISTS), 1 / len(TWISTS))


@dataclass(frozen=True, eq=False)
class Hypothesis:
    cube: Cube
    start: Position
    turns: tuple[Turn, ...]

    @property
    def is_legal(self) -> bool:
        return True

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.start

    @property
    def branches(self) -> Sequence["Branch[Hypothesis]"]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Settled(Hypothesis):
    """Between turns."""

    @classmethod
    def at(cls, start: Position, turns: tuple[Turn, ...] = ()) -> "Settled":
        position = turns[-1].after if turns else start
        return cls(cubes.pack(position.colours, position.marks), start, turns)

    @cached_property
    def branches(self) -> Sequence["Branch[Hypothesis]"]:
        position = self.position
        if position.result:
            return []
        player, required = position.player, self._required
        found = [
            self.legal_branch(1.0),
            _misplacing(self, self, _WRONG_PLAYER if position.turns else _FIRST_IS_WRONG, required, other(player)),
            _misplacing(self, self, _NO_MARKER, required, ".", "stray-twist"),
            self._slipping(_SLIP, natural=True),
            self._slipping(_ODD_SLIP, natural=False),
            _twisting(self, self, _TWIST_AFTER_CENTRE if self.is_after_centre else _STRAY_TWIST, "stray-twist"),
            _unmarking(self, self, _FALLEN, "missing-marker"),
        ]
        return (
            found if required.all() else [*found, _misplacing(self, self, _WRONG_FACE, ~required, player, "wrong-face")]
        )

    @property
    def is_after_centre(self) -> bool:
        return bool(self.turns) and self.turns[-1].move.cell == 5

    def legal_branch(self, chance: float) -> "Branch[Hypothesis]":
        stages = stages_for(self.position.rules)
        return Branch(chance, lambda: self._legal, lambda row: self.reach(stages.listed[self._free[row]]), True)

    def _slipping(self, chance: float, natural: bool) -> "Branch[Hypothesis]":
        """A legal marker, and wrong twists."""
        slips, player = slips_for(self.position.rules, natural), self.position.player

        def make(row: int) -> Faulty:
            slip = slips.listed[slips.free(self.cube, self._required)[row]]
            return Faulty.after(self, self.reach(slip._replace(made=())), "wrong-twist", slip.made)

        branch = _faults(
            self, chance, lambda: slips.rows(self.cube, slips.free(self.cube, self._required), player), make
        )
        branch.is_wide = not natural
        return branch

    def reach(self, stage: Stage) -> Hypothesis:
        """With a legal move played as far as that."""
        cube = cubes.twisted(cubes.marked(self.cube, stage.facelet, self.position.player), stage.made)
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

    def legal_at(self, cube: Cube) -> Hypothesis | None:
        """A cube that is as a legal move leaves it is no fault, however it got there."""
        if cube == self.cube:
            return self
        rows = np.flatnonzero((self._legal[0] == np.frombuffer(cube, np.uint8)).all(1))
        return self.reach(stages_for(self.position.rules).listed[self._free[rows[0]]]) if len(rows) else None

    @cached_property
    def _required(self) -> Array:
        return np.array([self.position.must_play in (None, face) for face in COLOURS])

    @cached_property
    def _free(self) -> Array:
        return stages_for(self.position.rules).free(self.cube, self._required)

    @cached_property
    def _legal(self) -> tuple[Array, Array]:
        return stages_for(self.position.rules).rows(self.cube, self._free, self.position.player)


@dataclass(frozen=True, eq=False)
class Twisting(Hypothesis):
    """A legal marker is down, and its twists are not finished."""

    base: Settled
    marker: int
    made: tuple[Twist, ...]
    ways: tuple[Way, ...]

    @cached_property
    def branches(self) -> Sequence["Branch[Hypothesis]"]:
        base, player, share = self.base, self.position.player, 1 / len(self.ways)
        here = np.array([face == face_of(self.marker) for face in COLOURS])
        found = [
            Branch[Hypothesis].of(_SECOND_THOUGHTS, base),
            _twisting(base, self, _WRONG_TWIST, "wrong-twist"),
            _misplacing(base, self, _SECOND_MARKER, here, player, "two-markers"),
            _misplacing(base, self, _SECOND_MARKER, here, other(player), "twist-left-out"),
        ]
        for move, left in self.ways:
            overshot = Faulty.after(
                base, self, "wrong-twist", left
            )  # finished, but only on the way to a twist too many
            finished = Branch[Hypothesis].to(0.6 * share, overshot.cube, partial(base.after, move))
            found += [finished, _twisting(base, overshot, share * _WRONG_TWIST / 2)]
            if len(left) == 2:
                found.append(Branch[Hypothesis].of(0.4 * share, self._twisted(left[0], Way(move, left[1:]))))
            elif left[0].middle:  # turning both outer layers the other way is the same twist
                outer = Twist(left[0].face, not left[0].clockwise), Twist(OPPOSITE[left[0].face], left[0].clockwise)
                for first, second in (outer, outer[::-1]):
                    found.append(Branch[Hypothesis].of(_ONE_OUTER_LAYER, self._twisted(first, Way(move, (second,)))))
        return found

    def _twisted(self, twist: Twist, way: Way) -> Hypothesis:
        cube, marker = cubes.twist(self.cube, twist), twist.carry(self.marker)
        return Twisting(cube, self.start, self.turns, self.base, marker, (*self.made, twist), (way,))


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
    def after(cls, base: Settled, earlier: Hypothesis, mistake: Mistake, twists: tuple[Twist, ...]) -> "Faulty":
        made = earlier.made if isinstance(earlier, Twisting | Faulty) else ()
        return cls(cubes.twisted(earlier.cube, twists), base.start, base.turns, base, mistake, earlier, made + twists)

    @property
    def is_legal(self) -> bool:
        return False

    @cached_property
    def branches(self) -> Sequence["Branch[Hypothesis]"]:
        base = self.base
        found = [
            Branch[Hypothesis].of(_UNDONE, base.legal_at(self.earlier.cube) or self.earlier),
            Branch[Hypothesis].of(_ALL_UNDONE, base),
            base.legal_branch(_PLAYED_AFRESH),
            _twisting(base, self, _ANOTHER_TWIST),
            _unmarking(base, self, _MARKER_OFF, self.mistake),
        ]
        for _, left in self.ways:
            for made in range(1, len(left) + 1):
                onward = Faulty.after(base, self, self.mistake, left[:made])
                found.append(
                    Branch[Hypothesis].of(1 / len(self.ways) / len(left), base.legal_at(onward.cube) or onward)
                )
        if self.mistake == "missing-marker" and self.earlier is base:
            was, now = base.position.marks, cubes.marks_of(self.cube)  # on the way to a repair, several may be off
            missing = [mark for mark in "XO" if now.count(mark) < was.count(mark)]
            found += [_remarking(base, self, _MOVED, mark, "moved-marker") for mark in missing]
        return found


def _faults(
    base: Settled, chance: float, rows: Callable[[], tuple[Array, Array]], make: Callable[[int], Faulty]
) -> Branch[Hypothesis]:
    def made(row: int) -> Hypothesis:
        fault = make(row)
        return base.legal_at(fault.cube) or fault

    return Branch(chance, rows, made, False)


def _twisting(base: Settled, earlier: Hypothesis, chance: float, mistake: Mistake | None = None) -> Branch[Hypothesis]:
    """Any one twist. After a fault it is more of the same."""
    kind = earlier.mistake if isinstance(earlier, Faulty) else mistake or "stray-twist"
    return _faults(
        base,
        chance,
        lambda: (after_each_twist(earlier.cube), _EVEN),
        lambda row: Faulty.after(base, earlier, kind, (TWISTS[row],)),
    )


def _misplacing(
    base: Settled, earlier: Hypothesis, chance: float, faces: Array, mark: str, mistake: Mistake = "wrong-player"
) -> Branch[Hypothesis]:
    """A marker on one of the faces, with as many of its twists as have been made."""
    stages = stages_for(base.position.rules)

    def make(row: int) -> Faulty:
        stage = stages.listed[stages.free(earlier.cube, faces)[row]]
        placed = cubes.marked(earlier.cube, stage.facelet, mark)
        cube = cubes.twisted(placed, stage.made)
        return Faulty(cube, base.start, base.turns, base, mistake, earlier, stage.made, stage.ways)

    return _faults(base, chance, lambda: stages.rows(earlier.cube, stages.free(earlier.cube, faces), mark), make)


def _unmarking(base: Settled, earlier: Hypothesis, chance: float, mistake: Mistake) -> Branch[Hypothesis]:
    return _remarking(base, earlier, chance, ".", mistake)


def _remarking(base: Settled, earlier: Hypothesis, chance: float, mark: str, mistake: Mistake) -> Branch[Hypothesis]:
    """Any marker taken off, or one put on any empty cell."""

    def changed() -> list[Cube]:
        facelets = [facelet for facelet, code in enumerate(earlier.cube) if (code % 3 == 0) != (mark == ".")]
        return [cubes.marked(earlier.cube, facelet, mark) for facelet in facelets]

    def rows() -> tuple[Array, Array]:
        listed = changed()
        return cubes.as_array(listed), np.full(len(listed), 1 / max(len(listed), 4))

    def make(row: int) -> Faulty:
        cube = changed()[row]
        is_moved = cubes.colours_of(cube) == base.position.colours and sorted(cubes.marks_of(cube)) == sorted(
            base.position.marks
        )
        return Faulty(cube, base.start, base.turns, base, "moved-marker" if is_moved else mistake, earlier)

    return _faults(base, chance, rows, make)
