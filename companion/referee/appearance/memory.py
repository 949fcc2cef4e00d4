"""What a referee has learned of a cube, as JSON for the game's log, so that a restart forgets nothing."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
import numpy as np

from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import Palette
from vision.arrays import Array

_Bgr = tuple[float, float, float]
_Player = Literal["X", "O"]


class _Memory(msgspec.Struct):
    format: Literal[1]
    palette: Annotated[list[_Bgr], msgspec.Meta(min_length=6, max_length=6)] | None
    dots: dict[_Player, _Bgr]
    symbols: list[_Player]
    logo: tuple[float, float, float, float]


def remembered(calibration: Calibration) -> dict[str, object]:
    palette, markers = calibration.palette, calibration.markers
    return {
        "format": 1,
        "palette": palette and _listed(palette.colours),
        "dots": {player: _listed(dot) for player, dot in markers.dots.items()},
        "symbols": sorted(markers.symbols),
        "logo": _listed(calibration.logo),
    }


def recalled(stored: object, scheme: Mapping[str, str]) -> Calibration | None:
    """None for anything else than what `remembered` gave. It only helps, so a game goes on without it."""
    try:
        memory = msgspec.convert(stored, _Memory)
    except msgspec.ValidationError:
        return None
    markers = Markers({player: np.array(dot) for player, dot in memory.dots.items()}, frozenset(memory.symbols))
    return Calibration(
        Palette(np.array(memory.palette)) if memory.palette else None, markers, np.array(memory.logo), scheme
    )


def _listed(values: Array) -> object:
    return values.astype(float).round(3).tolist()
