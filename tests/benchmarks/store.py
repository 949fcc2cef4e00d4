"""Does a full store, or a crowd of screens, slow anything down? Run `python -m tests.benchmarks.store`.

Each figure is a ratio of median times over HTTP against the real `companion serve`, so 1.0 means "no slower".
The two sides of a ratio are sampled in turn, so that other work on the machine weighs on both alike.
"""

import json
import multiprocessing
import statistics
import tempfile
import threading
import time
from functools import partial
from pathlib import Path
from random import Random

from companion.store import Store
from companion.table import Tables
from tests.board.players import NAMES, new_game, random_request
from tests.store.serving import call, events, serving

SAMPLES = 100
FOLLOWERS = 8
PAUSE_S = 0.05  # between turns, for the followers to finish with the last

_order = Random(0)


def fill(folder, games):
    """Stores copies of one whole four-player game."""
    chance = Random(0)
    with Store(folder) as store:
        tables = Tables(store)
        game = tables.create("board", new_game(names=NAMES))
        while not game.summary.result:
            game = tables.act(game.id, game.revision, random_request(game.state, chance))
        for _ in range(games - 1):
            store.create("board", game.setup, game.summary, game.entries)


def seconds(url, body=None):
    started = time.perf_counter()
    call(url, body)
    return time.perf_counter() - started


def in_either_order(measure, base, loaded):
    """Whichever is measured second finds the machine awake, so the order is drawn by lot."""
    times = {url: measure(url) for url in _order.sample([base, loaded], 2)}
    return times[base], times[loaded]


def compare(pairs):
    base, loaded = map(statistics.median, zip(*pairs, strict=True))
    return {"ratio": round(loaded / base, 2), "base_ms": round(1000 * base, 1), "loaded_ms": round(1000 * loaded, 1)}


def ten_against_a_thousand(root):
    folders = {games: root / str(games) for games in (10, 1000)}
    for games, folder in folders.items():
        fill(folder, games)
    listings, reviews = [], []
    # Fresh servers for each round, so that every review is read from the store and replayed.
    for _ in range(SAMPLES // 10):
        with serving(folders[10]) as (_, small), serving(folders[1000]) as (_, large):
            for game in range(1, 11):
                listings.append(in_either_order(seconds, f"{small}/api/games", f"{large}/api/games"))
                urls = f"{small}/api/games/{game}/review", f"{large}/api/games/{100 * game}/review"
                reviews.append(in_either_order(seconds, *urls))
    return {"list_1000_vs_10": compare(listings), "review_1000_vs_10": compare(reviews)}


def follow(url, ready):
    """Reads event streams as browsers would, in a process of its own."""

    def read():
        stream = events(url)
        next(stream)
        ready.wait()
        for _ in stream:
            pass

    readers = [threading.Thread(target=read) for _ in range(FOLLOWERS)]
    for reader in readers:
        reader.start()
    for reader in readers:
        reader.join()


def alone_against_followed(root):
    fill(root / "live", 2)
    with serving(root / "live") as (_, address):
        urls = [f"{address}/api/games/{game}" for game in (1, 2)]
        for url in urls:
            start = call(f"{url}/undo", {"revision": call(url)["revision"]})["revision"]
        ready = multiprocessing.Barrier(FOLLOWERS + 1)
        crowd = multiprocessing.Process(target=follow, args=(f"{urls[1]}/events", ready))
        crowd.start()
        ready.wait()

        def turn(revision, url):
            time.sleep(PAUSE_S)
            return seconds(f"{url}/actions", {"revision": revision, "action": {"lines": ["set Ana turn"]}})

        turns = [in_either_order(partial(turn, revision), *urls) for revision in range(start, start + SAMPLES)]
        crowd.terminate()
    return {"turn_8_followers_vs_none": compare(turns)}


def main():
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(ten_against_a_thousand(Path(folder)) | alone_against_followed(Path(folder))))


if __name__ == "__main__":
    main()
