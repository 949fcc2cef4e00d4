"""What an inventor asks of a set of rules, and whether two sets differ in it by more than luck."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.playtest.figures import Tally
from companion.playtest.intervals import change_interval, mean, mean_change_interval


@dataclass(frozen=True)
class Evidence:
    """The games played under one set of rules."""

    main: Tally
    skill: Sequence[Tally] = ()  # by the seat of the stronger player

    @property
    def tallies(self) -> list[Tally]:
        return [self.main, *self.skill]


class Change(NamedTuple):
    """A figure under A and under B, and the interval for B's less A's."""

    a: float
    b: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """0 if it is within luck."""
        return (self.low > 0) - (self.high < 0)


def of_shares(a: tuple[int, int], b: tuple[int, int]) -> Change:
    """Each is a count and a total."""
    return Change(a[0] / a[1], b[0] / b[1], *change_interval(a, b))


def of_means(a: Counter[float], b: Counter[float]) -> Change:
    return Change(mean(a), mean(b), *mean_change_interval(a, b))


def _skill(evidence: Evidence) -> tuple[int, int]:
    tallies = evidence.skill
    return sum(tally.winners[seat] for seat, tally in enumerate(tallies)), sum(tally.games for tally in tallies)


MEASURES: dict[str, Callable[[Evidence, Evidence], Change]] = {
    "first_player": lambda a, b: of_shares((a.main.winners[0], a.main.games), (b.main.winners[0], b.main.games)),
    "turns": lambda a, b: of_means(a.main.lengths, b.main.lengths),
    "stronger_player": lambda a, b: of_shares(_skill(a), _skill(b)),
    "lead_changes": lambda a, b: of_means(a.main.lead_changes, b.main.lead_changes),
    "loser_progress": lambda a, b: of_means(a.main.loser_progress, b.main.loser_progress),
}
