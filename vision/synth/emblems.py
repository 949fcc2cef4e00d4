"""Little pictures in one ink: the makers' logos, and what is printed on stickers."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint
from vision.synth.shapes import TRAINED

SIZE = 64  # pixels across each
_MIDDLE = np.full(2, SIZE / 2)
LETTERS = "ABCDEFGHJKLMNPRSTUVWYZabdeghkmnrsuy0123456789"


def blank() -> Image:
    return np.zeros((SIZE, SIZE), np.uint8)


def cut_out(outline: Array, radius: float) -> Image:
    picture = blank()
    cv2.fillPoly(picture, [np.rint(16 * (_MIDDLE - 0.5 + radius * outline)).astype(np.int32)], 255, cv2.LINE_AA, 4)
    return picture


def words(rng: Generator) -> Image:
    picture, rows, weight = blank(), int(rng.integers(1, 3)), int(rng.integers(1, 4))
    for row in range(rows):
        word = "".join(paint.pick(rng, LETTERS) for _ in range(rng.integers(2, 7)))
        scale = min(2.7 / len(word), 1.2)
        cv2.putText(picture, word, (3, 52 - 11 * (2 - rows) - 24 * row), int(rng.integers(8)), scale, 255, weight)
    return picture


def initial(rng: Generator) -> Image:
    picture = blank()
    cv2.putText(picture, paint.pick(rng, LETTERS), (17, 46), int(rng.integers(5)), 1.4, 255, int(rng.integers(2, 7)))
    return picture


def flourish(rng: Generator) -> Image:
    points = rng.integers(8, 56, (rng.integers(6, 14), 2)).astype(np.int32)
    return cv2.polylines(blank(), [points], False, 255, int(rng.integers(1, 4)))


def zigzag(rng: Generator) -> Image:
    across = np.linspace(8, 56, rng.integers(2, 8))
    points = np.column_stack([across, rng.uniform(20, 44) + rng.uniform(0, 16) * (-1) ** np.arange(len(across))])
    return cv2.polylines(blank(), [points.astype(np.int32)], False, 255, int(rng.integers(4, 9)))


def blocks(rng: Generator) -> Image:
    picture = blank()
    for x, y in rng.integers(8, 44, (rng.integers(3, 8), 2)).tolist():
        cv2.rectangle(picture, (x, y), (x + 12, y + 12), 255, paint.pick(rng, [-1, 2, 3]))
    return picture


def brushwork(rng: Generator) -> Image:
    """Like a Chinese character or two."""
    picture, weight = blank(), int(rng.integers(2, 6))
    for _ in range(rng.integers(6, 14)):
        reach = rng.uniform(5, 18) * paint.heading(paint.pick(rng, [0, 0, 1.57, 1.57, 0.9, 2.2]) + rng.normal(0, 0.1))
        paint.stroke(picture, rng.uniform(16, 48, 2) + np.array([-reach, reach]), weight, (255,) * 3)
    return picture


def face(rng: Generator) -> Image:
    picture, eye = blank(), int(rng.integers(3, 7))
    for x in (22, 42):
        cv2.circle(picture, (x, 24), eye, 255, -1)
    return cv2.ellipse(picture, (32, 34), (17, 14), 0, 15, 165, 255, paint.pick(rng, [-1, 3, 4]))


def figure(rng: Generator) -> Image:
    return cut_out(paint.pick(rng, list(TRAINED.values()))(rng), rng.uniform(10, 22))


def stripes(rng: Generator) -> Image:
    is_inked = np.sin((np.arange(SIZE) - SIZE / 2) * rng.uniform(0.04, 0.45) + rng.uniform(-0.5, 0.5)) > 0
    return np.tile(255 * is_inked.astype(np.uint8), (SIZE, 1))


def badge(rng: Generator) -> Image:
    """Something in a frame, or left white on a solid shape."""
    outline = TRAINED[paint.pick(rng, ["disc", "disc", "disc", "oval", "square", "polygon", "blob"])](rng)
    inner = cv2.resize(
        paint.pick(rng, [words, initial, brushwork, zigzag])(rng), (44, 44), interpolation=cv2.INTER_AREA
    )
    solid, inner = cut_out(outline, 29), np.pad(inner, 10)
    if rng.random() < 0.5:
        return cv2.subtract(solid, inner)
    return cv2.add(cv2.subtract(solid, cut_out(outline, rng.uniform(22, 27))), inner)


LOGOS = (words,) * 6 + (flourish, zigzag, blocks, brushwork, badge) * 2 + (initial, badge)
PRINTS = (words, initial, initial, zigzag, blocks, brushwork, face, face, figure, figure, stripes)
