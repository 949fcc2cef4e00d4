"""Drawing readings on a picture, and cutting the cube or a sticker out of one."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.readings import FaceReading

_OUTLINE = (255, 0, 255)
_CROP_SIZE = 240
_MARGIN = 1.15  # of the faces' own size: enough to show the fingertips and a layer that is out of line
_STICKER_SIZE, _PAPER_WHITE = 48, 235
_LEAST_STICKER, _MOST_STICKER = 0.03, 0.97  # shares of the largest disc in a cell
_LEAST_REACH = 0.27  # cells from the middle of a sticker's picture to its edge, so that a small one stays small


def annotated(image: Image, faces: Sequence[FaceReading]) -> Image:
    """A copy with each face outlined, a dot on its first corner, and each cell's colour and marker."""
    picture = image.copy()
    for face in faces:
        cell = float(quads.sides(face.quad).mean()) / 3
        weight = max(round(cell / 30), 1)
        corners = np.rint(face.quad).astype(np.int32)
        cv2.polylines(picture, [corners], True, _OUTLINE, weight + 1, cv2.LINE_AA)
        cv2.circle(picture, corners[0].tolist(), 4 * weight, _OUTLINE, -1, cv2.LINE_AA)
        places = quads.on_face(face.quad, quads.CELL_CENTRES)
        for place, colour, mark in zip(places, face.colour_text(), face.mark_text(), strict=True):
            text = colour + ("" if mark == "." else f":{mark}")
            (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, cell / 110, weight)
            x, y = round(place[0] - width / 2), round(place[1] + 0.42 * cell)
            cv2.rectangle(picture, (x - 2, y - height - 1), (x + width + 2, y + 3), (0, 0, 0), -1)
            cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, cell / 110, (255,) * 3, weight, cv2.LINE_AA)
    return picture


def cube_crop(image: Image, corners: Array, width: float = 1) -> Image:
    """The cube as it was seen. All but a narrow margin around its faces' corners is black, so no room is shown.

    The square is scaled for a cube of at least that `width`, in pixels.
    """
    middle = (corners.min(0) + corners.max(0)) / 2
    scale = _CROP_SIZE / (_MARGIN * max(float(np.ptp(corners, axis=0).max()), width))
    crop = cv2.warpAffine(image, np.c_[scale * np.eye(2), _CROP_SIZE / 2 - scale * middle], (_CROP_SIZE, _CROP_SIZE))
    outline = np.rint((corners - middle) * scale * _MARGIN + _CROP_SIZE / 2).astype(np.int32)
    mask = cv2.fillConvexPoly(np.zeros(crop.shape[:2], np.uint8), cv2.convexHull(outline), (255,))
    return cv2.copyTo(crop, mask)


def sticker_crop(image: Image, cell: Quad, colour: Array, white: Array) -> Image | None:
    """The sticker on a cell of that colour, with all else transparent, as it would look under a white lamp."""
    patch = quads.cut(image, np.asarray(cell, np.float32), _STICKER_SIZE) / np.float32(255)
    away = np.linalg.norm(patch - colour, axis=2)
    middle = _STICKER_SIZE // 2
    within = cv2.circle(np.zeros(away.shape, np.uint8), (middle, middle), middle - 2, (1,), -1)
    # The seams around a cell are as unlike it as a sticker is, but thinner.
    level = np.percentile(away[middle // 2 : -middle // 2, middle // 2 : -middle // 2], 90) / 2
    unlike = cv2.morphologyEx(within * (away > level), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines = cv2.findContours(unlike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outline = max(outlines, key=lambda each: cv2.pointPolygonTest(each, (middle, middle), True), default=None)
    if outline is None or not _LEAST_STICKER < cv2.contourArea(outline) / within.sum() < _MOST_STICKER:
        return None
    alpha = cv2.blur(cv2.fillPoly(np.zeros_like(within), [outline], (255,)), (3, 3))
    picture = np.dstack([(patch / white * _PAPER_WHITE).clip(0, 255).astype(np.uint8), alpha])
    (x, y), radius = cv2.minEnclosingCircle(outline)
    scale = middle / max(radius + 2, _LEAST_REACH * _STICKER_SIZE)
    return cv2.warpAffine(picture, np.c_[scale * np.eye(2), middle - scale * np.array([x, y])], alpha.shape)


def webp(image: Image) -> bytes:
    return cv2.imencode(".webp", image, [cv2.IMWRITE_WEBP_QUALITY, 80])[1].tobytes()


def jpeg(image: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
