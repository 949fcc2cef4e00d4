"""How much of each hypothesis's weight passes on to what may follow it, in so many seconds or by one twist."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple

import numpy as np

from companion.referee.cubes import Cube
from companion.referee.model import chances
from companion.referee.model.branches import Action, Branch, H, Rows
from companion.referee.model.chances import Thinking
from vision.arrays import Array

LEAST = 1e-6  # of the whole beam, for a branch to be followed
_MOST = 2.0  # that one hypothesis passes on at a time, against what it keeps

ACTIONS: Sequence[Action] = "placing", "marking", "twist", "leap"

_Seconds = Mapping[Action, float]


class Source(NamedTuple, Generic[H]):
    row: int
    hypothesis: H
    weight: float
    readiness: _Seconds  # by action, the share of its chance that its age allows if it is between turns
    at_hand: float  # the share of every chance that its next player's place allows


class Flows(Generic[H]):
    """Rows that follow, each with the row that it comes from and its share of that one's weight."""

    def __init__(self, followed: Sequence[tuple[int, Branch[H], float]]) -> None:
        sources, self._branches, seconds = zip(*followed, strict=True)
        a_second = [branch.rows[2] for branch in self._branches]
        self._sizes = sizes = np.fromiter(map(len, a_second), int)
        self.rows, self.sources = Rows.of(self._branches), np.repeat(sources, sizes)
        self.shares: Array = np.concatenate(a_second) * np.array(seconds, np.float32).repeat(sizes)

    @property
    def has_twisted(self) -> Array:
        return np.repeat([branch.action in ("twist", "leap") for branch in self._branches], self._sizes)

    @property
    def twists(self) -> Array:
        return np.concatenate([branch.twists for branch in self._branches])


def readiness(ages: Array, thinking: Thinking) -> Array:
    """By age and action, as in `ACTIONS`."""
    placing, leap = thinking.readiness(ages - np.array([[0], [chances.TWISTING_S]]))
    return np.column_stack([placing, placing, np.where(ages < 1, chances.OVERSHOT, 1), leap])


def unseen(
    sources: Iterable[Source[H]], told: Mapping[Cube, Branch[H]], elapsed: float, unwatched: float
) -> Flows[H] | None:
    """A marker may go on behind the cube at any time, but a twist goes unseen only in the `unwatched` seconds."""
    seconds: _Seconds = {"placing": elapsed, "marking": elapsed, "twist": unwatched, "leap": unwatched}
    followed = [way for each in sources for way in _followed(each, each.hypothesis.branches, told, seconds)]
    return Flows(followed) if followed else None


def twisted(sources: Iterable[Source[H]], told: Mapping[Cube, Branch[H]]) -> Flows[H] | None:
    """The shares are those of one second."""
    followed = [way for each in sources for way in _followed(each, each.hypothesis.twists, told, {"twist": 1.0})]
    return Flows(followed) if followed else None


def _followed(
    source: Source[H], branches: Sequence[Branch[H]], told: Mapping[Cube, Branch[H]], seconds: _Seconds
) -> Iterator[tuple[int, Branch[H], float]]:
    if source.hypothesis.is_between_turns:
        seconds = {action: had * source.readiness[action] for action, had in seconds.items()}
    stray = "twist" if source.hypothesis.is_between_turns else None  # which whoever has just played may make
    for branch in filter(None, (*branches, told.get(source.hypothesis.cube))):
        had = seconds.get(branch.action, 0) * (1 if branch.action == stray else source.at_hand)
        if source.weight * branch.chance * had > LEAST:
            yield source.row, branch, min(had, _MOST / source.hypothesis.pace)
