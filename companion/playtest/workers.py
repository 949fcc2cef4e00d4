"""Plays trials in other processes, so that every core works and a server stays free to answer."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event

from companion.playtest.outcome import Outcome
from companion.playtest.trial import Trial

_MAX_WORKERS = 60  # Windows can wait on only 63 handles at once
_MIN_BATCHES = 200  # of a trial, for a progress bar that moves
_MAX_BATCH_GAMES = 20  # enough to repay the trip to a worker
_STOP_CHECK_SECONDS = 0.1
_NICENESS = 10


@dataclass(frozen=True)
class _Batch:
    index: int  # of its trial
    trial: Trial
    numbers: range


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def outcomes(trials: Sequence[Trial], workers: int, stop: Event | None = None) -> Iterator[tuple[int, Outcome]]:
    """Every game's outcome, with the index of its trial. The trials advance side by side, each in its games' order.

    Setting `stop`, or closing the iterator, ends the workers at once.
    """
    batches = _batches(trials)
    # Spawning is all that Windows and macOS offer, and forking is not safe in a server with threads.
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(workers, len(batches), _MAX_WORKERS), _start_worker) as pool:
        results = pool.imap(_play, batches)
        while not (stop and stop.is_set()):
            try:
                yield from results.next(_STOP_CHECK_SECONDS)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return


def _batches(trials: Sequence[Trial]) -> list[_Batch]:
    batches = []
    for index, trial in enumerate(trials):
        size = min(max(trial.games // _MIN_BATCHES, 1), _MAX_BATCH_GAMES)
        numbers = range(trial.games)
        batches += [_Batch(index, trial, numbers[start : start + size]) for start in numbers[::size]]
    return sorted(batches, key=lambda batch: batch.numbers.start)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends its workers
    if sys.platform != "win32":
        os.nice(_NICENESS)  # a game that is being refereed comes first


def _play(batch: _Batch) -> list[tuple[int, Outcome]]:
    return [(batch.index, batch.trial.play(number)) for number in batch.numbers]
