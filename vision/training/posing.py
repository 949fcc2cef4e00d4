"""The poser's training data: a pool of handled cubes on disk, and batches cut around guesses at them."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision import encoding, outlines, quads
from vision.arrays import Array
from vision.encoding import MOTION_AT, POSER_SIZE
from vision.outlines import SPOT_AT, VERTEX_AT, VERTICES, Outline
from vision.synth.handling import random_handlings
from vision.synth.paint import log_uniform
from vision.synth.solid import Pose, rotation
from vision.training.pool import SHARD_SCENES, Shards
from vision.training.samples import recoloured

_LABEL = np.dtype([("rotation", "f8", (3, 3)), ("placing", "f8", 4), ("motion", "u1"), ("showing", "?", 54)])
_ENOUGH_CELLS = 3  # that must show for a cube at rest to count as seen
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
    """Patches; then whether each has a cube, and its outline's code, its motion and the spots that show."""
    patches, codes = np.empty((count, POSER_SIZE, POSER_SIZE, 3), np.uint8), np.empty((count, 16), np.float32)
    motions, showing = np.empty(count, np.int64), np.empty((count, 27), np.float32)
    scenes = rng.integers(pool.size, size=count)
    labels = pool.labels[scenes]
    for k, label in enumerate(labels):
        pose = Pose(label["rotation"], label["placing"][:2], *label["placing"][2:])
        guess = _guess(rng, pose)
        symmetry = outlines.plainest(guess)
        if rng.random() < _FRESH_FIND:
            is_same_front = outlines.SYMMETRIES[:, :, 2] @ outlines.SYMMETRIES[symmetry, :, 2] == 1
            symmetry = rng.choice(np.flatnonzero(is_same_front))
        front = encoding.front_frame(guess[VERTEX_AT[symmetry]])
        patch = quads.sample(pool.image(scenes[k]), encoding.poser_window(front), POSER_SIZE)
        patches[k] = recoloured(cv2.cvtColor(patch, cv2.COLOR_BGR2BGRA), rng)
        codes[k] = encoding.outline_code(pose.pixels(VERTICES)[VERTEX_AT[symmetry]], front)
        motions[k] = (MOTION_AT[symmetry] == label["motion"]).argmax()
        showing[k] = label["showing"][SPOT_AT[symmetry, :27]]
    real = labels["showing"].sum(1) >= np.where(motions, 1, _ENOUGH_CELLS)
    return encoding.patch_input(patches), real.astype(np.float32), codes, motions, showing


def _guess(rng: Generator, pose: Pose) -> Outline:
    """As a tracker has it: nearly right in a second round, and far off in the first after a quick move."""
    error = log_uniform(rng, 0.02, 0.26)  # radians about each axis
    turn, shift, size = np.split(rng.normal(0, error, 6).clip(-0.45, 0.45), [3, 5])
    guess = replace(
        pose,
        rotation=rotation(turn) @ pose.rotation,
        centre=pose.centre + 0.75 * shift * pose.width,
        width=pose.width * np.exp(0.45 * size[0]),
    )
    return guess.pixels(VERTICES) + rng.normal(0, 0.1 * error * pose.width, (8, 2))
