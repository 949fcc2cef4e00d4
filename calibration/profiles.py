"""Saved calibrations: one JSON file for each name."""

import re
import unicodedata
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from calibration.colour_names import NAMES
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import Palette
from vision.arrays import Array
from vision.errors import VisionError
from vision.readings import COLOURS

FORMAT = 2
FOLDER = "profiles"  # within the data folder
_NAME = re.compile(r"\w[\w\- ]*(?<! )")
_LONGEST_NAME = 40
_STEM_BEFORE_SUFFIX = _LONGEST_NAME - len(" restored 99")
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Sinhala
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)

_Level = Annotated[float, msgspec.Meta(ge=0, le=100)]
_Rgb = tuple[_Level, _Level, _Level]


class _Version(msgspec.Struct):
    format: int


class _Profile(_Version, omit_defaults=True):
    colours: dict[str, _Rgb]  # by colour letter; 1 is the camera's full scale
    dots: list[_Rgb]  # the players' plain dots, if they use any, over the cube's white
    scheme: dict[str, str] = msgspec.field(
        default_factory=dict
    )  # the real colour of each place that has an unusual one


def names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.json"))


def exists(folder: Path, name: str) -> bool:
    """Raises VisionError for a name that no profile can have."""
    return _file(folder, name).exists()


def save(folder: Path, name: str, calibration: Calibration) -> None:
    """Replaces any profile of that name, whole or not at all."""
    _write(_file(folder, name), encode(calibration))


def add(folder: Path, name: str, data: bytes) -> str | None:
    """Keeps a profile from a backup, under another name if a different one has its own. None if it is here already.

    Raises VisionError if it is no profile.
    """
    decode(data, name)
    file, attempts = _file(folder, name), count(1)
    while file.exists():
        if file.read_bytes() == data:
            return None
        file = _file(folder, f"{name[:_STEM_BEFORE_SUFFIX]} restored {next(attempts)}")
    _write(file, data)
    return file.stem


def load(folder: Path, name: str) -> Calibration:
    file = _file(folder, name)
    if not file.is_file():
        known = ", ".join(names(folder)) or "none"
        raise VisionError(f"There is no profile named {name} (saved so far: {known}).")
    try:
        return decode(file.read_bytes(), f"The profile {name}")
    except OSError as error:
        raise VisionError(f"The profile {name} cannot be read: {error.strerror}.") from None


def encode(calibration: Calibration) -> bytes:
    if calibration.palette is None:
        raise VisionError("There is nothing to save until the cube's six colours have been seen.")
    colours = dict(zip(COLOURS, map(_stored, calibration.palette.colours), strict=True))
    dots = [_stored(dot) for dot in calibration.markers.expected]
    return msgspec.json.encode(_Profile(FORMAT, colours, dots, dict(calibration.scheme))) + b"\n"


def decode(data: bytes, subject: str) -> Calibration:
    """`subject` is what an error calls the profile."""
    try:
        if msgspec.json.decode(data, type=_Version).format > FORMAT:
            raise VisionError(f"{subject} was saved by a newer release; upgrade to use it.")
        profile = msgspec.json.decode(data, type=_Profile)
        if not (set(profile.scheme) <= set(COLOURS) and set(profile.scheme.values()) <= set(NAMES)):
            raise KeyError(profile.scheme)
        palette = Palette(np.array([profile.colours[colour][::-1] for colour in COLOURS]))
    except (msgspec.DecodeError, UnicodeError, KeyError):
        raise VisionError(f"{subject} is damaged; calibrate again to replace it.") from None
    markers = Markers(expected=tuple(np.array(dot[::-1]) for dot in profile.dots))
    return Calibration(palette, markers, scheme=profile.scheme)


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_suffix(".partial")
    unfinished.write_bytes(data)
    unfinished.replace(file)


def _stored(bgr: Array) -> _Rgb:
    blue, green, red = (round(float(level), 4) for level in bgr)
    return red, green, blue


def check_name(name: str) -> None:
    # Hindi and Thai write their vowels as combining marks, which are not letters to `\w`.
    bare = "".join(part for part in name if not unicodedata.category(part).startswith("M") and part not in _JOINERS)
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(bare) or _WINDOWS_DEVICES.fullmatch(name):
        raise VisionError(
            "A profile's name is up to 40 letters, digits, spaces and hyphens, and fit for a file's name."
        )


def _file(folder: Path, name: str) -> Path:
    """An accent can be typed as part of its letter or after it, and both spellings name one profile."""
    check_name(name)
    composed = partial(unicodedata.normalize, "NFC")
    known = (each for each in names(folder) if composed(each) == composed(name))
    return folder / f"{next(known, composed(name))}.json"
