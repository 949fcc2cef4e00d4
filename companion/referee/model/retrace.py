"""The legal turns that led to a cube.

A marker stays on its sticker, and a sticker is known by its piece's colours. So the cube says which stickers were
played and by whom, and only their order and the corners' grips are open. A marker in disguise leaves more open.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from cachetools import LRUCache

from companion.cube.facelets import face_of
from companion.cube.twists import undoing
from companion.cube.validity import stickers
from companion.referee import cubes
from companion.referee.cubes import MARKS, UNDISGUISED, Cube, Disguises
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from companion.referee.model.run_up import run_up
from companion.referee.model.stages import Stage, stages_for
from companion.rules.cube import HouseRules, IllegalMove, Position

MOST_TURNS = 16  # that are retraced at once; a search of more seldom ends
MOST_TURNS_BACKWARD = 6  # on a cube that began scrambled, where no start limits the search
_LONG, _MOST_MOVES = 4_000, 100_000  # tried, before the search is met from the other end, and before it gives up
_MOVES_A_FRAME = 400  # that are tried in one frame, so that a search does not hold up the camera
_REMEMBERED = 16  # searches, so that one is not begun again for each scan
_DEAD_ENDS = 40  # of the longest runs of turns, after which a fault is looked for
_SOME_UNSEEN, _UNSEEN_FOR_EACH_SEEN = 2, 0.35  # markers that may have been played where they do not show


@dataclass
class Retracing:
    """A depth-first search that can be put down and taken up again, so that it never holds up the picture."""

    base: Settled
    cube: Cube  # as it looks
    disguises: Disguises = UNDISGUISED
    may_hide: bool = True  # markers that do not show at all, which are by far the slowest to look for
    histories: list[Hypothesis] = field(default_factory=list)
    furthest: list[Settled] = field(default_factory=list)  # the longest runs of turns that the markers allow
    progress: float = 0.0
    is_done: bool = False
    is_exhaustive: bool = True  # so that no history means that none exists

    def __post_init__(self) -> None:
        self._seen: set[Position] = set()
        self._run_up: list[set[Cube]] = []
        goal = dict(zip(stickers(cubes.colours_of(self.cube)), self.cube, strict=True))
        self._steps = self._begin(bytes(goal[sticker] for sticker in stickers(self.base.position.colours)))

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
        pairs = list(zip(self.base.cube, wanted, strict=True))
        if not all(self._may_be(code, want) for code, want in pairs if code % 3):
            return
        left = sum(1 for code, want in pairs if want % 3 and not code % 3)
        self.is_exhaustive = left <= MOST_TURNS
        if self._is_reached(self.base.cube):
            self.histories.append(self.base)
        may_hide = self.may_hide and cubes.hide_any(self.disguises)
        for unseen in range(1 + may_hide * int(_SOME_UNSEEN + _UNSEEN_FOR_EACH_SEEN * left)):  # the fewest that will do
            if self.is_exhaustive and not self.histories:
                self.progress = 0.0
                for tried, _ in enumerate(self._search(self.base, wanted, left, unseen, 1.0)):
                    if tried == _LONG and not unseen:
                        self._run_up = run_up(self.base, self.cube, self.disguises)
                    yield
                self._seen, self._run_up = set(), []

    def _may_be(self, code: int, want: int) -> bool:
        return code == want or (code % 3 > 0 and self.disguises[code] == self.disguises[want])

    def _is_reached(self, cube: Cube) -> bool:
        return all(map(self._may_be, cube, self.cube))

    def _is_dead_end(self, cube: Cube, left: int) -> bool:
        """A short search goes down these too, as one may be near a cube that no legal turns lead to."""
        return 0 < left <= len(self._run_up) and cubes.unmarked(cube) not in self._run_up[left - 1]

    def _search(self, here: Settled, wanted: bytes, left: int, unseen: int, share: float) -> Iterator[None]:
        """`wanted` has the code that each facelet's sticker will seem to end with. `share` is of the whole search.

        `left` markers that show are still to be played, and at most `unseen` that do not.
        """
        position, stages = here.position, stages_for(here.position.rules)
        self.furthest = sorted([*self.furthest, here], key=lambda run: -len(run.turns))[:_DEAD_ENDS]
        mark = MARKS.index(position.player)
        options = [
            (stage, left - shows)
            for facelet, (code, want) in enumerate(zip(here.cube, wanted, strict=True))
            if not code % 3 and self._may_be(code + mark, want) and position.must_play in (None, face_of(facelet))
            if (shows := want % 3 > 0) or unseen
            for stage in (stages.listed[index] for index in stages.on[facelet])
            if (left == shows or stage.is_finished) and here.allows(stage)
        ]
        begun = self.progress
        for done, (stage, still) in enumerate(() if position.result else options, 1):
            cube = stage.on(here.cube, position.player)
            if self._is_dead_end(cube, still):
                continue
            yield
            if len(self._seen) > _MOST_MOVES:
                self.is_exhaustive = False
                return
            if not still and self._is_reached(cube):
                self.histories.append(here.reach(stage))
            elif stage.is_finished and (after := here.after(stage.ways[0].move)).position not in self._seen:
                self._seen.add(after.position)
                onward = cubes.twisted(wanted, after.turns[-1].twists)
                yield from self._search(after, onward, still, unseen - (still == left), share / len(options))
            self.progress = begun + share * done / len(options)


class Retracer:
    """Shares out the time that a frame can spare, and remembers the last few searches."""

    def __init__(self) -> None:
        self.progress: float | None = None  # of a search that this frame left unfinished
        self._searches = LRUCache[tuple[Position, Cube, Disguises], Retracing](_REMEMBERED)
        self._moves = _MOVES_A_FRAME

    def begin_frame(self) -> None:
        self.progress, self._moves = None, _MOVES_A_FRAME

    def retrace(self, base: Settled, cube: Cube, disguises: Disguises = UNDISGUISED) -> Retracing:
        search = self._searches.get(key := (base.position, cube, disguises))
        if search is None or search.base.turns != base.turns:
            search = self._searches[key] = Retracing(base, cube, disguises)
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
