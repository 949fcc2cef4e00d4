"""Hypotheses in bulk: thousands of cubes as rows of an array, of which only the likely few become objects."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

import numpy as np

from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.ranking import in_order
from vision.arrays import Array

_COST_OF_A_BRANCH = 30  # rows that take as long to weigh as one branch takes to make

Action = Literal["placing", "marking", "twist", "leap", "rare leap"]
"""A marker put down that calls for twists; any other change of markers; one twist; or several things out of sight.

The first two may happen unseen at any time. A rare leap has so many rows that only a wider search takes it.
"""


class Extensible(Protocol):
    @property
    def cube(self) -> Cube: ...
    @property
    def is_legal(self) -> bool: ...
    @property
    def is_between_turns(self) -> bool:
        """If so, its branches have their whole chance only after some time to think."""

    @property
    def pace(self) -> float:
        """Actions a second: roughly the sum of its branches' chances."""

    @property
    def twists(self) -> Sequence["Branch[Self]"]:
        """The branches that the camera would see as one twist."""

    @property
    def branches(self) -> Sequence["Branch[Self]"]: ...


H = TypeVar("H", bound=Extensible)


class Branch(Generic[H]):
    """Hypotheses that can follow another in one action. Most stay a row of an array, and are never made."""

    def __init__(
        self,
        action: Action,
        chance: float,
        rows: Callable[[], tuple[Array, Array]],
        make: Callable[[int], H],
        legal: bool,
        twists: Sequence[int] = range(len(TWISTS)),
    ) -> None:
        """`chance` is a second's. `rows` gives the cubes, and each one's share. `twists` has each row's one twist."""
        self.action, self.chance, self.is_legal, self.twists = action, chance, legal, twists
        self._list_rows, self._make = rows, make
        self._made: dict[int, H] = {}

    @classmethod
    def of(cls, chance: float, hypothesis: H, action: Action = "leap", twists: Sequence[int] = ()) -> "Branch[H]":
        rows = cubes.as_array([hypothesis.cube]), np.ones(1)
        return cls(action, chance, lambda: rows, lambda _: hypothesis, hypothesis.is_legal, twists)

    @cached_property
    def rows(self) -> tuple[Array, Array, Array]:
        """Cubes, their keys, and their chances."""
        listed, shares = self._list_rows()
        return listed, cubes.keys(listed), (self.chance * shares).astype(np.float32)

    def __getitem__(self, row: int) -> H:
        if row not in self._made:
            self._made[row] = self._make(row)
        return self._made[row]


class Rows(NamedTuple):
    cubes: Array
    keys: Array
    branches: Array  # of objects
    places: Array  # within each branch
    legal: Array
    placed: Array  # a twist is due at any moment

    @classmethod
    def of(cls, branches: Sequence[Branch[H]]) -> "Rows":
        listed, keys, _ = zip(*(branch.rows for branch in branches), strict=True)
        sizes = np.fromiter(map(len, keys), int)
        owners = np.arange(len(branches)).repeat(sizes)
        return cls(
            np.concatenate(listed),
            np.concatenate(keys),
            np.fromiter(branches, object)[owners],
            np.arange(len(owners)) - (sizes.cumsum() - sizes)[owners],
            np.array([branch.is_legal for branch in branches])[owners],
            np.array([branch.action == "placing" for branch in branches])[owners],
        )

    def at(self, chosen: Array) -> "Rows":
        return Rows(*(column[chosen] for column in self))

    def hypothesis(self, row: int) -> Any:
        return self.branches[row][int(self.places[row])]


def reachable(roots: Iterable[tuple[H, float]], onward: float, ready: float, most: int) -> tuple[Rows, Array]:
    """About `most` of the likeliest things to have followed the roots, and their chances.

    `onward` is the chance of each further action, and `ready` that of there being time to think before one.
    """
    branches: list[Branch[H]] = []
    chances: list[Array] = []
    opened, tie = set(), count()
    # Branches to list, and for those already listed the rows still to open, the likeliest last.
    waiting: list[tuple[float, int, float, Branch[H], list[int] | None]] = [
        (-weight, next(tie), weight, Branch.of(1.0, root), None) for root, weight in roots
    ]
    heapq.heapify(waiting)
    while waiting and most > 0:
        *_, weight, branch, rows = heapq.heappop(waiting)
        _, keys, shares = branch.rows
        if rows is None:
            branches.append(branch)
            chances.append(weight * shares)
            most -= len(keys) + _COST_OF_A_BRANCH
            rows = in_order(shares)[::-1].tolist()
        elif (key := (int(keys[row := rows.pop()]), branch.is_legal)) not in opened:
            opened.add(key)
            reached = weight * float(shares[row]) * onward / branch[row].pace
            if branch[row].is_between_turns and all(branch[row] is not root for root, _ in roots):
                reached *= ready
            for onto in branch[row].branches:
                heapq.heappush(waiting, (-reached * onto.chance, next(tie), reached, onto, None))
        if rows:
            heapq.heappush(waiting, (-weight * float(shares[rows[-1]]) * onward, next(tie), weight, branch, rows))
    return Rows.of(branches), np.concatenate(chances)
