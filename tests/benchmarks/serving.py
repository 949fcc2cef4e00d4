"""Does the game being played come first? Run `python -m tests.benchmarks.serving`.

Each figure is a ratio of median times over HTTP against the real `companion serve`, so 1.0 means "no slower".
"""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.error import HTTPError

from companion.store import Store
from companion.table import Tables
from tests.benchmarks.store import compare, seconds
from tests.cube_game.stand_ins import SHORT_GAME, random_turns, tapped_game
from tests.store.serving import call, fetch, serving
from tests.support.records import stored_record

GAMES = 2000
SAMPLES = 5


def fill(folder):
    """Gives two long games to review, and games in which the hard computer is to make one and the same move."""
    with Store(folder) as store:
        tables = Tables(store)
        played = tapped_game(tables, SHORT_GAME)
        with store.exclusively():
            for _ in range(GAMES):
                store.create("cube", played.setup, played.summary, played.entries)
        reviewed = [
            tapped_game(tables, [str(turn.move) for turn in islice(random_turns(seed), 30)]).id for seed in (1, 2)
        ]
        record = f"game: cube\ncomputer: O hard\n{' '.join(SHORT_GAME[:5])}"
        return reviewed, [stored_record(tables, record).id for _ in range(2 * SAMPLES + 1)]


def page_seconds(url):
    started = time.perf_counter()
    fetch(url)
    return time.perf_counter() - started


def ask(url):
    with suppress(HTTPError, OSError):  # it is refused as busy, or the server has gone
        call(url)


def main():
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(100) as crowd:
        reviewed, waiting = fill(Path(name))
        with serving(Path(name)) as (_, address):

            def times():
                moves = [seconds(f"{address}/api/cube/{waiting.pop()}/reply", {"revision": 5}) for _ in range(SAMPLES)]
                return moves, [page_seconds(f"{address}/cube/1") for _ in range(10 * SAMPLES)]

            seconds(f"{address}/api/cube/{waiting.pop()}/reply", {"revision": 5})  # which starts a worker
            players = statistics.median(page_seconds(f"{address}/players") for _ in range(SAMPLES))
            alone = times()
            for path in [*(f"cube/{game}/analysis" for game in reviewed * 5), *(f"puzzles/{n}" for n in range(1, 81))]:
                crowd.submit(ask, f"{address}/api/{path}")
            move, page = (compare(zip(*pair, strict=True)) for pair in zip(alone, times(), strict=True))
    print(json.dumps({"move_beside_a_crowd": move, "page_beside_a_crowd": page, "players_ms": round(1000 * players)}))


if __name__ == "__main__":
    main()
