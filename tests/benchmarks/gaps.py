"""The referee on simulated games with a gap of 1 to 12 turns: `python -m tests.benchmarks.gaps COUNT`.

It also checks that the belief's chances mean what they say, and times the retracing of 12 and 16 turns.
"""

import argparse
import json
import time
from collections import Counter
from itertools import islice, pairwise

import numpy as np

from companion.referee.model.hypotheses import Settled
from companion.referee.model.retrace import Retracing
from companion.rules.cube import Position
from tests.cube_game.stand_ins import random_turns
from tests.support.gaps import GappyGame

BANDS = (0.5, 0.9, 0.97, 0.99, 1.01)


def retracing_seconds(turns, games):
    seconds = []
    for seed in range(games):
        *_, last = islice(random_turns(seed), turns)
        retracing, started = Retracing(Settled.at(Position()), Settled.at(last.after).cube), time.process_time()
        retracing.advance(10**9)
        seconds.append(time.process_time() - started)
    return {"median": round(float(np.median(seconds)), 2), "most": round(max(seconds), 2)}


def calibration(claims):
    """For each band of stated chances: how many were stated, their mean, and the share that were right."""
    chances, right = np.array(claims).T
    bands = {f"from {low}": (low <= chances) & (chances < high) for low, high in pairwise(BANDS)}
    return {
        name: [int(band.sum()), round(chances[band].mean(), 4), round(right[band].mean(), 4)]
        for name, band in bands.items()
        if band.any()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    print(json.dumps({"retracing_12_s": retracing_seconds(12, 100), "retracing_16_s": retracing_seconds(16, 20)}))
    totals, claims = Counter(), []
    for seed in range(args.first_seed, args.first_seed + args.count):
        game = GappyGame(seed)
        count = game.run()
        totals.update(count)
        claims += game.claims
        if not count["games_right"] or count["wrong_rulings"] or count["false_alarms"]:
            print(seed, dict(count), flush=True)
    print(json.dumps({**totals, "calibration": calibration(claims)}))


if __name__ == "__main__":
    main()
