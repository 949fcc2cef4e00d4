"""Plane geometry of a face: its quad, and the square patch cut from it."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
CELL_CENTRES = np.array([[(column + 0.5) / 3, (row + 0.5) / 3] for row in range(3) for column in range(3)], np.float32)
BEYOND = 96  # the grey that `sample` gives for what lies outside the image
_NEXT = [1, 2, 3, 0]
_TO_CORNERS, _TO_CENTRES = (np.array([[1, 0, half], [0, 1, half], [0, 0, 1]]) for half in (0.5, -0.5))
_TOUCHING = 0.25  # face widths between the ends of two faces' shared edge
_RECEDING = 0.9  # perspective shortens an edge that runs away from the camera


def homography(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(1, -1, 2), matrix)[0]


def on_face(quad: Quad, points: Array) -> Array:
    """Pixels of points given in face widths, right and down from the quad's first corner."""
    return project(homography(UNIT_SQUARE, quad), points)


def sides(quad: Quad) -> Array:
    a, b, c, d = quad.tolist()
    return np.array([math.dist(a, b), math.dist(b, c), math.dist(c, d), math.dist(d, a)])


def area(quad: Quad) -> float:
    """Signed: negative when the corners run anticlockwise."""
    (ax, ay), (bx, by) = quad[2] - quad[0], quad[3] - quad[1]
    return float(ax * by - ay * bx) / 2


def squareness(quad: Quad) -> float:
    """The cosine of the face's tilt: 1 seen square on, 0 seen edge on."""
    across, down = _edges(quad)
    turn, skew = abs(across - 1j * down), abs(across + 1j * down)
    return (turn - skew) / max(turn + skew, 1e-9)


def overlap(a: Quad, b: Quad) -> float:
    """The share of the smaller quad that lies in the other."""
    shared, _ = cv2.intersectConvexConvex(a.astype(np.float32), b.astype(np.float32))
    return shared / max(min(area(a), area(b)), 1e-9)


def shared_sides(a: Quad, b: Quad) -> tuple[int, int] | None:
    """The side of each along which two faces of one cube meet, if they do. Side k runs from corner k to the next."""
    gaps = np.linalg.norm(a[:, None] - b, axis=2)
    ends = np.maximum(gaps[_NEXT], gaps[:, _NEXT])  # the two run along their edge in opposite directions
    mine, theirs = divmod(int(ends.argmin()), 4)
    return (mine, theirs) if ends[mine, theirs] < _TOUCHING * sides(a).max() else None


def neighbours(quad: Quad) -> list[Quad]:
    """Where the cube's other faces would be, the widest first. A face alone does not say which way it leans.

    In a parallel projection a cube's three edges, as complex numbers, have squares that add up to nothing.
    """
    across, down = _edges(quad)
    depth = np.sqrt(-(across**2) - down**2) * np.array([1, -1])
    steps = np.stack([depth.real, depth.imag], axis=1) * _RECEDING
    ends = zip(quad, quad[_NEXT], strict=True)
    found = [np.array([end, start, start + step, end + step], np.float32) for start, end in ends for step in steps]
    return sorted((face for face in found if area(face) > 0), key=area, reverse=True)


def _edges(quad: Quad) -> tuple[complex, complex]:
    """The mean of the two sides that run across, and of the two that run down."""
    a, b, c, d = (complex(*corner) for corner in quad.tolist())
    return (b - a + c - d) / 2, (d - a + c - b) / 2


def warp(image: Image, matrix: Array, size: tuple[int, int], border: int = cv2.BORDER_CONSTANT) -> Image:
    """`warpPerspective` for a matrix between pixel corners; OpenCV's own runs between pixel centres."""
    return cv2.warpPerspective(
        image, _TO_CENTRES @ matrix @ _TO_CORNERS, size, flags=cv2.INTER_LINEAR, borderMode=border
    )


def sample(image: Image, window: Array, size: int) -> Image:
    """A square picture, given the affine map from its pixel corners to the image's. Beyond that it is grey."""
    (a, b, x), (c, d, y) = window.tolist()
    matrix = np.array([[a, b, x + (a + b - 1) / 2], [c, d, y + (c + d - 1) / 2]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, matrix, (size, size), flags=flags, borderValue=(BEYOND,) * 3)


def cut(image: Image, quad: Quad, size: int, margin: float = 0.0) -> Image:
    """The face seen square on, with `margin` face widths around it. Large faces are averaged, not sampled."""
    span = size / (1 + 2 * margin)
    fine = 2 if sides(quad).max() > 1.5 * span else 1
    patch = warp(image, homography(quad, (UNIT_SQUARE + margin) * span * fine), (size * fine, size * fine))
    return patch if fine == 1 else cv2.resize(patch, (size, size), interpolation=cv2.INTER_AREA)
