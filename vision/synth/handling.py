"""Random labelled stills of a cube being handled: held any way, half hidden, blurred, and often in mid-twist."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision import quads
from vision.arrays import Array, Image
from vision.encoding import IN_LINE
from vision.outlines import SPOTS
from vision.synth import hands, optics, paint, rooms
from vision.synth.faces import Make, face_picture, random_make
from vision.synth.paint import heading, log_uniform
from vision.synth.palettes import any_colour, cube_palettes, skin
from vision.synth.scenes import random_colours, random_grip, random_markers
from vision.synth.solid import Pose, TurningLayer, displaced, draw_cube, facing, rotation

HANDLING_SIZE = 112
_VIEWS_OF_A_CUBE = 6  # drawing its faces costs more than drawing a view
_TOO_STEEP = 0.2  # cosine
_MOSTLY_HIDDEN = 0.3


class Handling(NamedTuple):
    image: Image
    pose: Pose  # of the two layers that are not turning
    turn: TurningLayer | None
    showing: Array  # (54,) whether each spot shows a cell at rest; none does where there is no cube


def random_handlings(rng: Generator) -> Iterator[Handling]:
    while True:
        make = random_make(rng)
        picture = _pictures(rng, make)
        for _ in range(_VIEWS_OF_A_CUBE):
            yield _handling(rng, make, picture)


def _pictures(rng: Generator, make: Make) -> Callable[[int], Image]:
    colours, is_bare = random_colours(rng, 3), rng.random() < 0.4
    return cache(lambda face: face_picture(make, colours[face], [None] * 9 if is_bare else random_markers(rng, 9), rng))


def _handling(rng: Generator, make: Make, picture: Callable[[int], Image]) -> Handling:
    size = (HANDLING_SIZE, HANDLING_SIZE)
    canvas, pose, turn, has_cube = rooms.room(rng, size), _random_pose(rng), _random_turn(rng), rng.random() < 0.92
    if rng.random() < (0.15 if has_cube else 0.4):
        rooms.draw_grid(canvas, rng, rng.uniform(0.1, 0.9, 2) * size, log_uniform(rng, 6, 22))
    (extras,) = rng.spawn(1)
    if extras.random() < (0.15 if has_cube else 0.7):
        _scatter_blocks(canvas, extras, pose)
    tone = skin(rng) if rng.random() < 0.93 else any_colour(rng)
    palms, fingers = random_grip(rng, pose) if rng.random() < 0.85 else ([], [])
    for _ in range(paint.pick(rng, [0, 0, 0, 0, 1, 1, 2]) if palms else 0):
        fingers += _wrapping_hand(rng, pose)
    hands.draw_limbs(canvas, palms, tone * 0.9, rng.uniform(0.1, 0.6))
    for _ in range(paint.pick(extras, [0, 0, 1, 2]) if palms else 0):  # fingers that show from behind it
        hands.draw_limbs(canvas, _wrapping_hand(extras, pose), tone * extras.uniform(0.4, 1), extras.uniform(0.2, 0.7))
    if has_cube:
        canvas = _with_cube(canvas, rng, make, picture, pose, turn)
    hidden = hands.silhouette(canvas.shape, fingers)
    hands.cast_shadow(canvas, hidden, rng.normal(0, 0.04 * pose.width, 2), rng.uniform(0, 0.5))
    hands.draw_limbs(canvas, fingers, tone, rng.uniform(0.05, 0.6))
    showing = _showing(pose, turn, hidden) & has_cube
    return Handling(_filmed(canvas, rng, pose.width), pose, turn, showing)


def _random_pose(rng: Generator) -> Pose:
    kind = rng.random()
    if kind < 0.2:
        tilt = heading(rng.uniform(0, 6.3)) * abs(rng.normal(0, 0.2))
    elif kind < 0.45:  # two faces, as one who twists holds it
        tilt = np.array([rng.uniform(0.2, 0.8), rng.normal(0, 0.1)])
    else:
        tilt = heading(rng.uniform(0, 6.3)) * 0.96 * np.sqrt(rng.random())
    turned = (
        rotation(np.array([0, 0, rng.uniform(0, 6.3)])) @ rotation(np.append(tilt, 0)) @ facing(int(rng.integers(6)))
    )
    return Pose(turned, HANDLING_SIZE / 2 + rng.normal(0, 2, 2), rng.uniform(36, 48), log_uniform(rng, 5.5, 40))


def _random_turn(rng: Generator) -> TurningLayer | None:
    kind = rng.random()
    if kind < 0.33:
        return None
    angle = rng.uniform(-1, 1) * (IN_LINE if kind < 0.45 else np.pi / 4)
    return TurningLayer(int(rng.integers(3)), int(rng.integers(-1, 2)), angle)


def _scatter_blocks(canvas: Image, rng: Generator, pose: Pose) -> None:
    """Books, notes and toys: bright oblongs of about a cell's size, more or less in line with the cube."""
    slant, disorder = np.arctan2(-pose.rotation[1, 0], pose.rotation[0, 0]), rng.uniform(0, 0.6)
    colours = cube_palettes(rng, 2).reshape(-1, 3)
    for _ in range(rng.integers(4, 20)):
        axes = heading(slant + rng.normal(0, disorder) + np.array([0, np.pi / 2]))
        sides = pose.width * np.exp(rng.uniform(-1.6, 0.1, (2, 1)))
        corners = pose.centre + rng.normal(0, 0.55 * pose.width, 2) + (quads.UNIT_SQUARE - 0.5) @ (axes * sides)
        paint.fill(canvas, corners, colours[rng.integers(12)] if rng.random() < 0.6 else any_colour(rng))


def _wrapping_hand(rng: Generator, pose: Pose) -> list[hands.Limb]:
    """The back of a hand, or its fingers side by side, between the camera and one side of the cube."""
    angle = rng.uniform(0, 2 * np.pi)
    out, along = heading(angle + rng.normal(0, 0.5)) * pose.width, heading(angle + np.pi / 2) * pose.width
    knuckle = pose.centre + heading(angle) * pose.width * rng.uniform(0.65, 1.15)
    back = hands.Limb(np.array([knuckle, knuckle + 2 * out]), pose.width * rng.uniform(0.5, 1.0))
    tips = (knuckle + along * 0.26 * (k - 1) - out * rng.uniform(0.3, 0.65) for k in range(rng.integers(5)))
    return [*(hands.finger(rng, tip, angle, pose.width) for tip in tips), *[back] * (rng.random() < 0.7)]


def _with_cube(
    canvas: Image, rng: Generator, make: Make, picture: Callable[[int], Image], pose: Pose, turn: TurningLayer | None
) -> Image:
    lamp = np.append(rng.normal(0, 0.6, 2), 1) * rng.uniform(0.05, 0.5)
    inside = make.plastic
    if make.body == "stickerless" and rng.random() < 0.5:
        inside = make.palette[rng.integers(6)] * rng.uniform(0.3, 0.8)
    if turn and abs(turn.angle) > IN_LINE and rng.random() < 0.3:  # the layer alone is blurred
        sweep, later = rng.uniform(0.03, 0.14), canvas.copy()
        draw_cube(canvas, pose, picture, inside, lamp, replace(turn, angle=turn.angle - sweep))
        draw_cube(later, pose, picture, inside, lamp, replace(turn, angle=turn.angle + sweep))
        return cv2.addWeighted(canvas, 0.5, later, 0.5, 0)
    draw_cube(canvas, pose, picture, inside, lamp, turn)
    if rng.random() < 0.3:
        place, radii = pose.centre + rng.normal(0, 0.3 * pose.width, 2), pose.width * np.exp(rng.uniform(-3.6, -1.1, 2))
        optics.add_glare(canvas, place, radii, rng.uniform(0, 180), rng.uniform(0.15, 1))
    return canvas


def _showing(pose: Pose, turn: TurningLayer | None, hidden: Image) -> Array:
    x, y = np.floor(pose.pixels(SPOTS)).astype(int).clip(0, HANDLING_SIZE - 1).T
    is_bare = cv2.blur(hidden, (5, 5))[y, x] < 255 * _MOSTLY_HIDDEN
    showing = is_bare & np.repeat([pose.cosine(face) > _TOO_STEEP for face in range(6)], 9)
    return showing & ~displaced(pose, turn) if turn and abs(turn.angle) > IN_LINE else showing


def _filmed(canvas: Image, rng: Generator, width: float) -> Image:
    size = canvas.shape[:2]
    light = np.exp(paint.smooth_noise(rng, size, int(rng.integers(2, 5)), 1) * rng.uniform(0, 0.25))
    if rng.random() < 0.3:
        canvas = optics.smear(canvas, heading(rng.uniform(0, 6.3)) * width * log_uniform(rng, 0.04, 0.3))
    camera = optics.random_camera(rng)
    camera = replace(camera, blur=min(camera.blur, 1.2))
    if rng.random() < 0.75:
        return optics.photograph(canvas, camera, rng, light)
    small = (2 * round(HANDLING_SIZE * rng.uniform(0.23, 0.4)),) * 2  # a far cube, of 20 to 35 pixels
    far = cv2.resize(canvas, small, interpolation=cv2.INTER_AREA)
    far = optics.photograph(far, replace(camera, blur=camera.blur / 2, noise=camera.noise / 2), rng)
    return cv2.resize(far, size, interpolation=cv2.INTER_CUBIC)
