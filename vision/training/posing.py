"""The poser's training data: a pool of handled cubes on disk, and batches cut around guesses at them."""

from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision import encoding, outlines
from vision.arrays import Array
from vision.encoding import MOTION_AT
from vision.outlines import SPOT_AT, SYMMETRIES, VERTEX_AT, VERTICES
from vision.synth.handling import random_handlings
from vision.synth.solid import in_perspective, rotation
from vision.training.pool import SHARD_SCENES, Shards
from vision.training.samples import cameras

_LABEL = np.dtype([("rotation", "f8", (3, 3)), ("placing", "f8", 4), ("motion", "u1"), ("showing", "?", 54)])
_ENOUGH_CELLS = 3  # that must show for a cube at rest to count as seen
_LEAST_ERROR, _MOST_ERROR = 0.02, 0.26  # radians about each axis, by which a guess is typically off
_FRESH_FIND = 0.08  # the share of guesses that come from one face, and so may lean any way


def render_shard(seed: int, shard: int) -> tuple[Array, Array]:
    made = list(islice(random_handlings(np.random.default_rng([seed, shard])), SHARD_SCENES))
    labels = [
        (
            pose.rotation,
            (*pose.centre, pose.width, pose.distance),
            encoding.motion_code(turn.axis, turn.layer, turn.angle) if turn else 0,
            showing,
        )
        for _, pose, turn, showing in made
    ]
    return np.stack([each.image for each in made]), np.array(labels, _LABEL)


class HandlingPool(Shards):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _LABEL)


def poser_batch(pool: HandlingPool, rng: Generator, count: int) -> tuple[Array, ...]:
    """`Cuts`; then whether each has a cube, and its outline's code, its motion and the spots that show."""
    scenes, each = rng.integers(pool.size, size=count), np.arange(count)[:, None]
    labels = pool.labels[scenes]
    guesses = _guesses(rng, labels["rotation"], labels["placing"])
    symmetries = _symmetries(rng, guesses)
    fronts = encoding.front_frame(guesses[each, VERTEX_AT[symmetries]])
    windows = np.concatenate([encoding.poser_window(fronts), np.tile((0, 0, 1), (count, 1, 1))], 1)
    codes = encoding.outline_code(_outlines(labels["rotation"], labels["placing"])[each, VERTEX_AT[symmetries]], fronts)
    motions = (MOTION_AT[symmetries] == labels["motion"][:, None]).argmax(1)
    showing = labels["showing"][each, SPOT_AT[symmetries, :27]]
    real = labels["showing"].sum(1) >= np.where(motions, 1, _ENOUGH_CELLS)
    return scenes, windows, cameras(rng, count), real.astype(float), codes, motions, showing.astype(float)


def _outlines(rotations: Array, placings: Array) -> Array:
    """A placing is a `Pose`'s centre, width and distance."""
    centres, widths, distances = np.split(placings[:, None], [2, 3], 2)
    return centres + in_perspective(VERTICES @ rotations.mT, widths, distances)


def _guesses(rng: Generator, rotations: Array, placings: Array) -> Array:
    """Outlines as a tracker has them: nearly right in a second round, and far off in the first after a quick move."""
    errors = np.exp(rng.uniform(np.log(_LEAST_ERROR), np.log(_MOST_ERROR), (len(placings), 1)))
    turns, shifts, sizes = np.split(rng.normal(0, errors, (len(placings), 6)).clip(-0.45, 0.45), [3, 5], 1)
    centres, widths, distances = np.split(placings, [2, 3], 1)
    placings = np.hstack([centres + 0.75 * shifts * widths, widths * np.exp(0.45 * sizes), distances])
    guesses = _outlines(np.array(list(map(rotation, turns))) @ rotations, placings)
    return rng.normal(guesses, 0.1 * (errors * widths)[..., None])


def _symmetries(rng: Generator, guesses: Array) -> Array:
    """As `outlines.plainest`, but now and then any that has the same front."""
    edges = outlines.edges(guesses)
    plainest = (np.cross(edges[..., 1], edges[..., 0]) @ (SYMMETRIES @ (1, 2, 3)).T).argmax(1)
    is_same_front = SYMMETRIES[plainest, :, 2] @ SYMMETRIES[:, :, 2].T == 1
    any_lean = (is_same_front * rng.random(is_same_front.shape)).argmax(1)
    return np.where(rng.random(len(guesses)) < _FRESH_FIND, any_lean, plainest)
