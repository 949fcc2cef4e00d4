"""A study that runs in the background, for a page to watch."""

import logging
from threading import Event, Lock, Thread
from typing import Any

from companion.errors import CompanionError
from companion.playtest.running import outcomes
from companion.playtest.study import Study


class Comparison:
    """Starts at once. Its `state` is `running`, and in the end `finished`, `stopped` or `failed`."""

    def __init__(self, study: Study, workers: int) -> None:
        self._study = study
        self._state = "running"
        self._error: str | None = None
        self._lock, self._stopping = Lock(), Event()
        self._thread = Thread(target=self._run, args=(workers,), name="playtest", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once the workers have ended. The games that were played still count."""
        self._stopping.set()
        self._thread.join()

    def report(self) -> dict[str, Any]:
        with self._lock:
            played, total = self._study.progress()
            return {"state": self._state, "error": self._error, "played": played, "total": total} | self._study.report()

    def _run(self, workers: int) -> None:
        state, error = "failed", None
        try:
            for index, outcome in outcomes(self._study.trials, workers, self._stopping):
                with self._lock:
                    self._study.tallies[index].add(outcome)
            state = "stopped" if self._stopping.is_set() else "finished"
        except CompanionError as refusal:
            error = str(refusal)
        except Exception:
            logging.exception("A playtest failed.")
            error = "The companion ran into a fault of its own; the terminal has the details."
        with self._lock:
            self._state, self._error = state, error
