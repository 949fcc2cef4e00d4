"""The legal turns that led to a cube.

A marker stays on its sticker, and a sticker is known by its piece's colours. So the cube says which stickers were
played and by whom, and only their order and the corners' grips are open.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from companion.cube.facelets import face_of
from companion.cube.twists import undoing
from companion.cube.validity import stickers
from companion.referee import cubes
from companion.referee.cubes import MARKS, Cube
from companion.referee.model.hypotheses import Hypothesis, Settled
from companion.referee.model.stages import Stage, stages_for
from companion.rules.cube import HouseRules, IllegalMove, Position

MOST_TURNS = 16
MOST_TURNS_BACKWARD = 6
_MOST_MOVES = 100_000  # tried, before the search gives up
_MOVES_A_FRAME = 400
_REMEMBERED = 16
_DEAD_ENDS = 40


@dataclass
class Retracing:
    """A depth-first search that can be put down and taken up again, so that it never holds up the picture."""

    base: Settled
    cube: Cube
    histories: list[Hypothesis] = field(default_factory=list)
    furthest: list[Settled] = field(default_factory=list)  # the longest runs of turns that the markers allow
    progress: float = 0.0
    is_done: bool = False
    is_exhaustive: bool = True  # so that no history means that none exists

    def __post_init__(self) -> None:
        self._seen: set[Position] = set()
        self._markers = cubes.count_markers(self.cube)
        goal = dict(zip(stickers(cubes.colours_of(self.cube)), self.cube, strict=True))
        self._steps = self._begin(bytes(goal[sticker] % 3 for sticker in stickers(self.base.position.colours)))

    def advance(self, most: int) -> int:
        """Tries up to that many more moves, and returns how many."""
        tried = sum(1 for _ in islice(self._steps, most))
        self.is_done |= tried < most
        return tried

    @property
    def is_ambiguous(self) -> bool:
        """Whether the histories differ in anything that bears on the rest of the game."""
        return len({history.position for history in self.histories}) > 1

    def _begin(self, wanted: bytes) -> Iterator[None]:
        marks = bytes(code % 3 for code in self.base.cube)
        if any(mark and mark != want for mark, want in zip(marks, wanted, strict=True)):
            return
        self.is_exhaustive = self._markers - cubes.count_markers(self.base.cube) <= MOST_TURNS
        if self.base.cube == self.cube:
            self.histories.append(self.base)
        elif self.is_exhaustive:
            yield from self._search(self.base, wanted, 1.0)

    def _search(self, here: Settled, wanted: bytes, share: float) -> Iterator[None]:
        """`wanted` has the marker that each facelet's sticker will end with. `share` is of the whole search."""
        position, stages = here.position, stages_for(here.position.rules)
        self.furthest = sorted([*self.furthest, here], key=lambda run: -len(run.turns))[:_DEAD_ENDS]
        mark, is_last = MARKS.index(position.player), cubes.count_markers(here.cube) + 1 == self._markers
        options = [
            stage
            for facelet, want in enumerate(wanted)
            if want == mark and position.marks[facelet] == "." and position.must_play in (None, face_of(facelet))
            for stage in (stages.listed[index] for index in stages.on[facelet])
            if is_last or stage.is_finished
        ]
        begun = self.progress
        for done, stage in enumerate(() if position.result else options, 1):
            yield
            if len(self._seen) > _MOST_MOVES:
                self.is_exhaustive = False
                return
            if is_last:
                if cubes.twisted(cubes.marked(here.cube, stage.facelet, position.player), stage.made) == self.cube:
                    self.histories.append(here.reach(stage))
                elif stage.is_finished:
                    self.furthest.insert(0, here.after(stage.ways[0].move))
            elif (after := here.after(stage.ways[0].move)).position not in self._seen:
                self._seen.add(after.position)
                yield from self._search(after, cubes.twisted(wanted, after.turns[-1].twists), share / len(options))
            self.progress = begun + share * done / len(options)


class Retracer:
    """Shares out the time that a frame can spare, and remembers the last few searches."""

    def __init__(self) -> None:
        self.progress: float | None = None  # of a search that this frame left unfinished
        self._searches: dict[tuple[Position, Cube], Retracing] = {}
        self._moves = _MOVES_A_FRAME

    def begin_frame(self) -> None:
        self.progress, self._moves = None, _MOVES_A_FRAME

    def retrace(self, base: Settled, cube: Cube) -> Retracing:
        search = self._searches.pop((base.position, cube), None)
        if search is None or search.base.turns != base.turns:
            search = Retracing(base, cube)
        self._searches = dict(list(self._searches.items())[-_REMEMBERED:]) | {(base.position, cube): search}
        self._moves -= search.advance(self._moves)
        self.progress = self.progress if search.is_done else search.progress
        return search


def backward(cube: Cube, rules: HouseRules) -> Iterator[Hypothesis]:
    """The histories of a short game that may have begun on any cube."""
    for opening, played in _unplayed(cube, rules, None):
        here: Hypothesis = Settled.at(Position(rules, cubes.colours_of(opening)))
        try:
            for stage in played:
                here = here.reach(stage) if isinstance(here, Settled) else here
        except IllegalMove:
            continue
        if here.cube == cube:
            yield here


def _unplayed(cube: Cube, rules: HouseRules, sent_to: str | None) -> Iterator[tuple[Cube, Sequence[Stage]]]:
    """Openings, with the moves from each. `sent_to` is the face of the move after; the last may be unfinished."""
    if not (markers := cubes.count_markers(cube)):
        yield cube, ()
        return
    stages = stages_for(rules)
    for stage, marker in zip(stages.listed, stages.markers.tolist(), strict=True):
        if cube[marker] % 3 == 2 - markers % 2 and (not sent_to or (stage.is_finished and face_of(marker) == sent_to)):
            before = cubes.marked(cubes.twisted(cube, undoing(stage.made)), stage.facelet, ".")
            for opening, played in _unplayed(before, rules, face_of(stage.facelet)):
                yield opening, (*played, stage)
