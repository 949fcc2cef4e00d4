"""Rendering a plan: the cube in two hands, in a room, under a lamp."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.cube.facelets import COLOURS, NORMALS, PLACES, on_face, right_of
from companion.film.planner import plan
from companion.film.script import Beat, Light, Script
from vision.arrays import Array, Image
from vision.synth import hands, optics, palettes, rooms
from vision.synth.faces import face_picture, random_make
from vision.synth.markers import Design, Marker, Symbol
from vision.synth.paint import heading
from vision.synth.shapes import UNTRAINED
from vision.synth.solid import Pose, TurningLayer, draw_cube, rotation
from vision.synth.stickers import dot, random_sticker, seeded_form

_LAMP = np.array([-0.08, 0.12, 0.3])
_GAINS = {"day": (1.05, 1.05, 1.05), "warm": (0.68, 0.9, 1.1), "cool": (1.1, 0.98, 0.82), "dim": (0.42, 0.46, 0.5)}
# By seat: how X's view differs from the camera's, in radians about its axes, and X's place across the picture.
_SEATS = {
    "facing": ((0.75, 2.75, 0), 0.33),
    "side": ((0.3, 1.45, 0), 0.4),
    "overhead": ((-0.8, 0, 1.4), 0.4),
    "shoulder": ((0.1, 0.5, 0), 0.42),
}
_DOTS = ((25, 25, 25), (160, 50, 120), (190, 120, 245), (128, 128, 128), (30, 60, 105))  # BGR


class Shot(NamedTuple):
    """A frame and its truth. In a mirrored film, only the image is mirrored."""

    image: Image
    seconds: float
    beat: Beat
    pose: Pose
    turn: TurningLayer | None


def film(script: Script) -> Iterator[Image]:
    return (shot.image for shot in shots(script))


def shots(script: Script) -> Iterator[Shot]:
    story, stage = plan(script), _Stage(script)
    beats = iter(story.beats)
    beat = next(beats)
    for seconds in np.arange(0, story.seconds - 1e-6, 1 / script.rate).tolist():
        while seconds >= beat.start + beat.seconds:
            stage.finish(beat)
            beat = next(beats)
        shot = stage.frame(beat, seconds, _gains(script.light, seconds, story.seconds))
        yield shot._replace(image=cv2.flip(shot.image, 1)) if script.mirrored else shot


def _gains(light: Light, seconds: float, length: float) -> Array:
    if light == "swinging":
        return np.full(3, 1 + 0.4 * np.sin(seconds * 0.9))
    if light == "switched":
        return np.array(_GAINS["warm"]) * 1.1 if seconds > length / 2 else np.array(_GAINS["cool"]) * 0.6
    return np.array(_GAINS[light]) * (1 + 0.1 * np.sin(seconds * 0.3))


def _kinds(script: Script, dots: Array) -> Sequence[Design]:
    """X's and O's. `dots` has their colours in random order."""
    match script.markers:
        case "printed" | "pen" as style:
            return [Symbol(style, letter) for letter in "XO"]
        case "dot":
            return [dot(_DOTS[index]) for index in dots[:2]]
        case "drawer":
            rng = np.random.default_rng([script.seed, 1])
            shapes = rng.choice(list(UNTRAINED), 2, replace=False).tolist()
            return [random_sticker(rng, seeded_form(int(rng.integers(2**31)), [shape])) for shape in shapes]
        case stickers:
            return stickers


class _Stage:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._rng = rng = np.random.default_rng(script.seed)
        self._make, self._skin = random_make(rng, script.body), palettes.skin(rng)
        self._kinds = dict(zip("XO", _kinds(script, rng.permutation(len(_DOTS))), strict=True))
        self._room = cv2.GaussianBlur(rooms.room(rng, script.size), (0, 0), 2.0)
        self._size = np.array(script.size, float)
        self._from = self._to = self._placing(Beat(0, 0, "", ""), np.eye(3))
        self._aimed_at: Beat | None = None
        self._picture = lru_cache(32)(self._draw_face)

    def finish(self, beat: Beat) -> None:
        self._aim(beat)
        if beat.twist and beat.twist.middle:  # the cube's own axes go round with its centres
            turned = rotation(np.array(NORMALS[beat.twist.face]) * np.pi / 2 * (-1 if beat.twist.clockwise else 1))
            self._to = Pose(self._to.rotation @ turned, self._to.centre, self._to.width)
        self._from = self._to

    def frame(self, beat: Beat, seconds: float, gains: Array) -> Shot:
        self._aim(beat)
        share = (seconds - beat.start) / beat.seconds
        eased = share * share * (3 - 2 * share)
        pose = self._pose(eased if beat.moving else 1.0, seconds)
        canvas = self._room.copy()
        palms, fingers = self._hands(beat, pose)
        hands.draw_limbs(canvas, palms, self._skin * 0.9)
        draw_cube(canvas, pose, lambda face: self._face(beat, face), self._make.plastic, _LAMP, _turn(beat, eased))
        hands.draw_limbs(canvas, fingers, self._skin)
        if beat.moving:
            canvas = optics.smear(canvas, heading(beat.start) * pose.width * 0.25 * share * (1 - share))
        image = optics.photograph(canvas, optics.Camera(gains, blur=0.7), self._rng)
        return Shot(image, seconds, beat, pose, _turn(beat, eased))

    def _aim(self, beat: Beat) -> None:
        if beat.moving and beat is not self._aimed_at:
            self._aimed_at, self._to = beat, self._placing(beat, self._from.rotation)

    def _placing(self, beat: Beat, turned: Array) -> Pose:
        rng, hold, seat = self._rng, beat.hold, self._script.seat
        width = self._size.min() * rng.uniform(0.27, 0.42)
        if hold is None:
            return Pose(turned, self._size * (0.5, 1) + (0, 2 * width), width)
        square_on = np.array([NORMALS[right_of(*hold)], NORMALS[hold[1]], NORMALS[hold[0]]], float)
        tilt = rotation(rng.normal(0, (0.2, 0.2, 0.14)).clip(-0.42, 0.42))
        place = rng.uniform(0.42, 0.56, 2)
        if seat and beat.viewer:
            (view, across), side = _SEATS[seat], 1 if beat.viewer == "X" else -1
            tilt, width = rotation(np.array(view) * (1, side, side)) @ tilt, 0.6 * width
            place[0] += side * (across - 0.5)
        return Pose(tilt @ square_on, self._size * place, width)

    def _pose(self, share: float, seconds: float) -> Pose:
        start, end = self._from, self._to
        way = cv2.Rodrigues(end.rotation @ start.rotation.T)[0].ravel()
        sway = np.sin(seconds * np.array([1.3, 1.7, 0.9]))
        turned = rotation(0.04 * sway) @ rotation(way * share) @ start.rotation
        width = start.width + share * (end.width - start.width)
        return Pose(turned, start.centre + share * (end.centre - start.centre) + 0.05 * width * sway[:2], width, 9.0)

    def _hands(self, beat: Beat, pose: Pose) -> tuple[list[hands.Limb], list[hands.Limb]]:
        def limb(points: list[tuple[float, float]], side: int, width: float) -> hands.Limb:
            return hands.Limb(pose.centre + np.array(points) * (side, 1) * pose.width, width * pose.width)

        grip = 0.3 if beat.twist else 0.56  # thumbs come in over the cells to twist
        palms = [limb([(0.55, 0.35), (1.2, 3.0)], side, 0.75) for side in (-1, 1)]
        fingers = [
            limb([(grip + 0.1 * k, 0.12 * side + 0.26 * k), (0.88, 0.2 + 0.26 * k), (0.85, 0.7)], side, 0.24)
            for side in (-1, 1)
            for k in (0, 1)
        ]
        if beat.touch is not None and pose.cosine(beat.touch // 9) > 0:
            piece, normal = PLACES[beat.touch]
            tip = pose.pixels((2 * np.array([piece]) + normal) / 3)[0]
            fingers.append(hands.Limb(np.array([tip, tip + np.array([0.7, 1.2]) * pose.width]), 0.28 * pose.width))
        return palms, fingers

    def _face(self, beat: Beat, face: int) -> Image:
        return self._picture(str(on_face(beat.colours, COLOURS[face])), str(on_face(beat.marks, COLOURS[face])))

    def _draw_face(self, colours: str, marks: str) -> Image:
        names, script = [COLOURS.index(colour) for colour in colours], self._script
        markers = [
            None if mark == "." else Marker(self._kinds[mark], 64 * script.seed + 9 * name + cell, script.slop)
            for cell, (name, mark) in enumerate(zip(names, marks, strict=True))
        ]
        return face_picture(self._make, np.reshape(names, (3, 3)), markers)


def _turn(beat: Beat, share: float) -> TurningLayer | None:
    if beat.twist is None:
        return None
    normal = NORMALS[beat.twist.face]
    sign = sum(normal)
    angle = -sign * share * np.pi / 2 * (1 if beat.twist.clockwise else -1)
    return TurningLayer(normal.index(sign), 0 if beat.twist.middle else sign, angle)
