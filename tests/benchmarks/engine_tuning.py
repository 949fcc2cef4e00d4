"""Fits the cube engine's weights to its own games. Run `python -m tests.benchmarks.engine_tuning [GAMES] [SEED]`.

The engine plays itself with a shallow search. Each quiet position is labelled with a blend of the search's later values
and the result, and logistic regression gives the weights to copy into `companion.engine.cube.evaluation`.
"""

import json
import random
import sys

import numpy as np

from companion.engine.cube.boards import board_of, rulebook, winner
from companion.engine.cube.evaluation import WEIGHTS, chance, features
from companion.engine.cube.levels import candidates
from companion.engine.cube.search import PROVED, Search
from companion.rules.cube import Position, legal_moves, play

DEPTH = 3  # turns
TRUST = 0.15  # the share of a label that is the search's own value there; the rest is the next turn's label
RIDGE = 2.0


def labelled_positions(rng):
    position, searched = Position(), []
    for _ in range(rng.randint(2, 7)):
        position = play(position, rng.choice(legal_moves(position))).after
    while not position.result:
        found = Search(position).best(candidates(position, 0), min_depth=DEPTH)
        searched.append((board_of(position), found.value))
        position = play(position, found.move).after
    label = (1 + winner(board_of(position)[4])) / 2
    for board, value in reversed(searched):
        trust = 1 if abs(value) >= PROVED else TRUST
        label = trust * chance(value) + (1 - trust) * (1 - label)
        if not any(rulebook(position.rules).takes(board)):
            counts = features(board, position.rules.faces)
            yield [counts[name] for name in WEIGHTS], label


def fit(counts, labels):
    """Newton's method."""
    weights = np.zeros(counts.shape[1])
    for _ in range(10):
        odds = 1 / (1 + np.exp(-counts @ weights))
        curvature = (counts.T * (odds * (1 - odds))) @ counts + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, counts.T @ (labels - odds) - RIDGE * weights)
    return weights


def main(games=1000, seed=1):
    rng = random.Random(seed)
    counts, labels = zip(*(row for _ in range(games) for row in labelled_positions(rng)), strict=True)
    weights = fit(np.array(counts, float), np.array(labels))
    print(json.dumps({name: round(100 * weight) for name, weight in zip(WEIGHTS, weights, strict=True)}, indent=4))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
