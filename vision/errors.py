"""What vision and calibration raise for input that people can put right."""

from pathlib import Path


class VisionError(Exception):
    """A picture, video, camera or profile that cannot be used. The message is one sentence for people."""


def require_file(path: Path) -> int:
    """The size in bytes of a file that can be read and has something in it."""
    try:
        if path.exists() and not path.is_file():
            raise VisionError(f"{path} is not a file.")
        with path.open("rb") as file:
            size = file.seek(0, 2)
    except FileNotFoundError:
        raise VisionError(f"{path} does not exist.") from None
    except OSError as error:
        raise VisionError(f"{path} cannot be read: {error.strerror}.") from None
    if not size:
        raise VisionError(f"{path} is empty.")
    return size
