"""What each sticker has looked like through a game. Stickers are numbered as in `cubes.homes`."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, islice, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from companion.referee import cubes, poses
from companion.referee.appearance.sightings import Sighting
from companion.referee.cubes import Cube
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from companion.referee.model.rewriting import Leg, Marking
from companion.referee.ranking import leader
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import softmax

_KEPT, _WAITING = 400, 20  # looks, which bounds the memory: those laid on a cube, and those not yet
_TURNS_BACK = 6  # of the best history, on whose cubes a look that has waited is tried
_OTHER_POSE = 1e-3  # where a face's markers fit no history, the beam cannot say how it lies
_WRONG_COLOURS = 4.0  # the cost, about one misread cell, from which a look is not of that cube
_PLACED = 0.9  # the chance that a cell is on one sticker
_FULL_WEIGHT = 2.0  # readings, short of which a look says less of its stickers
_SUREST = 10.0  # log odds, as every look at one sticker is apt to make the same mistake


class Entry(NamedTuple):
    look: Look
    colours: str  # of the cube at the time
    stickers: Array  # by cell, or -1
    marked: Array  # by sticker, the log odds of a marker
    blind: float  # as `Ledger.blind`, at the time
    is_mirrored: bool


class Ledger:
    def __init__(self) -> None:
        self._entries = deque[Entry](maxlen=_KEPT)
        # The looks that ended while the history was in doubt, each with `blind` at the time.
        self._waiting = deque[tuple[Sighting, float]](maxlen=_WAITING)
        self._before: Odds[Hypothesis] | None = None
        self.blind = 0.0  # seconds for which the cube has been out of sight, in all

    def watch(self, odds: Odds[Hypothesis], is_borne_out: bool) -> None:
        """Call on every step."""
        before, self._before = self._before, odds
        self._waiting.extend((sighting, self.blind) for sighting in odds.view.ended if sighting.is_steady)
        if before and self._waiting and before.is_sure_of_colours and is_borne_out:
            self._entries.extend(_laid(self._waiting, before))
            self._waiting.clear()
        self.blind += odds.view.moment.blind

    def entries(self, odds: Odds[Hypothesis]) -> list[Entry]:
        """With the present looks, and without those that were laid on the cube when the mirror was misjudged."""
        present = (*self._waiting, *((sighting, self.blind) for sighting in odds.sightings if sighting.is_steady))
        earlier = (entry for entry in self._entries if entry.is_mirrored == (odds.mirrored > 0.5))
        return [*earlier, *_laid(present if odds.is_sure_of_colours else (), odds)]


def _laid(sightings: Iterable[tuple[Sighting, float]], odds: Odds[Hypothesis]) -> Iterator[Entry]:
    """Each is laid by its colours, and not by where the best history would have its markers.

    It goes on the latest cube of that history which it fits, as play may have gone on since.
    """
    for sighting, blind in sightings:
        tracked = odds.poses_of_any * (sighting in odds.sightings)
        expected = np.log(tracked + _OTHER_POSE * poses.spread(odds.mirrored) + 1e-30)
        turns_since = int(max(odds.view.moment.seconds - sighting.look.end, 0) / chances.TWISTING_S)
        for cube in _way_back(odds.best, min(turns_since, _TURNS_BACK)):
            held = softmax(expected - (misfits := sighting.miscoloured(cube).sum(1)))
            if misfits[pose := leader(held)] < _WRONG_COLOURS:
                colours, facelets, marked = cubes.colours_of(cube), sighting.facelets[pose], np.zeros(55)
                is_placed = held @ (sighting.facelets == facelets) > _PLACED
                stickers = np.where(is_placed, cubes.homes(colours)[facelets], -1)
                markedness = sighting.markedness(np.frombuffer(cube, np.uint8)[facelets] // 3)
                marked[stickers] = markedness * min(sighting.weight / _FULL_WEIGHT, 1)
                yield Entry(sighting.look, colours, stickers, marked[:-1], blind, poses.MIRRORED[pose])
                break


def _way_back(history: Hypothesis, turns: int) -> Iterator[Cube]:
    yield history.cube
    for turn in islice(reversed(history.turns), turns):
        yield cubes.pack(turn.before.colours, turn.before.marks)


class Trail:
    """The looks that were had between some moves. Turns can cancel, so their colours may have been seen long before."""

    def __init__(self, entries: Sequence[Entry], root: Hypothesis, moves: Sequence[Marking]) -> None:
        self._moves, self._colours = moves, [root.position.colours, *(move.colours for move in moves)]
        passed = set(self._colours)
        earlier = {turn.before.colours for turn in root.turns} - passed
        lately = takewhile(lambda entry: entry.colours not in earlier, reversed(entries))
        self.entries = [entry for entry in lately if entry.colours in passed][::-1]
        marked = np.array([np.zeros(54), *(entry.marked for entry in reversed(self.entries))])
        # By look and sticker, the log odds that it has had a marker from then on, against never.
        self._since: Array = _SUREST * np.tanh(marked.cumsum(0)[::-1] / _SUREST)
        self._spans = list(pairwise([*sorted(self._sights().items()), (len(moves), len(self.entries))]))

    def against(self, marks: Array) -> Array:
        """By sticker, the log odds that it has come to be otherwise than those marks have it after the moves."""
        since = self._since.copy()
        for (start, _), (end, last) in self._spans:
            since[:last, [move.sticker for move in self._moves[start:end]]] = 0
        return np.where(marks, -since.min(0), since.max(0))

    def legs(self, blind_now: float) -> list[Leg]:
        """The turns before the first look may have taken any time."""
        blind = np.diff([*(entry.blind for entry in self.entries), blind_now])
        return [
            Leg(
                self._colours[start],
                self._moves[start:end],
                self._since[first : last + 1].max(0),
                blind[first:last].max(initial=0) if last else np.inf,
            )
            for (start, first), (end, last) in self._spans
        ]

    def _sights(self) -> dict[int, int]:
        """By the turns that had been played, the first look at each new arrangement of colours."""
        played, seen = _changes(self._colours), _changes([entry.colours for entry in self.entries])
        blocks = SequenceMatcher(None, [*played.values()], [*seen.values()], autojunk=False).get_matching_blocks()
        turns, looks = list(played), list(seen)
        found = {turns[turn + k]: looks[look + k] for turn, look, size in blocks for k in range(size)}
        return {0: 0, turns[-1]: len(self.entries)} | found


def _changes(colours: Sequence[str]) -> dict[int, str]:
    return dict(next(run) for _, run in groupby(enumerate(colours), key=lambda each: each[1]))
