"""The camera's picture as the page shows it: small, with the faces outlined and the referee's pointers."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image
from vision.drawing import jpeg
from vision.readings import FaceReading

Point = tuple[float, float]

_LONG_SIDE = 800  # pixels
_REACH = 0.78  # of the way to an arrow's head, so that the new marker under it stays in view
_SMALLEST_LABEL = 13  # pixels of radius
_OUTLINE, _POINTER, _CASING = (169, 240, 116), (255, 255, 255), (20, 20, 20)  # BGR


@dataclass(frozen=True)
class Pointers:
    """In the pixels of the frame: arrows as tail and head, the middles of cells to ring, and letters with theirs."""

    arrows: Sequence[tuple[Point, Point]] = ()
    rings: Sequence[Point] = ()
    labels: Sequence[tuple[str, Point]] = ()


def preview(image: Image, faces: Sequence[FaceReading], pointers: Pointers) -> bytes:
    scale = min(_LONG_SIDE / max(image.shape[:2]), 1)
    picture = cv2.resize(image, [max(round(side * scale), 1) for side in image.shape[1::-1]])

    def at(point: Point) -> tuple[int, int]:
        return round(point[0] * scale), round(point[1] * scale)

    outlines = [np.rint(face.quad * scale).astype(np.int32) for face in faces]
    cell = max((cv2.arcLength(outline, True) / 12 for outline in outlines), default=40)
    cv2.polylines(picture, outlines, True, _OUTLINE, 3, cv2.LINE_AA)
    # White in a dark casing shows on all six colours.
    for colour, weight in ((_CASING, round(cell / 5) + 2), (_POINTER, round(cell / 10) + 1)):
        for tail, head in pointers.arrows:
            tip = tail[0] + _REACH * (head[0] - tail[0]), tail[1] + _REACH * (head[1] - tail[1])
            cv2.arrowedLine(picture, at(tail), at(tip), colour, weight, cv2.LINE_AA, tipLength=0.25)
        for middle in pointers.rings:
            cv2.circle(picture, at(middle), round(cell * 0.55), colour, weight, cv2.LINE_AA)
    for letter, middle in pointers.labels:
        _label(picture, letter, at(middle), max(round(cell * 0.3), _SMALLEST_LABEL))
    return jpeg(picture, 75)


def _label(picture: Image, letter: str, middle: tuple[int, int], radius: int) -> None:
    font, scale, weight = cv2.FONT_HERSHEY_DUPLEX, radius / 20, max(radius // 8, 1)
    (width, height), _ = cv2.getTextSize(letter, font, scale, weight)
    cv2.circle(picture, middle, radius + 2, _POINTER, -1, cv2.LINE_AA)
    cv2.circle(picture, middle, radius, _CASING, -1, cv2.LINE_AA)
    corner = middle[0] - width // 2, middle[1] + height // 2
    cv2.putText(picture, letter, corner, font, scale, _POINTER, weight, cv2.LINE_AA)
