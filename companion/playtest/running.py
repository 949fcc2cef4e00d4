"""Plays trials in other processes, so that every core works and a server stays free to answer."""

import multiprocessing
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from multiprocessing.pool import ThreadPool
from threading import Event

from companion.engine.workers import Workers
from companion.playtest.outcome import Outcome
from companion.playtest.trial import Trial

_MAX_BATCH_GAMES = 20  # enough to repay the trip to a worker
_GAMES_TO_GROW_A_BATCH = 50
_STOP_CHECK_SECONDS = 0.1


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def outcomes(trials: Sequence[Trial], processes: int, stop: Event | None = None) -> Iterator[tuple[int, Outcome]]:
    """Every game's outcome, with the index of its trial. The trials advance side by side, each in its games' order.

    Setting `stop`, or closing the iterator, ends the workers at once.
    """
    # Each thread only waits for a process. They are daemons, so a run that is under way does not delay an exit.
    with ThreadPool(processes) as threads, closing(Workers(processes)) as workers:
        batches = threads.imap(lambda batch: workers.call(_play, *batch), _batches(trials))
        while not (stop and stop.is_set()):
            try:
                yield from batches.next(_STOP_CHECK_SECONDS)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return


def _batches(trials: Sequence[Trial]) -> Iterator[tuple[int, Trial, range]]:
    """The first games go singly, so that even slow ones soon show progress."""
    start = 0
    while any(start < trial.games for trial in trials):
        end = start + min(1 + start // _GAMES_TO_GROW_A_BATCH, _MAX_BATCH_GAMES)
        unfinished = ((index, trial) for index, trial in enumerate(trials) if start < trial.games)
        yield from ((index, trial, range(start, min(end, trial.games))) for index, trial in unfinished)
        start = end


def _play(index: int, trial: Trial, numbers: range) -> list[tuple[int, Outcome]]:
    return [(index, trial.play(number)) for number in numbers]
