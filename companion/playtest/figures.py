"""Adds up the outcomes of a trial's games."""

from collections import Counter
from dataclasses import asdict
from statistics import fmean, median
from typing import Any

from companion.playtest.intervals import CONFIDENCE, median_interval, share_interval
from companion.playtest.outcome import Outcome
from companion.playtest.trial import GAMES, Trial
from companion.rules.board.position import SPACES

_DIGITS = 4


class Tally:
    """Holds only counts, so the order in which outcomes arrive changes nothing."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.games = 0
        self._winners = Counter[int | None]()
        self._lengths = Counter[int]()
        self._events = Counter[str]()
        self._games_with = Counter[str]()
        self._spaces = Counter[tuple[str, int]]()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._winners[outcome.winner] += 1
        self._lengths[outcome.turns] += 1
        self._events.update(outcome.events)
        self._games_with.update(name for name, count in outcome.events.items() if count)
        self._spaces.update(outcome.spaces)

    def figures(self) -> dict[str, Any]:
        """What `simulate --json` prints, for the games so far. There must be at least one."""
        game = GAMES[self.trial.game]
        wins = [self._winners[seat] for seat in range(len(self.trial.players))]
        lengths = sorted(self._lengths.elements())
        return asdict(self.trial) | {
            "games": self.games,
            "wins": wins,
            "draws": self._winners[None],
            "turns_median": median(lengths),
            "turns_mean": round(fmean(lengths), _DIGITS),
            "intervals": {
                "confidence": CONFIDENCE,
                "wins": [self._interval(count) for count in wins],
                "draws": self._interval(self._winners[None]),
                "turns_median": median_interval(lengths),
            },
            "lengths": sorted(self._lengths.items()),
            "events": {
                name: {"per_game": self._per_game(self._events[name]), "share": self._per_game(self._games_with[name])}
                for name in game.events
            },
            "spaces": {
                measure: [self._per_game(self._spaces[measure, space]) for space in range(SPACES)]
                for measure in game.space_measures
            },
        }

    def _per_game(self, count: int) -> float:
        return round(count / self.games, _DIGITS)

    def _interval(self, count: int) -> list[float]:
        return [round(bound, _DIGITS) for bound in share_interval(count, self.games)]
