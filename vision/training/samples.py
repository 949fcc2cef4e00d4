"""Batches from the scene pool, with their targets."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision import encoding, quads
from vision.arrays import Array, Image, Quad
from vision.encoding import ALIGNER_MARGIN, ALIGNER_SIZE, ALIGNER_STEP, FINDER_STRIDE, READER_SIZE
from vision.readings import CENTRE
from vision.synth.paint import heading
from vision.synth.scenes import PLAIN_CENTRE, SCENE_SIZE
from vision.training.pool import ScenePool

Simulator = Callable[[Generator, int, int], tuple[Array, Array, Array]]

FINDER_CROP = 128
_GRID = FINDER_CROP // FINDER_STRIDE
_PLACES = (np.stack(np.meshgrid(np.arange(_GRID), np.arange(_GRID)), -1) + 0.5) * FINDER_STRIDE
# The eight ways to read a face, from any corner in either direction: the order of its corners, and of its cells.
_CORNERS_READ = np.array([(first + way * np.arange(4)) % 4 for way in (1, -1) for first in range(4)])
_TURNED = np.array([np.rot90(np.arange(9).reshape(3, 3), first) for first in range(4)])
_CELLS_READ = np.concatenate([_TURNED, _TURNED.mT]).reshape(8, 9)


def cameras(rng: Generator, count: int) -> Array:
    """Affine maps of colours, so that a scene met again looks new."""
    mixes, kinds = np.eye(3) + rng.normal(0, 0.06, (count, 3, 3)), rng.random((count, 1, 1))
    shuffled = np.take_along_axis(mixes, rng.random((count, 3, 1)).argsort(1), 1)
    mixes = np.select([kinds < 0.1, kinds < 0.3], [shuffled, 0.7 * mixes + 0.1], mixes)
    offsets = rng.normal(0, 4, (count, 1, 1)).repeat(3, 1)
    return np.concatenate([mixes * rng.uniform(0.7, 1.25, (count, 1, 1)), offsets], 2)


def _recoloured(image: Image, rng: Generator) -> Image:
    return cv2.transform(cv2.cvtColor(image, cv2.COLOR_BGRA2BGR), cameras(rng, 1)[0])


def finder_batch(pool: ScenePool, rng: Generator, count: int) -> tuple[Array, ...]:
    """Frames; then for each place the heat to learn, whether it counts, the face's code and that code's weight."""
    frames = np.empty((count, FINDER_CROP, FINDER_CROP, 3), np.uint8)
    heat, weight = np.zeros((2, count, _GRID, _GRID), np.float32)
    counts, codes = np.ones_like(heat), np.zeros((count, _GRID, _GRID, 7), np.float32)
    for k in range(count):
        size = FINDER_CROP // 2 if rng.random() < 0.3 else FINDER_CROP
        for y, x in np.ndindex(FINDER_CROP // size, FINDER_CROP // size):
            tile, faces = _tile(pool, rng, size)
            frames[k, y * size : (y + 1) * size, x * size : (x + 1) * size] = tile
            for quad, clear in faces:
                quad = quad + np.array([x, y]) * size
                centre = quad.mean(0)
                basis = np.array([quad[1] - quad[0] + quad[2] - quad[3], quad[3] - quad[0] + quad[2] - quad[1]]) / 2
                spread = 0.11**2 * basis.T @ basis + 3.0**2 * np.eye(2)
                away = centre - _PLACES
                blob = np.exp(-0.5 * ((away @ np.linalg.inv(spread)) * away).sum(-1))
                blob /= max(blob.max(), 0.1)
                if not clear:
                    counts[k][blob > 0.05] = 0
                    continue
                mine = (blob > heat[k]) & (blob > 0.15)
                codes[k][mine, :2] = away[mine] / FINDER_STRIDE
                codes[k][mine, 2:] = encoding.shape_code(quad)
                weight[k][mine] = blob[mine] / max(blob[mine].sum(), 1)
                heat[k] = np.maximum(heat[k], blob)
    return encoding.frame_input(frames), heat, np.maximum(counts, weight > 0), codes, weight


def _tile(pool: ScenePool, rng: Generator, size: int) -> tuple[Image, list[tuple[Quad, bool]]]:
    scene, span = int(rng.integers(pool.size)), int(rng.integers(144, SCENE_SIZE + 1))
    x, y = rng.integers(SCENE_SIZE - span + 1, size=2)
    image = pool.image(scene)[y : y + span, x : x + span]
    if size < span / 2:
        image = cv2.resize(image, (2 * size, 2 * size))
    image = cv2.resize(image, (size, size))
    labels = pool.faces_in(scene)
    corners = (labels["quad"] - (x, y)) * size / span
    if rng.random() < 0.5:
        image, corners = cv2.flip(image, 1), (corners * (-1, 1) + (size, 0))[:, ::-1]
    if rng.random() < 0.5:
        image, corners = cv2.transpose(image), corners[:, ::-1, ::-1]
    inside = np.abs(corners.mean(1) - size / 2).max(1) < size / 2 - 4
    return _recoloured(image, rng), list(zip(corners, labels["clear"] & inside, strict=True))


def _jostled(rng: Generator, amount: float, count: int) -> Array:
    """Faces' corners, in face widths, as a finder might misplace them."""
    linear = np.eye(2) * rng.normal(1, amount, (count, 1, 1)) + rng.normal(0, 0.7 * amount, (count, 2, 2))
    moved = (quads.UNIT_SQUARE - 0.5) @ linear + rng.normal(0.5, 0.8 * amount, (count, 1, 2))
    return rng.normal(moved, 0.35 * amount)


def aligner_batch(pool: ScenePool, rng: Generator, count: int) -> tuple[Array, ...]:
    """Patches, whether each is a face, and the corners' offsets."""
    patches = np.empty((count, ALIGNER_SIZE, ALIGNER_SIZE, 3), np.uint8)
    real, offsets = rng.random(count) < 0.66, np.zeros((count, 8), np.float32)
    for k in range(count):
        scene, truth = _any_face(pool.clear, rng) if real[k] else _not_a_face(pool, rng)
        truth = rng.choice(truth[_CORNERS_READ])
        # The finder proposes parallelograms, so the aligner must learn to add the perspective.
        flattened = truth - (truth[0] - truth[1] + truth[2] - truth[3]) / 4 * [[1], [-1], [1], [-1]] * (k % 2)
        proposal = quads.on_face(flattened, _jostled(rng, rng.uniform(0.005, 0.09 if real[k] else 0.04), 1))
        seen = quads.project(quads.homography(proposal, quads.UNIT_SQUARE), truth)
        offsets[k] = ((seen - quads.UNIT_SQUARE) / ALIGNER_STEP).ravel().clip(-5, 5)
        patches[k] = _recoloured(quads.cut(pool.image(scene), proposal, ALIGNER_SIZE, ALIGNER_MARGIN), rng)
    return encoding.patch_input(patches), real.astype(np.float32), offsets


def _any_face(labels: Array, rng: Generator) -> tuple[int, Quad]:
    label = labels[rng.integers(len(labels))]
    return int(label["scene"]), label["quad"]


def _not_a_face(pool: ScenePool, rng: Generator) -> tuple[int, Quad]:
    """A decoy, one cell, a grid that slips off a face or straddles an edge, or any square of any scene."""
    kind = rng.random()
    if kind < 0.42:
        scene, quad = _any_face(pool.decoys, rng)
        if kind < 0.12:  # a keypad is four rows, and the finder centres on all of them
            astride = (quads.UNIT_SQUARE - 0.5) * rng.uniform(1, 1.35, 2) + 0.5 + rng.integers(-1, 2, 2) / 6
            quad = quads.on_face(quad, astride)
        return scene, quad
    if kind < 0.58:
        scene, quad = max((_any_face(pool.clear, rng) for _ in range(4)), key=lambda face: quads.area(face[1]))
        cell = quads.CELL_CENTRES[rng.integers(9)] + (quads.UNIT_SQUARE - 0.5) * rng.uniform(0.24, 0.36)
        return scene, quads.on_face(quad, cell)
    if kind < 0.82:
        scene, quad = _any_face(pool.clear, rng)
        quad = rng.choice(quad[_CORNERS_READ])
        slips = [quads.UNIT_SQUARE + np.array([rng.uniform(0.32, 0.6), rng.normal(0, 0.15)])] * 3
        slips += [quads.UNIT_SQUARE * rng.uniform(0.4, 0.62), (quads.UNIT_SQUARE - 0.5) * 1.3 @ [[1, 1], [-1, 1]] + 0.5]
        return scene, quads.on_face(quad, slips[rng.integers(len(slips))])
    corners = heading(rng.uniform(0, 7) + np.arange(4) * np.pi / 2) * rng.uniform(15, 70)
    return int(rng.integers(pool.size)), corners + rng.uniform(0.15, 0.85, 2) * SCENE_SIZE


def reader_batch(pool: ScenePool, rng: Generator, count: int) -> tuple[Array, ...]:
    """`Cuts`, and then each cell's marker, form and cover."""
    faces, ways = rng.choice(pool.clear, count), rng.integers(len(_CELLS_READ), size=count)
    each, square = np.arange(count)[:, None], quads.UNIT_SQUARE
    on_face = np.array([quads.homography(square, quad) for quad in faces["quad"][each, _CORNERS_READ[ways]]])
    windows = on_face @ [quads.homography(square * READER_SIZE, quad) for quad in _jostled(rng, 0.017, count)]
    marks, forms, covered = (faces[name][each, _CELLS_READ[ways]] for name in ("marks", "forms", "covered"))
    forms[(marks[:, CENTRE] == 0) & ~faces["logo"], CENTRE] = PLAIN_CENTRE
    marks[(marks[:, CENTRE] == 0) & faces["logo"], CENTRE] = encoding.LOGO
    return (
        faces["scene"].astype(np.int64),
        windows,
        cameras(rng, count),
        marks.astype(np.int64),
        forms.astype(np.int64),
        covered,
    )


def namer_batch(simulate: Simulator, _: None, rng: Generator, count: int) -> tuple[Array, ...]:
    """Features and names. The colours are simulated as numbers, which is a thousand times cheaper than scenes."""
    faces = int(rng.choice([1, 1, 1, 2, 3]))
    names, colours, clarity = simulate(rng, count // faces, faces)
    features = encoding.colour_input(colours, clarity)
    return features.reshape(len(names), 9 * faces, -1), names.reshape(len(names), -1)
