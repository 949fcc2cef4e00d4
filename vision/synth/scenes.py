"""Random labelled stills: the networks' only training data."""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.encoding import IN_LINE, MARK_PRIOR, MARKS
from vision.outlines import AXES
from vision.synth import hands, optics, paint, rooms
from vision.synth.faces import Make, face_picture, random_make
from vision.synth.finishes import random_finish
from vision.synth.logos import Logo
from vision.synth.markers import NEAT, SLAPDASH, Design, Marker, Symbol
from vision.synth.paint import heading, log_uniform
from vision.synth.palettes import any_colour, skin
from vision.synth.shapes import HOLLOW, TRAINED
from vision.synth.solid import Pose, TurningLayer, draw_cube, facing, rotation
from vision.synth.stickers import Sticker, random_sticker, seeded_form

SCENE_SIZE = 176
_SYMBOLS = [Symbol(style, letter) for style in ("printed", "pen") for letter in "XO"]
_STICKERS, _LOGOS = 4000, 2000  # forms that come up again and again, so that the reader can learn to know one again
NO_FORM, PLAIN_CENTRE = -1, len(_SYMBOLS) + _STICKERS + _LOGOS
FORMS = PLAIN_CENTRE + 1
_ALL_LOGOS = 0.5  # the share of cubes with one on every face, as a sticker over a logo is the hardest to tell
_HOLLOW, _SLAPDASH = 0.15, 0.35  # the shares of kinds with a bare middle, and of faces whose markers are off theirs
_FAINTEST = 28  # grey levels by which a sticker must stand out for anyone to see it
_A_RIM = 0.14  # cells, on both sides together
_READABLE_COSINE = 0.4  # 66 degrees
_PROBES = np.concatenate([[[0, 0]], *(heading(np.arange(6) + r) * r / 3 for r in (0.15, 0.27))])  # about a cell centre


@dataclass
class LabelledFace:
    quad: Quad
    colours: Array  # palette indices
    marks: Array  # indices into MARKS
    forms: Array  # the number of what each cell bears, or NO_FORM
    covered: Array  # the share of each cell's middle that is hidden
    clear: bool  # False when it is so steep or hidden that finding it is neither right nor wrong
    logo: bool


@dataclass
class Scene:
    image: Image  # with the label channel
    faces: list[LabelledFace] = field(default_factory=list)
    decoys: list[Quad] = field(default_factory=list)  # grids that are not faces


def random_scene(rng: Generator) -> Scene:
    size = (SCENE_SIZE, SCENE_SIZE)
    scene = Scene(rooms.room(rng, size))
    width = log_uniform(rng, 40, 140)
    has_cube = rng.random() < 0.88
    if rng.random() < (0.2 if has_cube else 0.85):
        decoy = rooms.draw_grid(scene.image, rng, rng.uniform(0.1, 0.9, 2) * size, log_uniform(rng, 9, 36))
        if not has_cube:
            scene.decoys.append(decoy)
            _reach_across(scene.image, rng, decoy)
    if has_cube:
        _add_cube(scene, rng, width)
    light = np.exp(
        paint.smooth_noise(rng, size, int(rng.integers(2, 5))) * rng.uniform(0, 0.22)
        + paint.smooth_noise(rng, size, 2, 3) * rng.uniform(0, 0.05)
    )
    if rng.random() < 0.12:
        light *= 1 - rng.uniform(0.15, 0.5) * np.clip(paint.smooth_noise(rng, size, 3) * 6, 0, 1)
    picture = optics.photograph(scene.image, optics.random_camera(rng), rng, light)
    if rng.random() < 0.12:
        picture = optics.smear(picture, heading(rng.uniform(0, 6.3)) * width * rng.uniform(0.02, 0.1))
    scene.image[..., :3] = optics.spoiled(picture, rng)
    return scene


def _reach_across(canvas: Image, rng: Generator, decoy: Quad) -> None:
    """Arms beside a part of a grid, which hide some of the cells that give it away."""
    width, tone = quads.sides(decoy).mean(), skin(rng)
    for _ in range(paint.pick(rng, [0, 0, 1, 1, 2])):
        side = rng.uniform(0, 2 * np.pi)
        elbow = decoy.mean(0) + heading(side) * width * rng.uniform(0.8, 1.4)
        along = heading(side + np.pi / 2 + rng.normal(0, 0.35)) * 3 * width
        hands.draw_limbs(canvas, [hands.Limb(elbow + np.array([-along, along]), width * rng.uniform(0.4, 1))], tone)


def _random_pose(rng: Generator, width: float) -> Pose:
    tilt = abs(rng.normal(0, 0.16)) if rng.random() < 0.55 else rng.uniform(0.2, 0.96)
    roll = rng.normal(0, 0.1) if rng.random() < 0.45 else rng.uniform(0, 2 * np.pi)
    turned = rotation(np.array([0, 0, roll])) @ rotation(np.append(heading(rng.uniform(0, 6.3)) * tilt, 0))
    room = max(SCENE_SIZE - width * 1.05, 20) / 2
    centre = SCENE_SIZE / 2 + rng.uniform(-room, room, 2)
    return Pose(turned @ facing(int(rng.integers(6))), centre, width, log_uniform(rng, 4.5, 25))


def _random_turn(rng: Generator) -> TurningLayer | None:
    kind = rng.random()
    if kind < 0.68:
        return None
    angle = rng.uniform(0.01, IN_LINE) if kind < 0.92 else rng.uniform(0.36, 0.8)
    return TurningLayer(int(rng.integers(3)), int(rng.integers(-1, 2)), angle * rng.choice([-1, 1]))


def random_colours(rng: Generator, order: int) -> Array:
    """Solved, a few twists from solved, or scrambled. White centres, which carry the logo, come up more often."""
    mixed = rng.random((6, order, order)) < paint.pick(rng, [0, 0.3, 1, 1, 1, 1])
    colours = np.where(mixed, rng.integers(6, size=mixed.shape), rng.permutation(6)[:, None, None])
    colours[rng.random(6) < 0.2, order // 2, order // 2] = 0
    return colours


def random_markers(rng: Generator, cells: int) -> list[Marker | None]:
    """The centre has one as often whatever the rest have, or the reader would judge a logo by the cells around it."""
    densities = np.where(np.arange(cells) == cells // 2, 1, paint.pick(rng, [0, 0.5, 1, 1.5, 2])) * (1 - MARK_PRIOR[0])
    symbols: list[Design] = [*_SYMBOLS[2:]] if rng.random() < 0.45 else [*_SYMBOLS[:2]]
    seeds = rng.integers(_STICKERS, size=2).tolist()
    forms = [seeded_form(seed, HOLLOW if seed < _HOLLOW * _STICKERS else TRAINED) for seed in seeds]
    stickers: list[Design] = [random_sticker(rng, form) for form in forms]
    kinds = paint.pick(rng, [symbols] * 5 + [stickers] * 3 + [[*symbols, stickers[0]]])
    slop = SLAPDASH if rng.random() < _SLAPDASH else NEAT
    return [
        Marker(paint.pick(rng, kinds), int(rng.integers(2**31)), slop) if rng.random() < density else None
        for density in densities
    ]


def _random_logos(rng: Generator, make: Make, colours: Array) -> list[Logo | None]:
    """By face, what its centre bears. It may make those white."""
    centres = colours[:, len(colours[0]) // 2, len(colours[0]) // 2]
    seeds = np.where(rng.random(6) < 0.3, rng.integers(_LOGOS, size=6), rng.integers(2**31, size=6)).tolist()
    logos: list[Logo | None] = [Logo(seed, is_brand=seed % 2 == 1) for seed in seeds]
    if rng.random() < _ALL_LOGOS:
        centres[:] = 0
        return logos
    return [
        logo if make.logo is not None and centre == 0 else None for logo, centre in zip(logos, centres, strict=True)
    ]


def _add_cube(scene: Scene, rng: Generator, width: float) -> None:
    order = 3 if rng.random() < 0.9 else paint.pick(rng, [2, 2, 4, 4, 4, 4, 5, 5, 6, 7])
    make, pose = random_make(rng), _random_pose(rng, width if order < 4 else max(width, 70))
    turn = _random_turn(rng) if order == 3 else None
    colours = random_colours(rng, order)
    logos, finish = _random_logos(rng, make, colours), random_finish(rng)
    markers: dict[int, list[Marker | None]] = {}

    @cache
    def picture(face: int) -> Image:
        cells = zip(random_markers(rng, order**2), make.palette[colours[face].ravel()], strict=True)
        markers[face] = [marker if marker and _can_be_seen(marker, under, make) else None for marker, under in cells]
        stuck = markers[face] if order == 3 else [None] * order**2
        return face_picture(replace(make, logo=logos[face], finish=finish), colours[face], stuck, rng)

    tone = skin(rng) if rng.random() < 0.9 else any_colour(rng)
    palms, fingers = random_grip(rng, pose) if rng.random() < 0.6 else ([], [])
    hands.draw_limbs(scene.image, palms, tone * 0.9, rng.uniform(0.1, 0.5))
    if rng.random() < 0.4:
        block = hands.silhouette(scene.image.shape, [hands.Limb(np.array([pose.centre] * 2), pose.width * 1.2)])
        hands.cast_shadow(scene.image, block, rng.normal(0, 0.12 * width, 2), rng.uniform(0.3, 0.8))
    lamp = np.append(rng.normal(0, 0.5, 2), 1) * rng.uniform(0.05, 0.4)
    draw_cube(scene.image, pose, picture, make.plastic, lamp, turn)
    for _ in range(paint.pick(rng, [0, 0, 0, 0, 1, 1, 2])):
        place, radii = pose.centre + rng.normal(0, 0.3 * width, 2), width * np.exp(rng.uniform(-3.6, -1.1, 2))
        optics.add_glare(scene.image, place, radii, rng.uniform(0, 180), rng.uniform(0.15, 1))
    hidden = hands.silhouette(scene.image.shape, fingers)
    if fingers:
        hands.cast_shadow(scene.image, hidden, rng.normal(0, 0.03 * width, 2), rng.uniform(0, 0.5))
        hands.draw_limbs(scene.image, fingers, tone, rng.uniform(0.05, 0.5))
    for face in (face for face in markers if pose.cosine(face) > 0.2):
        quad = pose.quad(face)
        along_turn = turn is not None and AXES[face, 2, turn.axis] == 0
        if order != 3:
            corner = rng.integers(max(order - 2, 1), size=2)
            scene.decoys.append(quads.on_face(quad, (quads.UNIT_SQUARE * 3 + corner) / max(order, rng.uniform(2, 4))))
        elif turn is not None and along_turn and abs(turn.angle) > IN_LINE:
            scene.decoys.append(quad)
        else:
            if turn is not None and AXES[face, 2, turn.axis] * turn.layer == 1:
                spun = pose.rotation @ rotation(np.eye(3)[turn.axis] * turn.angle)
                quad = Pose(spun, pose.centre, pose.width, pose.distance).quad(face)
            covered = _covered(quad, hidden)
            behind = turn is not None and abs(turn.angle) > IN_LINE and AXES[face, 2, turn.axis] * turn.layer != 1
            clear = pose.cosine(face) > _READABLE_COSINE and covered.sum() < 4.5 and not behind
            marks, forms = _labels(markers[face], logos[face])
            has_logo = logos[face] is not None
            scene.faces.append(LabelledFace(quad, colours[face].ravel(), marks, forms, covered, clear, has_logo))


def _can_be_seen(marker: Marker, under: Array, make: Make) -> bool:
    """A plain square as large as the tile could be told from one only by how the two are drawn."""
    if not isinstance(sticker := marker.design, Sticker):
        return True
    is_a_tile = sticker.form.shape == "square" and not sticker.form.has_print and sticker.form.size > make.tile - _A_RIM
    return sticker.contrast(under) >= _FAINTEST and not is_a_tile


def _labels(markers: list[Marker | None], logo: Logo | None) -> tuple[Array, Array]:
    """Each cell's mark and form."""
    marks, forms = np.zeros(len(markers), int), np.full(len(markers), NO_FORM)
    if logo is not None and logo.seed < _LOGOS:
        forms[len(markers) // 2] = len(_SYMBOLS) + _STICKERS + logo.seed
    for cell, kind in enumerate(marker and marker.design for marker in markers):
        if isinstance(kind, Symbol):
            marks[cell], forms[cell] = MARKS.index(kind.letter), _SYMBOLS.index(kind)
        elif isinstance(kind, Sticker):
            marks[cell], forms[cell] = MARKS.index("*"), len(_SYMBOLS) + kind.form.seed
    return marks, forms


def random_grip(rng: Generator, pose: Pose) -> tuple[list[hands.Limb], list[hands.Limb]]:
    palms, fingers = [], []
    side = rng.uniform(0, 2 * np.pi)
    for hand in range(rng.integers(1, 3)):
        angle = side + hand * rng.uniform(2, 4.2)
        wrist = pose.centre + heading(angle) * pose.width * 0.6
        arm = np.array([wrist, wrist + heading(angle + rng.normal(0, 0.8)) * pose.width * 3])
        palms.append(hands.Limb(arm, pose.width * rng.uniform(0.6, 1.1)))
        for _ in range(rng.integers(1, 4)):
            reach = rng.uniform(0.42, 0.75) if rng.random() < 0.75 else rng.uniform(0, 0.45)
            tip = pose.centre + heading(angle + rng.normal(0, 0.45)) * pose.width * reach
            fingers.append(hands.finger(rng, tip, angle + rng.normal(0, 0.4), pose.width))
    return palms, fingers


def _covered(quad: Quad, hidden: Image) -> Array:
    x, y = np.floor(quads.on_face(quad, quads.CELL_CENTRES[:, None] + _PROBES)).astype(int).T
    outside = (x < 0) | (y < 0) | (x >= SCENE_SIZE) | (y >= SCENE_SIZE)
    under = hidden[y.clip(0, SCENE_SIZE - 1), x.clip(0, SCENE_SIZE - 1)] > 127
    return (outside | under).reshape(9, -1).mean(1)
