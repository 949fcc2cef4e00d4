"""Adds up the outcomes of a trial's games."""

from collections import Counter
from dataclasses import asdict
from statistics import fmean, median
from typing import Any

from companion.playtest.intervals import CONFIDENCE, mean, median_interval, share_interval
from companion.playtest.outcome import Outcome
from companion.playtest.trial import GAMES, Trial
from companion.rules.board.position import SPACES

_DIGITS = 4


class Tally:
    """Holds only counts, so the order in which outcomes arrive changes nothing."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.games = 0
        self.winners = Counter[int | None]()
        self.games_with = Counter[str]()  # each event
        self.opened, self.opened_and_won = Counter[str](), Counter[str]()  # by kind of opening
        # The rest count the games that had each value.
        self.lengths, self.lead_changes, self.loser_progress = (Counter[float]() for _ in range(3))
        self.events = {name: Counter[float]() for name in GAMES[trial.game].events}
        self._spaces = Counter[tuple[str, int]]()
        self._fingerprints: set[int] = set()

    @property
    def distinct(self) -> int:
        return len(self._fingerprints)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.winners[outcome.winner] += 1
        self.games_with.update(name for name, count in outcome.events.items() if count)
        self.opened[outcome.opening] += 1
        self.opened_and_won[outcome.opening] += outcome.winner == 0
        self.lengths[outcome.turns] += 1
        self.lead_changes[outcome.lead_changes] += 1
        self.loser_progress[outcome.loser_progress] += 1
        for name, counts in self.events.items():
            counts[outcome.events[name]] += 1
        self._spaces.update(outcome.spaces)
        self._fingerprints.add(outcome.fingerprint)

    def figures(self) -> dict[str, Any]:
        """What `simulate --json` prints, for the games so far. There must be at least one."""
        game = GAMES[self.trial.game]
        wins = [self.winners[seat] for seat in range(len(self.trial.players))]
        lengths = sorted(self.lengths.elements())
        return asdict(self.trial) | {
            "games": self.games,
            "wins": wins,
            "draws": self.winners[None],
            "turns_median": median(lengths),
            "turns_mean": round(fmean(lengths), _DIGITS),
            "intervals": {
                "confidence": CONFIDENCE,
                "wins": [self._interval(count) for count in wins],
                "draws": self._interval(self.winners[None]),
                "turns_median": median_interval(lengths),
            },
            "distinct": self.distinct,
            "lead_changes": round(mean(self.lead_changes), _DIGITS),
            "loser_progress": round(mean(self.loser_progress), _DIGITS),
            "openings": {name: self._opening(name) for name in game.openings if name in self.opened},
            "lengths": sorted(self.lengths.items()),
            "events": {
                name: {
                    "per_game": round(mean(self.events[name]), _DIGITS),
                    "share": self._per_game(self.games_with[name]),
                }
                for name in game.events
            },
            "spaces": {
                measure: [self._per_game(self._spaces[measure, space]) for space in range(SPACES)]
                for measure in game.space_measures
            },
        }

    def _per_game(self, count: int) -> float:
        return round(count / self.games, _DIGITS)

    def _opening(self, name: str) -> dict[str, Any]:
        games, won = self.opened[name], self.opened_and_won[name]
        return {"games": games, "first_wins": won, "interval": self._interval(won, games)}

    def _interval(self, count: int, games: int | None = None) -> list[float]:
        return [round(bound, _DIGITS) for bound in share_interval(count, games or self.games)]
