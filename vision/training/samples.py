"""Batches cut from the scene pool, with their targets."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision import encoding, quads
from vision.arrays import Array, Image, Quad
from vision.encoding import ALIGNER_MARGIN, ALIGNER_SIZE, ALIGNER_STEP, FINDER_STRIDE, MASK_SIZE, READER_SIZE
from vision.synth.paint import BARE, heading
from vision.synth.scenes import PLAIN_CENTRE, SCENE_SIZE
from vision.training.pool import ScenePool

Simulator = Callable[[Generator, int, int], tuple[Array, Array, Array]]

FINDER_CROP = 128
_GRID = FINDER_CROP // FINDER_STRIDE
_PLACES = (np.stack(np.meshgrid(np.arange(_GRID), np.arange(_GRID)), -1) + 0.5) * FINDER_STRIDE
_CELLS = np.arange(9).reshape(3, 3)


def recoloured(image: Image, rng: Generator) -> Image:
    """The same picture through another camera, so that a scene met again looks new."""
    mix = np.eye(3) + rng.normal(0, 0.06, (3, 3))
    if rng.random() < 0.3:
        mix = mix[rng.permutation(3)] if rng.random() < 0.3 else 0.7 * mix + 0.1
    offset = np.full((3, 1), rng.normal(0, 4))
    return cv2.transform(image, np.hstack([mix * rng.uniform(0.7, 1.25), np.zeros((3, 1)), offset]))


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
    return recoloured(image, rng), list(zip(corners, labels["clear"] & inside, strict=True))


def _jostled(rng: Generator, amount: float) -> Quad:
    """A face's corners, in face widths, as a finder might misplace them."""
    linear = np.eye(2) * (1 + rng.normal(0, amount)) + rng.normal(0, 0.7 * amount, (2, 2))
    moved: Quad = (quads.UNIT_SQUARE - 0.5) @ linear + 0.5 + rng.normal(0, 0.8 * amount, 2)
    return moved + rng.normal(0, 0.35 * amount, (4, 2))


def _any_way_up(rng: Generator, quad: Quad) -> tuple[Quad, Array]:
    """The quad read from a random corner in either direction, and where its nine cells come from."""
    turns = int(rng.integers(4))
    quad, cells = np.roll(quad, -turns, axis=0), np.rot90(_CELLS, turns)
    return (quad[[0, 3, 2, 1]], cells.T.ravel()) if rng.random() < 0.5 else (quad, cells.ravel())


def aligner_batch(pool: ScenePool, rng: Generator, count: int) -> tuple[Array, ...]:
    """Patches, whether each is a face, and the corners' offsets."""
    patches = np.empty((count, ALIGNER_SIZE, ALIGNER_SIZE, 3), np.uint8)
    real, offsets = rng.random(count) < 0.66, np.zeros((count, 8), np.float32)
    for k in range(count):
        scene, truth = _any_face(pool.clear, rng) if real[k] else _not_a_face(pool, rng)
        truth, _ = _any_way_up(rng, truth)
        # The finder proposes parallelograms, so the aligner must learn to add the perspective.
        flattened = truth - (truth[0] - truth[1] + truth[2] - truth[3]) / 4 * [[1], [-1], [1], [-1]] * (k % 2)
        proposal = quads.on_face(flattened, _jostled(rng, rng.uniform(0.005, 0.09 if real[k] else 0.04)))
        seen = quads.project(quads.homography(proposal, quads.UNIT_SQUARE), truth)
        offsets[k] = ((seen - quads.UNIT_SQUARE) / ALIGNER_STEP).ravel().clip(-5, 5)
        patches[k] = recoloured(quads.cut(pool.image(scene), proposal, ALIGNER_SIZE, ALIGNER_MARGIN), rng)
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
        quad, _ = _any_way_up(rng, quad)
        slips = [quads.UNIT_SQUARE + np.array([rng.uniform(0.32, 0.6), rng.normal(0, 0.15)])] * 3
        slips += [quads.UNIT_SQUARE * rng.uniform(0.4, 0.62), (quads.UNIT_SQUARE - 0.5) * 1.3 @ [[1, 1], [-1, 1]] + 0.5]
        return scene, quads.on_face(quad, slips[rng.integers(len(slips))])
    corners = heading(rng.uniform(0, 7) + np.arange(4) * np.pi / 2) * rng.uniform(15, 70)
    return int(rng.integers(pool.size)), corners + rng.uniform(0.15, 0.85, 2) * SCENE_SIZE


def reader_batch(pool: ScenePool, rng: Generator, count: int) -> tuple[Array, ...]:
    """Patches, each cell's marker, form and cover, and the two masks."""
    patches = np.empty((count, READER_SIZE, READER_SIZE, 3), np.uint8)
    labels = np.empty((count, MASK_SIZE, MASK_SIZE), np.float32)
    (marks, forms), covered = np.empty((2, count, 9), np.int64), np.empty((count, 9), np.float32)
    for k in range(count):
        faces = pool.logos if k % 4 == 0 else pool.clear  # a marker over a logo is rare, and the hardest to tell
        face = faces[rng.integers(len(faces))]
        quad, cells = _any_way_up(rng, face["quad"])
        patch = quads.cut(pool.image(face["scene"]), quads.on_face(quad, _jostled(rng, 0.017)), READER_SIZE)
        patches[k], marks[k], covered[k] = recoloured(patch, rng), face["marks"][cells], face["covered"][cells]
        forms[k] = face["forms"][cells]
        if not marks[k, 4]:
            marks[k, 4], forms[k, 4] = (encoding.LOGO, forms[k, 4]) if face["logo"] else (0, PLAIN_CENTRE)
        labels[k] = cv2.resize(patch, (MASK_SIZE, MASK_SIZE), interpolation=cv2.INTER_AREA)[..., 3]
    masks = np.stack([np.abs(labels - BARE) < 10, labels > 240], axis=1).astype(np.float32)
    return encoding.patch_input(patches), marks, forms, covered, masks


def namer_batch(simulate: Simulator, _: None, rng: Generator, count: int) -> tuple[Array, ...]:
    """Features and names. The colours are simulated as numbers, which is a thousand times cheaper than scenes."""
    faces = int(rng.choice([1, 1, 1, 2, 3]))
    names, colours, clarity = simulate(rng, count // faces, faces)
    features = encoding.colour_input(colours, clarity)
    return features.reshape(len(names), 9 * faces, -1), names.reshape(len(names), -1)
