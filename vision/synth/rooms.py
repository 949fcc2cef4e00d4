"""What lies behind the cube: surfaces, clutter, and the grids that a finder must not take for a face."""

import cv2
import numpy as np
from numpy.random import Generator

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.synth import paint
from vision.synth.paint import heading, log_uniform
from vision.synth.palettes import any_colour


def room(rng: Generator, size: tuple[int, int]) -> Image:
    canvas = cv2.cvtColor(_surface(rng, size), cv2.COLOR_BGR2BGRA)
    canvas[..., 3] = paint.OTHER
    tones = [any_colour(rng) for _ in range(rng.integers(2, 12))] + [np.full(3, 15.0)]
    square_on = rng.random() < 0.4
    for _ in range(paint.pick(rng, [0, 0, 2, 6, 15, 40])):
        angle = rng.integers(2) * np.pi / 2 + rng.normal(0, 0.05) if square_on else rng.uniform(0, np.pi)
        _draw_thing(canvas, rng, angle, paint.pick(rng, tones))
    if rng.random() < 0.35:
        canvas = cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.6, 2.5))
    return canvas


def _surface(rng: Generator, size: tuple[int, int]) -> Image:
    """Plain, mottled, veined or grained."""
    base = any_colour(rng) * (0.15 if rng.random() < 0.15 else 1)
    field = paint.smooth_noise(rng, size, 3, 3) * rng.uniform(0, 22) + base
    if rng.random() < 0.65:
        grain = paint.smooth_noise(rng, size, round(log_uniform(rng, 4, 90)))
        style = rng.random()
        if style < 0.25:
            grain = 3 * np.exp(-np.abs(grain) * 5)
        elif style < 0.4:
            grain = 2 * np.sign(grain)
        elif style < 0.65:
            grain = 4 * cv2.blur(grain, paint.pick(rng, [(61, 1), (1, 61)]))[..., None]
        field += grain * (rng.normal(1, 0.25, 3) * log_uniform(rng, 3, 35)).astype(np.float32)
    return cv2.convertScaleAbs(np.maximum(field, 0))


def _draw_thing(canvas: Image, rng: Generator, angle: float, colour: Array) -> None:
    scale = min(canvas.shape[:2])
    centre = rng.random(2) * canvas.shape[1::-1]
    along = heading(angle) * scale * log_uniform(rng, 0.03, 0.5)
    across = heading(angle + np.pi / 2) * scale * log_uniform(rng, 0.008, 0.18)
    kind = rng.random()
    if kind < 0.65:
        corners = np.array([along + across, along - across, -along - across, across - along])
        paint.fill(canvas, centre + corners, colour)
    elif kind < 0.8:
        paint.disc(canvas, centre, float(np.hypot(*across)), colour)
    elif kind < 0.9:
        for step in np.linspace(-1, 1, rng.integers(3, 9)):
            paint.disc(canvas, centre + step * along, scale * 0.02, colour)
    else:
        paint.stroke(canvas, centre + rng.normal(0, scale * 0.12, (5, 2)), rng.uniform(1, 5), colour)


def draw_grid(canvas: Image, rng: Generator, centre: Array, cell: float) -> Quad:
    """A keyboard, keypad, colour chart or chequerboard. Returns the quad of some three by three part of it."""
    kind = paint.pick(rng, ["keys", "keys", "chart", "chequer"])
    rows, columns = int(rng.integers(3 if kind == "keys" else 4, 8)), int(rng.integers(4, 13))
    if kind == "keys" and rng.random() < 0.25:
        rows, columns = 4, 3
    frame = quads.UNIT_SQUARE * (columns, rows)
    angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.5 else rng.normal(0, 0.1)
    basis = np.array([heading(angle), heading(angle + np.pi / 2) * rng.uniform(0.6, 1.1)]) * cell
    placed = (frame - frame.mean(0)) @ basis + centre + rng.normal(0, 0.15 * cell, (4, 2))
    matrix = quads.homography(frame, placed)
    base = np.full(3, paint.pick(rng, [12.0, 30.0, 60.0, 150.0, 220.0]))
    key = any_colour(rng) if rng.random() < 0.3 else np.full(3, rng.uniform(10, 245))
    print_colour = None if kind != "keys" or rng.random() < 0.5 else (key + 128) % 256
    stagger = rng.uniform(0.2, 0.5) if kind == "keys" and rng.random() < 0.4 else 0.0
    outline = paint.rounded_square(np.full(4, rng.uniform(0, 0.35))) * rng.uniform(0.36, 0.47)
    paint.fill(canvas, quads.project(matrix, frame + (quads.UNIT_SQUARE - 0.5) * rng.uniform(0, 1.2)), base)
    for row, column in np.ndindex(rows, columns):
        place = np.array([column + 0.5 + stagger * row % 1, row + 0.5])
        if kind != "chequer":
            paint.fill(canvas, quads.project(matrix, place + outline), any_colour(rng) if kind == "chart" else key)
        elif (row + column) % 2:
            paint.fill(canvas, quads.project(matrix, place + quads.UNIT_SQUARE - 0.5), key)
        if print_colour is not None:
            paint.stroke(canvas, quads.project(matrix, place + rng.uniform(-0.2, 0.15, (4, 2))), 1, print_colour)
    corner = [
        paint.pick(rng, [0, rng.integers(count - 2)]) for count in (columns, rows)
    ]  # a rim looks most like a face
    return quads.project(matrix, quads.UNIT_SQUARE * 3 + np.array(corner))
