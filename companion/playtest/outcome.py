"""What playtesting needs to know of a game, and what it keeps of each one played."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import NamedTuple


@dataclass(frozen=True)
class Outcome:
    winner: int | None  # a seat, or None for a draw
    turns: int
    events: Counter[str]  # how often each rule came into play
    spaces: Counter[tuple[str, int]] = field(default_factory=Counter)  # by measure and space
    opening: str = ""
    lead_changes: int = 0
    loser_progress: float = 0.0  # the best loser's share of what wins
    fingerprint: int = 0  # the same for games that went the same way


@dataclass(frozen=True)
class Seating:
    """Who plays, and how."""

    players: tuple[str, ...]  # each seat's level, in turn order
    rules: Mapping[str, str]
    variety: float  # the share of moves that are made at random
    first_move: str | None  # the kind of opening that is forced

    def level(self, seat: int, whims: Random) -> str:
        """For one move."""
        return "random" if whims.random() < self.variety else self.players[seat]


class Use(NamedTuple):
    """What players must do for a house rule to make any difference."""

    event: str
    deed: str  # after "these players never"


@dataclass(frozen=True)
class Game:
    title: str
    seats: range  # the numbers of players that it takes
    levels: Sequence[str]  # the weakest first
    house_rules: Mapping[str, Sequence[str]]  # each rule's values, the default first
    play: Callable[[Seating, Random, Random], Outcome]  # the second source of chance is for variety alone
    variety: float  # by default
    events: Mapping[str, str]  # each event's name, and what it means
    uses: Mapping[str, Use]  # by house rule
    openings: Mapping[str, str]
    space_measures: Mapping[str, str] = field(default_factory=dict)


def lead_changes(scores: Iterable[Sequence[int]]) -> int:
    """From each seat's score as a game goes on. A tie leaves the lead where it was."""
    leaders = [each.index(max(each)) for each in scores if each.count(max(each)) == 1]
    return sum(one != another for one, another in pairwise(leaders))
