"""The memory that opening a photo takes at each format's limit: `python -m tests.benchmarks.photo_memory [NAME...]`."""

import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pillow_heif
from PIL import Image

from vision import photos

_LARGEST_SAMPLE = 500_000  # bytes, of those formats for which it counts
_QUICK_HEIC = {"enc_params": {"preset": "ultrafast"}}
# The format, its mode and how it is saved.
SAMPLES = {
    "jpeg": ("JPEG", "RGB", {}),
    "progressive": ("JPEG", "CMYK", {"progressive": True}),
    "png": ("PNG", "RGBA", {"compress_level": 1}),
    "webp": ("WEBP", "RGB", {"method": 0}),
    "lossless-webp": ("WEBP", "RGBA", {"lossless": True, "method": 0}),
    "heic": ("HEIF", "RGB", _QUICK_HEIC),
    "deep-heic": ("HEIF", "RGB", {"bit_depth": 10}),
    "full-heic": ("HEIF", "RGBA", {"chroma": 444, **_QUICK_HEIC}),
    "avif": ("AVIF", "RGB", {"speed": 10}),
    "full-avif": ("AVIF", "RGBA", {"subsampling": "4:4:4", "speed": 10}),
    "tiff": ("TIFF", "RGBA", {"compression": "tiff_deflate", "strip_size": 2**31 - 1}),
    "bmp": ("BMP", "P", {}),
    "gif": ("GIF", "P", {}),
}


def save(name, path, pixels):
    form, mode, options = SAMPLES[name]
    height = math.isqrt(pixels * 3 // 4)
    size = pixels // height, height
    if "bit_depth" in options:  # Pillow has no mode for it
        pillow_heif.encode("RGB;16", size, bytes(6 * math.prod(size)), path, **_QUICK_HEIC)
    else:
        Image.new(mode, size, 90).save(path, form, **options)


def peak_megabytes(*statements):
    process = subprocess.Popen([sys.executable, "-c", ";".join(statements)])
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 10**6


def main():
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "photo"
        for name in sys.argv[1:] or SAMPLES:
            save(name, path, 10_000)
            with Image.open(path) as small:
                pixels = photos.most_pixels(small, _LARGEST_SAMPLE)
            # In a process of its own, as a child's peak is never less than its parent's.
            peak_megabytes(f"from {__spec__.name} import save", f"save({name!r}, {str(path)!r}, {pixels})")
            scan = f"main(['scan', {str(path)!r}, '--json'], standalone_mode=False)"
            peak = peak_megabytes("import sys; sys.stdout = None", "from companion.cli import main", scan)
            print(f"{name}: {pixels / 10**6:.0f} megapixels in {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
