"""Searches for reviews and puzzles. They wait in a line of their own, behind every game that is being played."""

import atexit
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, ParamSpec, TypeVar

from companion.engine.workers import Workers
from companion.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAITING = 32  # different searches
_REMEMBERED = 2500


class Study:
    """Makes each search once, however many ask for it, and remembers the latest answers."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self._lock = workers, threading.Lock()
        self._answers: dict[Hashable, Future[Any]] = {}  # least recently asked for first
        self._waiting = 0

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function must be pure, and its arguments hashable."""
        question = function, args, tuple(kwargs.items())
        with self._lock:
            known = self._answers.pop(question, None)
            if not known and self._waiting >= MOST_WAITING:
                raise Refusal("busy", "The computer has too much to think about. Try again in a moment.")
            answer: Future[T] = known or Future()
            self._answers[question] = answer
            self._waiting += not known
            if len(self._answers) > _REMEMBERED:
                del self._answers[next(iter(self._answers))]
        if not known:
            self._settle(question, answer, lambda: self._workers.call(function, *args, **kwargs))
        return answer.result()

    def _settle(self, question: Hashable, answer: Future[T], search: Callable[[], T]) -> None:
        try:
            answer.set_result(search())
        except Exception as error:
            answer.set_exception(error)
        with self._lock:
            self._waiting -= 1
            if answer.exception():
                self._answers.pop(question, None)


_workers = Workers(1)  # which leaves a laptop of two cores one for the game
atexit.register(_workers.close)
study = Study(_workers).call
