"""A comparison of two trials that runs in the background, for a page to watch."""

import logging
from collections.abc import Sequence
from threading import Event, Lock, Thread
from typing import Any

from companion.errors import CompanionError
from companion.playtest.figures import Tally
from companion.playtest.intervals import change_interval
from companion.playtest.running import outcomes
from companion.playtest.trial import Trial


class Comparison:
    """Starts at once. Its `state` is `running`, and in the end `finished`, `stopped` or `failed`."""

    def __init__(self, trials: Sequence[Trial], workers: int) -> None:
        self._tallies = [Tally(trial) for trial in trials]
        self._state = "running"
        self._error: str | None = None
        self._lock, self._stopping = Lock(), Event()
        self._thread = Thread(target=self._run, args=(trials, workers), name="playtest", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once the workers have ended. The games that were played still count."""
        self._stopping.set()
        self._thread.join()

    def report(self) -> dict[str, Any]:
        """The figures so far. There are none until each trial has played a game."""
        with self._lock:
            begun = all(tally.games for tally in self._tallies)
            figures = [tally.figures() for tally in self._tallies] if begun else []
            first_wins = [(each["wins"][0], each["games"]) for each in figures]
            return {
                "state": self._state,
                "error": self._error,
                "played": sum(tally.games for tally in self._tallies),
                "total": sum(tally.trial.games for tally in self._tallies),
                "figures": figures,
                "first_player_change": change_interval(*first_wins) if begun else None,
            }

    def _run(self, trials: Sequence[Trial], workers: int) -> None:
        state, error = "failed", None
        try:
            for index, outcome in outcomes(trials, workers, self._stopping):
                with self._lock:
                    self._tallies[index].add(outcome)
            state = "stopped" if self._stopping.is_set() else "finished"
        except CompanionError as refusal:
            error = str(refusal)
        except Exception:
            logging.exception("A playtest failed.")
            error = "The companion ran into a fault of its own; the terminal has the details."
        with self._lock:
            self._state, self._error = state, error
