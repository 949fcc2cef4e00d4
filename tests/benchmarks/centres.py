"""What a change in a centre is worth, for `calibration/centres.py`: `python -m tests.benchmarks.centres COUNT`.

A logistic regression, over the looks in rendered films at centres that the referee had seen bare: one for those that
are plain, and one for those with a print.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from calibration.centres import Hints
from tests.benchmarks import fits, truth
from tests.benchmarks.referee_accuracy import drawer_script
from vision.readings import HIDDEN, sigmoid

FIRST_SEED = 2000
RIDGE = 0.1


def centres(script, frames, drawn):
    """Each steady look's changes as it ended, whether its centre is plain, and whether it had a sticker."""
    found = {}
    for view, shot in zip(truth.views(frames), drawn, strict=True):
        for sighting in view.current if view and shot.beat.touch is None and not shot.beat.twist else ():
            look, calibration = sighting.look, view.calibration
            facelet = sighting.facelets[truth.true_pose(look, shot, script), 4]
            bare, stickers = calibration.centres.known.get(facelet // 9), calibration.stickers(look)
            if bare and sighting.is_steady and look.covered[4] < HIDDEN:
                now, colour_fit = calibration.centre_of(look), calibration.markers.colour_fit(stickers, 4)
                is_plain = facelet // 9 in calibration.centres.plain
                found[sighting.name] = (
                    *bare.changes(now, Hints(1, colour_fit, True, look.squareness, look.covered[4])),
                    is_plain,
                    shot.beat.marks[facelet] != ".",
                )
    return list(found.values())


def regression(changes, marked):
    """By Newton's method. Marked and bare looks count alike in all, so that the result is a ratio of likelihoods."""
    weights, worth = np.where(marked, 0.5 / marked.mean(), 0.5 / (1 - marked.mean())), np.zeros(changes.shape[1])
    for _ in range(30):
        chances = sigmoid(changes @ worth)
        curvature = changes.T * (weights * chances * (1 - chances)) @ changes + RIDGE * np.eye(len(worth))
        worth += np.linalg.solve(curvature, changes.T @ (weights * (marked - chances)) - RIDGE * worth)
    return worth


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for script in map(drawer_script, range(FIRST_SEED, FIRST_SEED + parser.parse_args().count)):
            path = Path(scratch) / "film.mp4"
            drawn = fits.filmed(script, path)
            rows += centres(script, fits.read(path, is_poor=False), drawn)
    rows = np.array(rows, float)
    for name, some in (("plain", rows[rows[:, -2] == 1]), ("printed", rows[rows[:, -2] == 0])):
        changes, marked = some[:, :-2], some[:, -1]
        print(f"{name}: {len(some)} looks, {marked.sum():.0f} marked:", regression(changes, marked).round(2))


if __name__ == "__main__":
    main()
