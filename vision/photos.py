"""Opening photos as people bring them: any common format, upright, and refused early if absurdly large."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from vision.arrays import Image
from vision.errors import VisionError, require_file

MOST_PIXELS = 120_000_000  # above the largest phone cameras' usual 108 megapixels
MOST_BYTES = 200 * 2**20
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "TIFF", "GIF")

register_heif_opener()


class NotAPhoto(VisionError):
    """The file is there, but is in no picture format. It may be a video."""


def open_photo(path: Path) -> Image:
    """The upright picture. Transparent parts become mid grey."""
    if require_file(path) > MOST_BYTES:
        raise NotAPhoto(f"{path} is larger than the {MOST_BYTES >> 20} MB allowed for a photo.")
    too_large = VisionError(f"{path} has more than the {MOST_PIXELS // 10**6} megapixels allowed.")
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=_FORMATS) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise too_large
            ImageOps.exif_transpose(photo, in_place=True)
            return np.ascontiguousarray(np.asarray(_as_rgb(photo))[..., ::-1])
    except Pillow.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise NotAPhoto(f"{path} is not a photo in a known format, such as JPEG, PNG, WebP, AVIF or HEIC.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # each decoder has its own way to fail
        raise VisionError(f"{path} is damaged or cut off.") from None


def _as_rgb(photo: Pillow.Image) -> Pillow.Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        photo = Pillow.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, "grey"), photo.convert("RGBA"))
    return photo.convert("RGB")
