"""Runs searches in other processes, where they cannot hold the interpreter's lock against the camera or a page.

A worker is this module run as a program, reading calls from a pipe. It ends when the pipe closes, so it never outlives
the server, however that is stopped. `multiprocessing` promises no such thing, and would run the caller's script again.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, ParamSpec, TypeVar

from companion.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_NICENESS = 5


class Workers:
    """Up to `count` processes, each started when it is first needed. Safe to share between threads."""

    def __init__(self, count: int) -> None:
        self._places = threading.BoundedSemaphore(count)
        self._lock = threading.Lock()
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Returns or raises what `function(*args, **kwargs)` does. The function and its values must pickle."""
        call = pickle.dumps((function, args, kwargs))
        with self._places, self._worker() as (calls, answers):
            calls.write(call)
            calls.flush()
            result: T | Exception = pickle.load(answers)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        """Ends every worker. Calls under way, and later ones, are refused as `interrupted`."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()  # its caller clears up
            while self._idle:
                _dismiss(self._idle.pop())

    @contextmanager
    def _worker(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        with self._lock:
            if self._closed:
                raise _interrupted()
            worker = self._idle.pop() if self._idle else _start()
            self._busy.add(worker)
        assert worker.stdin and worker.stdout
        answered = False
        try:
            yield worker.stdin, worker.stdout
            answered = True
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise _interrupted() from error
        finally:
            with self._lock:
                self._busy.remove(worker)
                if answered and not self._closed:
                    self._idle.append(worker)
                else:
                    _dismiss(worker)


_shared = Workers(2)  # two, so that a review being analysed does not delay the computer's move
atexit.register(_shared.close)
think = _shared.call


def _start() -> subprocess.Popen[bytes]:
    # -P keeps the folder that the server was started in from shadowing a module. The new session keeps Ctrl-C out.
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


def _dismiss(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    worker.communicate()


def _interrupted() -> Refusal:
    return Refusal("interrupted", "The computer was interrupted while it was thinking. Try again.")


def _work() -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions
    else:
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                result = function(*args, **kwargs)
            except Exception as error:
                result = error
            pickle.dump(result, answers)
            answers.flush()


if __name__ == "__main__":
    _work()
