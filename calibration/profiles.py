"""Saved calibrations: one JSON file for each name."""

import re
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import Palette
from vision.arrays import Array
from vision.errors import VisionError
from vision.readings import COLOURS

FORMAT = 1
FOLDER = "profiles"  # within the data folder
_NAME = re.compile(r"\w[\w\- ]{0,39}(?<! )")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)

_Level = Annotated[float, msgspec.Meta(ge=0, le=100)]
_Rgb = tuple[_Level, _Level, _Level]


class _Version(msgspec.Struct):
    format: int


class _Profile(_Version):
    colours: dict[str, _Rgb]  # by colour letter; 1 is the camera's full scale
    dots: list[_Rgb]  # the players' plain dots, if they use any, over the cube's white


def names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.json"))


def save(folder: Path, name: str, calibration: Calibration) -> None:
    """Replaces any profile of that name, whole or not at all."""
    if calibration.palette is None:
        raise VisionError("There is nothing to save until the cube's six colours have been seen.")
    file = _file(folder, name)
    colours = dict(zip(COLOURS, map(_stored, calibration.palette.colours), strict=True))
    profile = _Profile(FORMAT, colours, [_stored(dot) for dot in calibration.markers.expected])
    folder.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".partial")
    partial.write_bytes(msgspec.json.encode(profile) + b"\n")
    partial.replace(file)


def load(folder: Path, name: str) -> Calibration:
    file = _file(folder, name)
    if not file.is_file():
        known = ", ".join(names(folder)) or "none"
        raise VisionError(f"There is no profile named {name} (saved so far: {known}).")
    try:
        data = file.read_bytes()
        if msgspec.json.decode(data, type=_Version).format > FORMAT:
            raise VisionError(f"{file} was saved by a newer release; upgrade to use it.")
        profile = msgspec.json.decode(data, type=_Profile)
        palette = Palette(np.array([profile.colours[colour][::-1] for colour in COLOURS]))
    except (msgspec.DecodeError, KeyError):
        raise VisionError(f"{file} is damaged; calibrate again to replace it.") from None
    return Calibration(palette, Markers(expected=tuple(np.array(dot[::-1]) for dot in profile.dots)))


def _stored(bgr: Array) -> _Rgb:
    blue, green, red = (round(float(level), 4) for level in bgr)
    return red, green, blue


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICES.fullmatch(name):
        raise VisionError(
            "A profile's name is up to 40 letters, digits, spaces and hyphens, and fit for a file's name."
        )


def _file(folder: Path, name: str) -> Path:
    check_name(name)
    return folder / f"{name}.json"
