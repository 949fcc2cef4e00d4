"""How long does the review's search take? Run `python -m tests.benchmarks.analysis`.

It judges every turn of seeded random games, as the review page does, and counts processor time. `slowest_in_plays`
is the slowest position over the cost of playing one turn, which says the same on any machine.
"""

import json
import statistics
import time

from companion.rules.cube import play
from companion.rules.cube.analysis import DEPTH, advise
from tests.cube_game.stand_ins import random_turns

GAMES = 20


def main():
    turns = [turn for seed in range(GAMES) for turn in random_turns(seed)]
    seconds, depths = [], []
    for turn in turns:
        started = time.process_time()
        depths.append(advise(turn.before, turn.move).depth)
        seconds.append(time.process_time() - started)
    started = time.process_time()
    for turn in turns * 10:
        play(turn.before, turn.move)
    one_play = (time.process_time() - started) / (10 * len(turns))
    figures = {
        "positions": len(turns),
        "at_full_depth_pct": round(100 * depths.count(DEPTH) / len(turns), 1),
        "median_s": round(statistics.median(seconds), 3),
        "slowest_s": round(max(seconds), 3),
        "slowest_in_plays": round(max(seconds) / one_play),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
