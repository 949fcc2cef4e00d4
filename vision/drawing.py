"""Drawing readings on a picture, and cutting the cube out of one."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array, Image, Quad
from vision.readings import FaceReading

_OUTLINE = (255, 0, 255)
_CROP_SIZE = 240
_MARGIN = 1.15  # of the faces' own size: enough to show the fingertips and a layer that is out of line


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


def face_crop(image: Image, quad: Quad) -> Image:
    """The face alone, seen square on. Nothing outside its corners is kept, so it shows no one's face or room."""
    return quads.cut(image, np.asarray(quad, np.float32), _CROP_SIZE)


def cube_crop(image: Image, corners: Array) -> Image:
    """The cube as it was seen. All but a narrow margin around its faces' corners is black, so no room is shown."""
    middle = (corners.min(0) + corners.max(0)) / 2
    scale = _CROP_SIZE / (_MARGIN * max(float(np.ptp(corners, axis=0).max()), 1))
    crop = cv2.warpAffine(image, np.c_[scale * np.eye(2), _CROP_SIZE / 2 - scale * middle], (_CROP_SIZE, _CROP_SIZE))
    outline = np.rint((corners - middle) * scale * _MARGIN + _CROP_SIZE / 2).astype(np.int32)
    mask = cv2.fillConvexPoly(np.zeros(crop.shape[:2], np.uint8), cv2.convexHull(outline), (255,))
    return cv2.copyTo(crop, mask)


def jpeg(image: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
