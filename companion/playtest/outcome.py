"""What playtesting needs to know of a game, and what it keeps of each one played."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True)
class Outcome:
    winner: int | None  # a seat, or None for a draw
    turns: int
    events: Counter[str]  # how often each rule came into play
    spaces: Counter[tuple[str, int]] = field(default_factory=Counter)  # by measure and space


@dataclass(frozen=True)
class Game:
    title: str
    seats: range  # the numbers of players that it takes
    levels: Sequence[str]
    house_rules: Mapping[str, Sequence[str]]  # each rule's values, the default first
    play: Callable[[Sequence[str], Mapping[str, str], Random], Outcome]  # from each seat's level and the house rules
    events: Mapping[str, str]  # each event's name, and what it means
    space_measures: Mapping[str, str] = field(default_factory=dict)
