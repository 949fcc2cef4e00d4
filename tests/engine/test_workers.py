"""Searches run in worker processes."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.engine.cube import best_move
from companion.engine.workers import Workers, think
from companion.errors import Refusal
from companion.rules.cube import IllegalMove, Position


def test_a_worker_answers_and_refuses_as_the_function_would():
    assert think(os.getpid) != os.getpid()
    assert think(best_move, Position(), "medium", seed=4) == best_move(Position(), "medium", seed=4)
    with pytest.raises(IllegalMove, match="The game is over"):
        think(best_move, Position(result="X"))


def test_a_worker_is_used_again_until_it_dies_and_then_replaced():
    with closing(Workers(1)) as workers:
        first = workers.call(os.getpid)
        assert workers.call(os.getpid) == first
        with pytest.raises(Refusal, match="interrupted"):
            workers.call(os._exit, 1)
        assert workers.call(os.getpid) != first


def test_closing_interrupts_calls_under_way_and_waiting():
    workers = Workers(1)
    workers.call(os.getpid)
    with ThreadPoolExecutor() as threads:
        calls = [threads.submit(workers.call, time.sleep, 600) for _ in range(2)]
        workers.close()
    assert [call.exception().code for call in calls] == ["interrupted"] * 2


def test_a_worker_ends_with_a_program_that_had_no_time_to_clear_up():
    program = "import os; from companion.engine.workers import think; think(os.getpid); os._exit(0)"
    # The worker shares the program's standard error, so this returns only once both have ended.
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120).stderr == b""


def test_a_worker_ends_with_its_program_in_the_middle_of_a_search():
    search = "import os, signal, time; os.kill(os.getppid(), signal.SIGTERM); time.sleep(600)"
    program = f"from companion.engine.workers import think; think(exec, {search!r})"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120).stderr == b""
