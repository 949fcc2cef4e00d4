"""Hands as shaded capsules: palms behind the cube, fingers in front."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint
from vision.synth.paint import heading


@dataclass(frozen=True)
class Limb:
    joints: Array  # pixels, from the tip to the root
    width: float
    nail: bool = False


def finger(rng: Generator, tip: Array, angle: float, cube_width: float) -> Limb:
    """A finger that leads away from its tip in the direction of `angle`."""
    knuckle = tip + heading(angle) * cube_width * rng.uniform(0.3, 0.5)
    root = knuckle + heading(angle + rng.normal(0, 0.4)) * cube_width * rng.uniform(0.4, 0.9)
    return Limb(np.array([tip, knuckle, root]), cube_width * rng.uniform(0.2, 0.36), nail=rng.random() < 0.4)


def draw_limbs(canvas: Image, limbs: list[Limb], skin: Array, relief: float = 0.3) -> None:
    """`relief` is how much darker a limb's edge is than its ridge."""
    for limb in limbs:
        for step, share in enumerate((1.0, 0.88, 0.72, 0.52, 0.28)):
            paint.stroke(canvas, limb.joints, limb.width * share, skin * (1 - relief * (1 - step / 4) ** 2))
        if limb.nail:
            tip, knuckle = limb.joints[:2]
            paint.stroke(canvas, np.array([tip, tip + 0.2 * (knuckle - tip)]), limb.width * 0.55, skin * 0.75 + 62)


def silhouette(shape: tuple[int, ...], limbs: list[Limb]) -> Image:
    mask = np.zeros(shape[:2], np.uint8)
    for limb in limbs:
        paint.stroke(mask, limb.joints, limb.width, (255, 255, 255))
    return mask


def cast_shadow(canvas: Image, mask: Image, offset: Array, depth: float) -> None:
    """Darkens the canvas under a blurred, shifted silhouette."""
    moved = cv2.warpAffine(mask, np.column_stack([np.eye(2), offset]), mask.shape[::-1])
    reach = 3 + 2 * int(np.abs(offset).max())
    light = 255 - cv2.convertScaleAbs(cv2.blur(moved, (reach, reach)), alpha=depth)
    cv2.multiply(canvas, cv2.merge([light, light, light, np.full_like(light, 255)]), canvas, 1 / 255)
