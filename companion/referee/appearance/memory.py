"""What a referee has learned of a cube, as JSON for the game's log, so that a restart forgets nothing.

Forms mean something only to the reader that gave them, so a release with another reader must raise the format, and
leave them out of what it recalls from this one.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

import msgspec
import numpy as np

from calibration.likeness import OTHER_STYLE, Likeness
from calibration.markers import PLAYERS, Markers
from calibration.model import Calibration
from calibration.palette import Palette
from vision.arrays import Array
from vision.encoding import FORM_SIZE

_Three = tuple[float, float, float]
_Form = Annotated[list[float], msgspec.Meta(min_length=FORM_SIZE, max_length=FORM_SIZE)]
_Player = Literal["X", "O"]
_LOOKS_IN_FORMAT_1 = 3  # that what it knew of a marker counts for


class _Likeness(msgspec.Struct):
    looks: Annotated[int, msgspec.Meta(ge=0)]
    styles: _Three
    form: _Form
    colour: _Three | None
    under: _Three | None
    faintness: Annotated[list[float], msgspec.Meta(min_length=6, max_length=6)]
    hiding: Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Memory(msgspec.Struct, tag_field="format"):
    palette: Annotated[list[_Three], msgspec.Meta(min_length=6, max_length=6)] | None
    logo: tuple[float, float, float, float]


class _First(_Memory, tag=1):
    dots: dict[_Player, _Three]
    symbols: list[_Player]


class _Second(_Memory, tag=2):
    logo_form: _Form
    kinds: tuple[_Likeness, _Likeness]  # X's and O's


def remembered(calibration: Calibration) -> dict[str, object]:
    kinds = calibration.markers.kinds.values()
    return {
        "format": 2,
        "palette": calibration.palette and _listed(calibration.palette.colours),
        "logo": _listed(calibration.logo),
        "logo_form": _listed(calibration.logo_form),
        "kinds": [{name: _listed(getattr(kind, name)) for name in _Likeness.__struct_fields__} for kind in kinds],
    }


def recalled(stored: object, scheme: Mapping[str, str]) -> Calibration | None:
    """None for anything else than what `remembered` gave. It only helps, so a game goes on without it."""
    try:
        memory: _First | _Second = msgspec.convert(stored, _First | _Second)
    except msgspec.ValidationError:
        return None
    if isinstance(memory, _First):
        kinds, form = [_from_first(memory, player) for player in PLAYERS], np.zeros(FORM_SIZE)
    else:
        kinds, form = list(map(_from_second, memory.kinds)), np.array(memory.logo_form)
    palette = Palette(np.array(memory.palette)) if memory.palette else None
    return Calibration(palette, Markers(dict(zip(PLAYERS, kinds, strict=True))), np.array(memory.logo), scheme, form)


def from_the_game_before(stored: object, scheme: Mapping[str, str]) -> Calibration | None:
    """The kinds of sticker are expected again, but either player may take either."""
    if not (known := recalled(stored, scheme)):
        return None
    colours = (kind.colour for kind in known.markers.kinds.values() if kind.has_picture)
    return replace(known, markers=Markers(expected=tuple(each for each in colours if each is not None)))


def _from_first(memory: _First, player: str) -> Likeness:
    """It knew a dot's colour, or that the player had their own symbol."""
    if colour := next((colour for owner, colour in memory.dots.items() if owner == player), None):
        return Likeness(_LOOKS_IN_FORMAT_1, np.eye(3)[OTHER_STYLE], colour=np.array(colour))
    return Likeness(_LOOKS_IN_FORMAT_1, np.eye(3)[PLAYERS.index(player)]) if player in memory.symbols else Likeness()


def _from_second(kind: _Likeness) -> Likeness:
    colour, under = (each and np.array(each) for each in (kind.colour, kind.under))
    styles, form, faintness = map(np.array, (kind.styles, kind.form, kind.faintness))
    return Likeness(kind.looks, styles, form, colour, under, faintness, kind.hiding)


def _listed(values: Array | float | None) -> object:
    if values is None or isinstance(values, int):
        return values
    return np.asarray(values, float).round(3).tolist()
