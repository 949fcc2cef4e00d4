"""Opening photos as people bring them: any common format, upright, and refused early if absurdly large."""

import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, ImageOps, UnidentifiedImageError
from PIL import Image as Pillow
from pillow_heif import register_heif_opener

from vision.arrays import Image
from vision.errors import VisionError, require_file

MOST_PIXELS = 120_000_000  # above the largest phone cameras' usual 108 megapixels
_MOST_MEMORY = 460_000_000  # bytes for decoding, which with the program's own stay under 600 MB
_BYTES_A_PIXEL = {"PNG": 4.4, "WEBP": 15.5, "TIFF": 12, "BMP": 4.4, "GIF": 3}  # the most that each decoder takes
_READ_WHOLE = ("WEBP", "AVIF", "HEIF")  # these decoders keep a copy of the file too
MOST_BYTES = 200 * 2**20
_NEEDED_SIDE = 2400  # pixels on the long side, at which the smallest face that can be found still fills the reader
_BAND_ROWS = 256  # a multiple of every factor by which a photo is shrunk
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "TIFF", "GIF")

register_heif_opener()


class NotAPhoto(VisionError):
    """The file is there, but is in no picture format. It may be a video."""


class Photo(NamedTuple):
    image: Image
    scale: float  # pixels of the full upright picture to one pixel of `image`


def open_photo(path: Path) -> Image:
    """For callers that report no positions in the picture."""
    return open_scaled(path).image


def open_scaled(path: Path) -> Photo:
    """The upright picture, halved until it is no larger than reading needs. Transparent parts become mid grey."""
    if (size := require_file(path)) > MOST_BYTES:
        raise NotAPhoto(f"{path} is larger than the {MOST_BYTES >> 20} MB allowed for a photo.")
    try:
        # Given a path, Pillow maps an uncompressed TIFF into memory, and garbles one that is stored on its side.
        with (
            warnings.catch_warnings(action="ignore"),
            path.open("rb") as file,
            Pillow.open(file, formats=_FORMATS) as photo,
        ):
            if photo.width * photo.height > (most := most_pixels(photo, size)):
                raise _too_large(path, most)
            full_side = max(photo.size)
            picture = _shrunk(photo)
            picture.getexif()[ExifTags.Base.Orientation] = photo.getexif().get(ExifTags.Base.Orientation, 1)
        ImageOps.exif_transpose(picture, in_place=True)
        return Photo(np.ascontiguousarray(np.asarray(picture)[..., ::-1]), full_side / max(picture.size))
    except Pillow.DecompressionBombError:
        raise _too_large(path, MOST_PIXELS) from None
    except UnidentifiedImageError:
        raise NotAPhoto(f"{path} is not a photo in a known format, such as JPEG, PNG, WebP, AVIF or HEIC.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, MemoryError) as error:  # each decoder's own way
        raise VisionError(f"{path} {_cause(error)}.") from None


def most_pixels(photo: Pillow.Image, size: int = 0) -> int:
    """For a photo of that kind in a file of that many bytes, from its header alone. It is whole megapixels."""
    memory = _MOST_MEMORY - 2 * size * (photo.format in _READ_WHOLE)
    return min(int(memory / _bytes_a_pixel(photo)) // 10**6 * 10**6, MOST_PIXELS)


def _bytes_a_pixel(photo: Pillow.Image) -> float:
    bands = len(photo.getbands())
    if photo.format == "HEIF":
        planes = (1.5 if photo.info.get("chroma", 420) == 420 else 3) + (bands == 4)
        return 2 + bands + planes * (2 if photo.info.get("bit_depth", 8) > 8 else 1.5)
    if photo.format == "AVIF":  # its header's depth is not to be had
        return 2 + 4 * bands
    return 2 * bands if photo.info.get("progressive") else _BYTES_A_PIXEL.get(photo.format or "", 1)


def _too_large(path: Path, most: int) -> VisionError:
    advice = "." if most == MOST_PIXELS else " for its format; save it smaller, or as an ordinary JPEG."
    return VisionError(f"{path} has more than the {most // 10**6} megapixels allowed{advice}")


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError) or "memory" in str(error).lower():
        return "is too large for the memory that is free; save it smaller, or as a JPEG"
    if "could not create decoder" in str(error):  # all that the WebP decoder says in either case
        return "is damaged or cut off, or too large for the memory that is free"
    return "is damaged or cut off"


def _shrunk(photo: Pillow.Image) -> Pillow.Image:
    """A JPEG is decoded small. Other formats decode whole, so they are converted in bands, to make no second copy."""
    if photo.format in ("JPEG", "MPO") and (factor := _surplus(photo)) > 1:
        photo.draft(None, (max(photo.width // factor, 1), max(photo.height // factor, 1)))
    photo.load()
    factor = _surplus(photo)
    picture = Pillow.new("RGB", (-(-photo.width // factor), -(-photo.height // factor)))
    for top in range(0, photo.height, _BAND_ROWS):
        band = photo.crop((0, top, photo.width, min(top + _BAND_ROWS, photo.height)))
        picture.paste(_as_rgb(band).reduce(factor), (0, top // factor))
    return picture


def _surplus(photo: Pillow.Image) -> int:
    """The power of two by which its sides can be divided."""
    return max(factor for factor in (1, 2, 4, 8) if factor == 1 or max(photo.size) >= factor * _NEEDED_SIDE)


def _as_rgb(photo: Pillow.Image) -> Pillow.Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        photo = Pillow.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, "grey"), photo.convert("RGBA"))
    return photo.convert("RGB")
