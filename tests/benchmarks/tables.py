"""Two tables at once: `python -m tests.benchmarks.tables FILM FILM`.

Each film plays at its own speed as a game's camera, first alone and then beside the other.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from companion.live.choice import named_camera
from companion.live.own_cameras import OwnCameras
from companion.live.services import LiveServices
from companion.store import Store
from companion.table import Tables
from companion.table.cube.history import history


def refereed(films):
    """Each game's log, and the processor's seconds for each second of play."""
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        tables = Tables(store)
        games = [tables.create("cube", {"mode": "camera"}) for _ in films]
        for game, film in zip(games, films, strict=True):
            OwnCameras(store.folder).give(game.id, named_camera(film))
        with LiveServices(tables) as services:
            began = time.monotonic(), time.process_time()
            for game in games:
                services.games.watch(game)
            while any(tables.live(game.id)["phase"] not in ("blind", "away") for game in games):
                time.sleep(0.5)
            load = (time.process_time() - began[1]) / (time.monotonic() - began[0])
        logs = [history(tables.game(game.id)) for game in games]
        return [
            [(item.type, item.after.position, getattr(item.what, "kind", "")) for item in log] for log in logs
        ], load


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs=2)
    films = parser.parse_args().films
    alone, (together, load) = [refereed([film]) for film in films], refereed(films)
    for film, ((log,), own_load), beside in zip(films, alone, together, strict=True):
        print(json.dumps({"film": film, "entries": len(log), "same": log == beside, "cores": round(own_load, 2)}))
    print(json.dumps({"cores_together": round(load, 2)}))


if __name__ == "__main__":
    main()
