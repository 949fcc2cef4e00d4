"""Runs searches in other processes, where they cannot hold the interpreter's lock against the camera or a page.

A worker is this module run as a program, reading calls from a pipe. It ends when the pipe closes, so it never outlives
the server, however that is stopped. `multiprocessing` promises no such thing, and would run the caller's script again.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, ParamSpec, TypeVar

from companion.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_NICEST = 19


class Workers:
    """Up to `count` processes, each started when it is first needed. Safe to share between threads.

    Unless they are `urgent`, they get only the processor time that nothing else wants.
    """

    def __init__(self, count: int, *, urgent: bool = False) -> None:
        self._places, self._urgent = threading.BoundedSemaphore(count), urgent
        self._lock = threading.Lock()
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Returns or raises what `function(*args, **kwargs)` does. The function and its values must pickle."""
        call = pickle.dumps(pickle.dumps((function, args, kwargs)))  # the outer one only says where it ends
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
            worker = self._idle.pop() if self._idle else _start(self._urgent)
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


_playing = Workers(2, urgent=True)
atexit.register(_playing.close)
think = _playing.call
"""For the game being played: the computer's move, or a hint. Anything else is for `companion.engine.studying`."""


def _start(urgent: bool) -> subprocess.Popen[bytes]:
    # -P keeps the folder that the server was started in from shadowing a module.
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    # A process group of its own keeps Ctrl+C out. A session would too, but Linux gives each session an equal share.
    if sys.platform == "win32":
        priority = subprocess.NORMAL_PRIORITY_CLASS if urgent else subprocess.IDLE_PRIORITY_CLASS
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | priority
        )
    worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)
    if not urgent:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker.pid, _NICEST)
    return worker


def _dismiss(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    worker.communicate()


def _interrupted() -> Refusal:
    return Refusal("interrupted", "The computer was interrupted while it was thinking. Try again.")


def _work() -> None:
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            try:
                function, args, kwargs = pickle.loads(calls.get())
                result: Any = function(*args, **kwargs)
            except Exception as error:
                result = error
            pickle.dump(result, answers)
            answers.flush()


def _listen(calls: queue.SimpleQueue[bytes]) -> None:
    """In a thread of its own, so that a pipe that closes in the middle of a long search ends that too."""
    with suppress(EOFError, pickle.UnpicklingError), open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        while True:
            calls.put(pickle.load(pipe))
    os._exit(0)


if __name__ == "__main__":
    _work()
