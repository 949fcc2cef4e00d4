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
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from companion.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_WORKERS = 2  # so that a review being analysed does not delay the computer's move
_NICENESS = 5

_places = threading.BoundedSemaphore(_WORKERS)
_idle: list[subprocess.Popen[bytes]] = []


def think(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Returns or raises what `function(*args, **kwargs)` does. The function and its values must pickle."""
    call = pickle.dumps((function, args, kwargs))
    with _places:
        worker = _worker()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(call)
            worker.stdin.flush()
            result: T | Exception = pickle.load(worker.stdout)
        except (OSError, EOFError) as error:
            _dismiss(worker)
            raise Refusal("interrupted", "The computer was interrupted while it was thinking. Try again.") from error
        _idle.append(worker)
    if isinstance(result, Exception):
        raise result
    return result


def _worker() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        return _idle.pop()
    # -P keeps the folder that the server was started in from shadowing a module.
    return subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _dismiss(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    worker.communicate()


@atexit.register
def _dismiss_all() -> None:
    while _idle:
        _dismiss(_idle.pop())


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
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
