"""Reviews and puzzles wait behind the game being played, and nothing is searched twice."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from companion.engine import studying
from companion.engine.studying import Study, study
from companion.engine.workers import think
from companion.errors import Refusal
from tests.cube_game.stand_ins import PATIENCE_S, SHORT_GAME, eventually, tapped_game
from tests.store.serving import call


@pytest.fixture
def held():
    """A study whose searches give their argument, once `go` is set."""
    go, searched = threading.Event(), []

    def search(function, *args):
        searched.append(args)
        assert go.wait(PATIENCE_S)
        return function(*args)

    yield SimpleNamespace(go=go, searched=searched, study=Study(SimpleNamespace(call=search)).call)
    go.set()


def test_the_same_search_is_made_once_however_many_ask(held):
    with ThreadPoolExecutor(50) as threads:
        answers = [threads.submit(held.study, abs, -1) for _ in range(50)]
        eventually(lambda: all(answer.running() for answer in answers))
        held.go.set()
    assert ({answer.result() for answer in answers}, held.study(abs, -1), held.searched) == ({1}, 1, [(-1,)])


def test_the_line_has_an_end_and_a_failure_is_not_remembered(held, monkeypatch):
    monkeypatch.setattr(studying, "MOST_WAITING", 1)
    with ThreadPoolExecutor() as threads:
        failing = threads.submit(held.study, abs, "x")
        eventually(lambda: held.searched)
        with pytest.raises(Refusal, match="too much to think about"):
            held.study(abs, 2)
        held.go.set()
    assert (type(failing.exception()), held.study(abs, 2)) == (TypeError, 2)
    with pytest.raises(TypeError):
        held.study(abs, "x")
    assert held.searched == [("x",), (2,), ("x",)]


@pytest.mark.logs_a_failure
def test_the_computer_moves_and_pages_load_while_a_crowd_waits_for_reviews(held, server, tables, monkeypatch):
    waiting = []
    monkeypatch.setattr("companion.table.cube.analysis.study", lambda *_: waiting.append(1) or held.study(abs, "x"))
    reviewed, played = tapped_game(tables, SHORT_GAME), tapped_game(tables, ["G5"], computer={"level": "easy"})
    with ThreadPoolExecutor(60) as threads:
        for _ in range(60):
            threads.submit(call, f"{server.url}/api/cube/{reviewed.id}/analysis")
        eventually(lambda: len(waiting) == 60)
        assert call(f"{server.url}/api/cube/{played.id}/reply", {"revision": 1})["turns"] == 2
        held.go.set()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead")
def test_only_the_game_has_the_servers_own_priority():
    assert (think(os.nice, 0), study(os.nice, 0), study(os.getsid, 0)) == (os.nice(0), 19, os.getsid(0))
