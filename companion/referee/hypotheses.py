"""Everything that may have happened to the cube since the last ruling, as a tree of single actions.

A weight is the prior odds of finding the cube in that state, against finding it untouched. Legal states outweigh
faults by a hundred or more, so where one face fits both, the simplest legal explanation wins.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from companion.cube.facelets import OPPOSITE, face_of
from companion.cube.twists import TWISTS, Twist
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.rules.cube import Position, Turn, legal_moves, other, play
from companion.rules.cube.moves import moves_onto, twists_for

Mistake = Literal[
    "wrong-face",
    "wrong-player",
    "two-markers",
    "wrong-twist",
    "twist-left-out",
    "stray-twist",
    "missing-marker",
    "moved-marker",
    "far-off",
]

_PLACED = 0.4  # shared among the legal cells
_HALF_WAY = 0.5  # these are all against the state that they come from
_ONE_OUTER_LAYER = 0.02
_NEXT_TURN = 0.02
_MISPLACED = 0.01  # on the wrong face, or the wrong player's; shared among the cells
_NEAR_MISS = 2e-3  # one twist too many, or one exchanged for another
_FAR_MISS = 1e-5  # two twists that have nothing to do with the right ones
_SECOND_MARKER = 1e-4
_FALLEN = 5e-4
_MOVED = 1e-6


class Hypothesis(NamedTuple):
    cube: Cube
    weight: float
    parent: int = 0  # the state one action earlier
    mistake: Mistake | None = None
    turn: Turn | None = None  # a legal turn that was finished on the way here
    marker: int | None = None  # where the first marker placed since the last ruling is now
    due: tuple[tuple[Twist, ...], ...] = ()  # the ways to finish the turn in hand
    made: tuple[Twist, ...] = ()  # twists since the last marker
    withdraws: bool = False  # it says that the last ruling was wrong

    @property
    def ahead(self) -> bool:
        """Whether a second marker has followed a finished turn."""
        return self.turn is not None and cubes.count_markers(self.cube) > 54 - self.turn.after.marks.count(".")


class Tree:
    """`nodes[0]` is the position untouched."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.nodes = [Hypothesis(cubes.pack(position.colours, position.marks), 1.0)]
        if position.result:
            return
        self._add_twists(0, (), "stray-twist")
        self._add_loose_markers()
        empty = self._empty(0)
        legal = [facelet for facelet in empty if position.must_play in (None, face_of(facelet))]
        wrong = [facelet for facelet in empty if facelet not in legal]
        turns = [play(position, move) for move in legal_moves(position)]
        for facelet in legal:
            self._add_turns([turn for turn in turns if turn.move.facelet == facelet], _PLACED / len(legal))
        self.add_placings(0, legal, other(position.player), _MISPLACED, mistake="wrong-player")
        self.add_placings(0, wrong, position.player, _MISPLACED, mistake="wrong-face")
        self._acquit()

    def add(self, node: Hypothesis) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def add_next_turn(self, parent: int, position: Position, odds: float) -> None:
        """The markers that could follow if the cube at `parent` were taken to be `position`."""
        facelets = [f for f in self._empty(parent) if position.must_play in (None, face_of(f))]
        self.add_placings(parent, facelets, position.player, odds, mistake=self.nodes[parent].mistake)

    def add_placings(
        self, parent: int, facelets: Sequence[int], player: str, odds: float, mistake: Mistake | None
    ) -> None:
        """A marker on any one of the facelets, and then the twists that its cell calls for."""
        rules = self.position.rules
        for facelet in facelets:
            placed = self._mark(parent, facelet, player, odds / len(facelets), mistake)
            for move in moves_onto(facelet, rules):
                self._twist_through(placed, twists_for(move, rules), mistake)

    def _add_turns(self, turns: Sequence[Turn], weight: float) -> None:
        """The legal turns that start on one cell, and all the ways to get them wrong."""
        facelet, player, rules = turns[0].move.facelet, self.position.player, self.position.rules
        placed = self._mark(0, facelet, player, weight, None)
        self._amend(placed, due=tuple(turn.twists for turn in turns if turn.twists))
        unfinished = [placed] if turns[0].twists else []
        for turn in turns:
            *between, done = [placed, *self._twist_through(placed, turn.twists, None)]
            self._amend(done, turn=turn, due=())
            for node in between[1:]:
                self._amend(node, due=(turn.twists[1:],), weight=self.nodes[node].weight * _HALF_WAY)
                unfinished.append(node)
            if turn.twists and turn.twists[0].middle:
                self._add_outer_layers(placed, turn.twists[0])
            if turn.twists != (called_for := twists_for(turn.move, rules)):  # a winner may twist out of habit
                self._twist_through(done, called_for, None)
            if not turn.after.result:
                self.add_next_turn(done, turn.after, _NEXT_TURN)
            for lost in self._occupied(done):
                if lost != turn.landed:
                    self._mark(done, lost, ".", _FALLEN / 4, "missing-marker")
        if not unfinished:
            return  # the turn is over once the marker is down, so what follows is the next turn's business
        self._add_twists(placed, tuple(turn.twists for turn in turns), "wrong-twist")
        neighbours = [f for f in self._empty(placed) if face_of(f) == face_of(facelet)]
        self.add_placings(placed, neighbours, player, _SECOND_MARKER * len(neighbours), "two-markers")
        for node in unfinished:
            here = [f for f in self._empty(node) if face_of(f) == face_of(self.nodes[node].marker or 0)]
            self.add_placings(node, here, other(player), _NEAR_MISS, "twist-left-out")

    def _acquit(self) -> None:
        """A cube that is as a legal move leaves it is no fault, however it got there."""
        legal = {node.cube: index for index, node in enumerate(self.nodes) if not node.mistake}
        same = [legal.get(node.cube, index) if node.mistake else index for index, node in enumerate(self.nodes)]
        kept = {index: place for place, index in enumerate(k for k, twin in enumerate(same) if k == twin)}
        nodes = (self.nodes[index] for index in kept)
        self.nodes = [Hypothesis(node.cube, node.weight, kept[same[node.parent]], *node[3:]) for node in nodes]

    def _add_outer_layers(self, placed: int, middle: Twist) -> None:
        """Turning both outer layers the other way is the same twist, so turning one of them is half of it."""
        outer = (Twist(middle.face, not middle.clockwise), Twist(OPPOSITE[middle.face], middle.clockwise))
        for first, second in (outer, outer[::-1]):
            self._amend(self._twist(placed, first, _ONE_OUTER_LAYER, None), due=((second,),))

    def _add_twists(self, parent: int, ways: tuple[tuple[Twist, ...], ...], mistake: Mistake) -> None:
        """Any one or two twists, and a corner's two with either doubled."""
        for first, seconds in _twist_pairs(ways):
            once = self._twist(parent, first, _NEAR_MISS, mistake)
            for second, odds in seconds:
                self._twist(once, second, odds, mistake)
        for way in ways:
            if len(way) == 2:
                for slip in ((way[0], *way), (*way, way[1])):
                    self._twist_through(parent, slip, mistake, _NEAR_MISS)

    def _add_loose_markers(self) -> None:
        empty = self._empty(0)
        for facelet in self._occupied(0):
            bare = self._mark(0, facelet, ".", _FALLEN, "missing-marker")
            for target in empty:
                self._mark(bare, target, self.position.marks[facelet], _MOVED / _FALLEN, "moved-marker")

    def _mark(self, parent: int, facelet: int, mark: str, odds: float, mistake: Mistake | None) -> int:
        old = self.nodes[parent]
        marker = facelet if old.marker is None and mark != "." else old.marker
        cube = cubes.marked(old.cube, facelet, mark)
        return self.add(Hypothesis(cube, old.weight * odds, parent, mistake, old.turn, marker, (), (), old.withdraws))

    def _twist(self, parent: int, by: Twist, odds: float, mistake: Mistake | None) -> int:
        old = self.nodes[parent]
        cube, marker = cubes.twist(old.cube, by), None if old.marker is None else by.carry(old.marker)
        made = (*old.made, by)
        return self.add(Hypothesis(cube, old.weight * odds, parent, mistake, old.turn, marker, (), made, old.withdraws))

    def _twist_through(self, node: int, twists: Iterable[Twist], mistake: Mistake | None, odds: float = 1) -> list[int]:
        chain = []
        for by in twists:
            node, odds = self._twist(node, by, odds, mistake), 1
            chain.append(node)
        return chain

    def _amend(self, node: int, **changes: object) -> None:
        self.nodes[node] = self.nodes[node]._replace(**changes)  # type: ignore[arg-type]

    def _empty(self, node: int) -> list[int]:
        return [facelet for facelet, code in enumerate(self.nodes[node].cube) if code % 3 == 0]

    def _occupied(self, node: int) -> list[int]:
        return [facelet for facelet, code in enumerate(self.nodes[node].cube) if code % 3]


@cache
def _twist_pairs(ways: tuple[tuple[Twist, ...], ...]) -> list[tuple[Twist, list[tuple[Twist, float]]]]:
    """Each twist, with the odds of each that may follow. Pairs within one slip of a right way are the likely ones."""

    def odds(first: Twist, second: Twist) -> float:
        slips = ((first.inverse(), second.inverse()), (second, first))
        near = any(first == way[0] or (second,) == way[1:] or way in slips for way in ways)
        return 0.5 if near else _FAR_MISS / _NEAR_MISS

    return [(a, [(b, odds(a, b)) for b in TWISTS if b != a.inverse()]) for a in TWISTS]
