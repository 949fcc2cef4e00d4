"""kill -9 in the middle of a refereed game. Run as a module, this file is the server that gets killed."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.client import HTTPException
from random import Random

from companion.cli import serve
from companion.live.camera_games import DEMO_FILM
from companion.live.lending import Cameras
from tests.cube_game.stand_ins import DEMO_MOVES, Rig
from tests.store.serving import call, events
from tests.support.hosts import keyed

KILLS = 2


@contextmanager
def film_server():
    with subprocess.Popen([sys.executable, "-m", __spec__.name], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://[\d.:]+/", process.stdout.readline())[0]
        finally:
            process.kill()


def watched(address, game_id):
    """The game's snapshots, from the moment at which it gets the camera."""
    snapshots = events(f"{address}api/games/{game_id}/events")
    next(snapshots)
    call(f"{address}api/cube/{game_id}/watch", {})
    return snapshots


def moves(snapshot):
    return [entry["move"] for entry in snapshot["view"]["log"] if entry["move"]]


def test_a_restart_resumes_with_every_announced_turn_and_says_that_it_is_checking(tables):
    keyed(tables.store.folder)
    chance, announced = Random(0), None
    for kills in range(KILLS + 1):
        with film_server() as (process, address):
            if announced:
                resumed = next(each for each in watched(address, announced["id"]) if each["live"])
                assert moves(resumed)[: len(moves(announced))] == moves(announced)
                assert moves(resumed) == DEMO_MOVES[: resumed["turns"]]
                assert resumed["live"]["phase"] == "checking"
                assert tables.game(announced["id"]).steps[-1].what.learned
            if kills == KILLS:
                break
            killer = threading.Timer(chance.uniform(0, 0.6), process.kill)
            with suppress(OSError, HTTPException, ValueError):
                for announced in watched(address, tables.create("cube", {"mode": "camera"}).id):
                    if announced["turns"] and not killer.ident:
                        killer.start()
            assert announced["turns"]


if __name__ == "__main__":
    serve.Cameras = partial(Cameras, new_feed=Rig())
    serve.serve(["--no-browser", "--port", "0", "--source", str(DEMO_FILM)])
