"""A cube in space, one layer perhaps turned, drawn in perspective.

Cube coordinates run from -1 to 1: x to the right, y up, z toward the viewer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.outlines import AXES, SPOTS, VERTICES
from vision.synth import paint
from vision.synth.faces import FACE_PIXELS

_EDGE_ON = 0.04  # cosine below which a face is not drawn
_SILHOUETTE = paint.rounded_square(np.full(4, 0.05)) / 2 + 0.5


def rotation(vector: Array) -> Array:
    """The right-handed turn about a vector, by its length in radians."""
    return cv2.Rodrigues(np.asarray(vector, np.float64))[0]


def facing(face: int) -> Array:
    """The rotation that turns a face to the camera, upright."""
    return AXES[face] * np.array([[1], [-1], [1]])


def in_perspective(seen: Array, width: float | Array, distance: float | Array) -> Array:
    """Pixels from the cube's middle, of points in the camera's directions."""
    return seen[..., :2] * (1, -1) * (width / 2 * (distance - 1) / (distance - seen[..., 2:]))


@dataclass(frozen=True)
class Pose:
    rotation: Array
    centre: Array  # pixels
    width: float  # pixels across a face seen square on
    distance: float = 12.0  # from the camera, in half cube widths

    def pixels(self, points: Array) -> Array:
        return self.centre + in_perspective(points @ self.rotation.T, self.width, self.distance)

    def camera(self) -> Array:
        """The camera's place in cube coordinates."""
        return self.rotation[2] * self.distance

    def quad(self, face: int) -> Quad:
        return self.pixels(_plane(face, quads.UNIT_SQUARE * 2 - 1, 1.0))

    def cosine(self, face: int) -> float:
        """Of the angle between a face's normal and the way from it to the camera."""
        sight = self.camera() - AXES[face, 2]
        return float(sight @ AXES[face, 2] / np.linalg.norm(sight))


@dataclass(frozen=True)
class TurningLayer:
    """A layer, -1, 0 or 1 along an axis, turned right-handedly by an angle in radians."""

    axis: int
    layer: int
    angle: float


def draw_cube(
    canvas: Image,
    pose: Pose,
    picture: Callable[[int], Image],
    plastic: Array,
    lamp: Array,
    turn: TurningLayer | None = None,
) -> None:
    """`picture` gives a face's flat picture. `lamp` points to the light; its length is the depth of the shade."""
    slabs = [(np.full(3, -1.0), np.full(3, 1.0), pose)] if turn is None else _slabs(pose, turn)
    for low, high, seen in slabs:
        box = np.array([low, high])
        paint.fill(canvas, _hull(low, high, seen), plastic)
        for face in range(6):
            spans = box @ AXES[face].T
            if spans[:, 2].max() == 1 and seen.cosine(face) > _EDGE_ON:
                normal = seen.rotation @ AXES[face, 2]
                shade = 1 + float(normal @ lamp) - float(np.linalg.norm(lamp))
                extent = spans[:, :2].min(0) + quads.UNIT_SQUARE * np.ptp(spans[:, :2], axis=0)
                _draw_side(canvas, picture(face), (extent + 1) / 2, seen.pixels(_plane(face, extent, 1.0)), shade)


def displaced(pose: Pose, turn: TurningLayer) -> Array:
    """Which spots a turning layer has carried off, or hides."""
    slabs, layers = _slabs(pose, turn), np.rint(1.4 * SPOTS[:, turn.axis])
    moving = next(k for k, (*_, seen) in enumerate(slabs) if seen is not pose)
    further = [round(0.75 * (low + high)[turn.axis]) for low, high, _ in slabs[:moving]]
    hull = _hull(*slabs[moving])
    is_under = [cv2.pointPolygonTest(hull, point, False) > 0 for point in pose.pixels(SPOTS).tolist()]
    return (layers == turn.layer) | (np.isin(layers, further) & is_under)


def _hull(low: Array, high: Array, pose: Pose) -> Array:
    return cv2.convexHull(pose.pixels(np.where(VERTICES < 0, low, high) * 0.97).astype(np.float32))[:, 0]


def _slabs(pose: Pose, turn: TurningLayer) -> list[tuple[Array, Array, Pose]]:
    """The three layers as boxes, the furthest first."""
    axis = np.eye(3)[turn.axis]
    turned = Pose(pose.rotation @ rotation(axis * turn.angle), pose.centre, pose.width, pose.distance)
    cuts = (-1.0, -1 / 3, 1 / 3, 1.0)
    layers = sorted((-1, 0, 1), key=lambda layer: -abs(layer * 2 / 3 - pose.camera()[turn.axis]))
    return [
        (np.where(axis, cuts[k + 1], -1.0), np.where(axis, cuts[k + 2], 1.0), turned if k == turn.layer else pose)
        for k in layers
    ]


def _plane(face: int, points: Array, depth: float) -> Array:
    return points @ AXES[face, :2] + depth * AXES[face, 2]


def _draw_side(canvas: Image, picture: Image, part: Quad, quad: Quad, shade: float) -> None:
    low = np.maximum(np.floor(quad.min(0)).astype(int) - 1, 0)
    high = np.minimum(np.ceil(quad.max(0)).astype(int) + 1, canvas.shape[1::-1])
    width, height = (high - low).tolist()
    if min(width, height) <= 0:
        return
    if quads.sides(quad).max() < 0.6 * FACE_PIXELS:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    picture = cv2.transform(picture, np.diag([max(shade, 0.2)] * 3 + [1.0]))
    matrix = quads.homography(part * len(picture), quad - low)
    side = quads.warp(picture, matrix, (width, height), cv2.BORDER_REPLICATE)
    mask = np.zeros((height, width), np.uint8)
    paint.fill(mask, quads.on_face(quad - low, _SILHOUETTE), (255, 255, 255))
    alpha = mask.astype(np.float32) / 255
    area = canvas[low[1] : high[1], low[0] : high[0]]
    area[:] = cv2.blendLinear(side, area, alpha, 1 - alpha)
