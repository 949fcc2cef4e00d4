"""From the drawn canvas to a camera's picture: lamp, glare, lens, sensor and compression."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Image
from vision.synth import paint

_LUMA = np.array([0.114, 0.587, 0.299])
_GLARE_HIDES = 0.3  # share of white above which a pixel no longer shows its sticker's colour


@dataclass(frozen=True)
class Camera:
    gains: Array  # exposure times the lamp's tint, in BGR
    saturation: float = 1.0
    gamma: float = 1.0
    haze: float = 0.0  # grey levels added to black
    blur: float = 0.6  # pixels
    noise: float = 2.0  # grey levels
    sharpen: float = 0.0
    quality: int | None = None  # of the JPEG it went through


def tints(rng: Generator, count: int, spread: float = 1.0) -> Array:
    """What is left of lamps' colours after a camera's white balance: mostly warm or cool, less green or pink."""
    warmth, green = rng.normal(0.01, 0.12 * spread, count), rng.normal(0, 0.045 * spread, count)
    logs = np.stack([-1.15 * warmth, green, 0.85 * warmth], axis=1)
    return np.exp(logs - logs.max(1, keepdims=True))


def random_camera(rng: Generator) -> Camera:
    dim, usual, burnt = (0.28, 0.85), (0.85, 1.65), (1.65, 2.4)
    exposure = paint.log_uniform(rng, *rng.choice([dim, usual, burnt], p=[0.25, 0.69, 0.06]))
    return Camera(
        gains=tints(rng, 1, 1.2)[0] * exposure,
        saturation=rng.uniform(0.7, 1.3),
        gamma=paint.log_uniform(rng, 0.72, 1.4),
        haze=rng.uniform(0, 35) * (rng.random() < 0.3) * min(exposure, 1),
        blur=paint.log_uniform(rng, 0.3, 1.0) if rng.random() < 0.8 else rng.uniform(1, 2.2),
        noise=paint.log_uniform(rng, 0.4, 6),
        sharpen=rng.uniform(0.3, 1.2) * (rng.random() < 0.25),
        quality=int(rng.integers(30, 92)) if rng.random() < 0.5 else None,
    )


def add_glare(canvas: Image, centre: Array, radii: Array, angle: float, strength: float) -> None:
    """A lamp's reflection, an ellipse with its angle in degrees. It shows most on the glossy stickers."""
    spot: Array = np.zeros(canvas.shape[:2], np.float32)
    cv2.ellipse(spot, (centre.tolist(), (2 * radii).tolist(), angle), (strength,), -1)
    reach = 3 + 2 * int(radii.min() * 0.6)
    spot = cv2.blur(spot, (reach, reach)) * np.where(canvas[..., 3] > 32, np.float32(1), np.float32(0.4))
    labels = np.where((spot > _GLARE_HIDES) & (canvas[..., 3] < 192), paint.OTHER, canvas[..., 3])
    canvas[:] = cv2.blendLinear(np.full_like(canvas, 255), canvas, spot, 1 - spot)
    canvas[..., 3] = labels


def smear(image: Image, motion: Array) -> Image:
    """Motion blur along a vector in pixels."""
    reach = int(np.abs(motion).max() / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
    paint.stroke(kernel, reach + 0.5 + np.array([-motion, motion]) / 2, 1, (255, 255, 255))
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def spoiled(picture: Image, rng: Generator) -> Image:
    """With what real lenses and codecs now and then leave along edges, where it could pass for a sticker's rim."""
    image: Array = picture.astype(np.float32)
    if rng.random() < 0.3:  # a lens blurs light and not grey levels, so what is bright grows
        image = np.sqrt(cv2.GaussianBlur(np.square(image), (0, 0), rng.uniform(0.5, 1.5)))
    if rng.random() < 0.3:  # colour is kept more coarsely than brightness
        grey = cv2.transform(image, _LUMA[None])[..., None]
        image = grey + cv2.GaussianBlur(image - grey, (0, 0), rng.uniform(0.6, 2.2))
    if rng.random() < 0.25:
        image += rng.uniform(0.4, 1.6) * (image - cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 2.2)))
    if rng.random() < 0.06:  # interlaced
        image[::2] = np.roll(image[::2], rng.integers(1, 4), 1)
    if rng.random() < 0.08:  # scaled without smoothing
        scale = rng.uniform(0.5, 0.85)
        coarse = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST_EXACT)
        image = cv2.resize(coarse, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    return image.clip(0, 255).astype(np.uint8)


def photograph(canvas: Image, camera: Camera, rng: Generator, light: Array | None = None) -> Image:
    """`light` is a field of three gains for each pixel."""
    image: Array = cv2.cvtColor(canvas, cv2.COLOR_BGRA2BGR).astype(np.float32)
    if light is not None:
        image *= light
    mix = camera.saturation * np.eye(3) + (1 - camera.saturation) * _LUMA
    image = cv2.GaussianBlur(cv2.transform(image, mix * camera.gains), (0, 0), camera.blur)
    if camera.sharpen:
        image = cv2.addWeighted(image, 1 + camera.sharpen, cv2.blur(image, (5, 5)), -camera.sharpen, 0)
    height, width = image.shape[:2]
    grain = rng.standard_normal((height // 2, width // 2, 3), np.float32) * camera.noise
    image = cv2.convertScaleAbs(np.maximum(image + cv2.resize(grain, (width, height)), 0))
    curve = camera.haze + (255 - camera.haze) * np.linspace(0, 1, 256) ** camera.gamma
    image = cv2.LUT(image, curve.astype(np.uint8))
    if camera.quality is None:
        return image
    _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, camera.quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
