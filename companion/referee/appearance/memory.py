"""What a referee has learned of a cube, as JSON for the game's log, so that a restart forgets nothing.

Forms mean something only to the reader that gave them, so a release with another reader must raise the format, and
leave them out of what it recalls from this one.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from calibration.centres import BareCentre, Centres, markedness
from calibration.likeness import OTHER_STYLE, Likeness
from calibration.markers import PLAYERS, Markers
from calibration.model import Calibration
from calibration.palette import Palette
from calibration.rings import Rings
from vision.arrays import Array
from vision.encoding import FORM_SIZE
from vision.readings import RINGS

_Three = tuple[float, float, float]
_Form = Annotated[list[float], msgspec.Meta(min_length=FORM_SIZE, max_length=FORM_SIZE)]
_Rings = Annotated[tuple[float, ...], msgspec.Meta(min_length=RINGS, max_length=RINGS)]
_BY_PLACE = msgspec.Meta(min_length=6, max_length=6)
_Palette = Annotated[list[_Three], _BY_PLACE]
_Player = Literal["X", "O"]
_FORMAT = 7  # the only one whose forms are the present reader's
_LOOKS_IN_FORMAT_1 = 3  # that what it knew of a marker counts for


class _Likeness(msgspec.Struct):
    looks: Annotated[int, msgspec.Meta(ge=0)]
    styles: _Three
    form: _Form
    colour: _Three | None
    under: _Three | None
    faintness: Annotated[list[float], _BY_PLACE]
    hiding: Annotated[float, msgspec.Meta(ge=0, le=1)]
    met_on: frozenset[Annotated[int, msgspec.Meta(ge=0, lt=6)]]


class _Centre(msgspec.Struct):
    looks: Annotated[int, msgspec.Meta(ge=1)]
    markedness: Annotated[float, msgspec.Meta(ge=-10, le=10)]
    names: Annotated[list[float], _BY_PLACE]
    form: _Form
    ink: _Three
    # The rest are from format 4.
    rings: _Rings = (0.0,) * RINGS
    spread: Annotated[float, msgspec.Meta(ge=0)] = BareCentre.spread
    is_guessed: bool = False
    lit_rings: _Rings = (0.0,) * RINGS  # from format 5


class _First(msgspec.Struct):
    format: Literal[1]
    palette: _Palette | None
    logo: tuple[float, float, float, float]  # what the bare white centre read as; all 1 until it had been seen
    dots: dict[_Player, _Three]
    symbols: list[_Player]


class _Memory(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=3, le=_FORMAT)]
    palette: _Palette | None
    centres: Annotated[list[_Centre | None], _BY_PLACE]
    kinds: tuple[_Likeness, _Likeness]  # X's and O's


def remembered(calibration: Calibration) -> dict[str, object]:
    return {
        "format": _FORMAT,
        "palette": calibration.palette and _listed(calibration.palette.colours),
        "centres": [centre and _stored(centre) for centre in map(calibration.centres.known.get, range(6))],
        "kinds": [_fields(vars(kind), _Likeness) for kind in calibration.markers.kinds.values()],
    }


def recalled(stored: object, scheme: Mapping[str, str]) -> Calibration | None:
    """None for anything else than what `remembered` gave. It only helps, so a game goes on without it."""
    is_first = isinstance(stored, Mapping) and stored.get("format") == 1
    try:
        memory = msgspec.convert(stored, _First) if is_first else msgspec.convert(stored, _Memory)
    except msgspec.ValidationError:
        return None
    if isinstance(memory, _First):
        kinds = [_from_first(memory, player) for player in PLAYERS]
        centres = {0: BareCentre(1, markedness(memory.logo[0]), np.eye(6)[0])} if min(memory.logo) < 1 else {}
    else:
        if memory.format < _FORMAT:
            _drop_forms(*memory.kinds, *filter(None, memory.centres))
        kinds = list(map(_likeness, memory.kinds))
        centres = {place: _centre(centre) for place, centre in enumerate(memory.centres) if centre}
    palette = Palette(np.array(memory.palette)) if memory.palette else None
    return Calibration(palette, Markers(dict(zip(PLAYERS, kinds, strict=True))), Centres(centres), scheme)


def from_the_game_before(stored: object, scheme: Mapping[str, str]) -> Calibration | None:
    known = recalled(stored, scheme)
    return known and replace(known, markers=known.markers.unowned())


def _drop_forms(*learned: _Likeness | _Centre) -> None:
    for each in learned:
        each.form = [0.0] * FORM_SIZE


def _from_first(memory: _First, player: str) -> Likeness:
    """It knew a dot's colour, or that the player had their own symbol."""
    if colour := next((colour for owner, colour in memory.dots.items() if owner == player), None):
        return Likeness(_LOOKS_IN_FORMAT_1, np.eye(3)[OTHER_STYLE], colour=np.array(colour))
    return Likeness(_LOOKS_IN_FORMAT_1, np.eye(3)[PLAYERS.index(player)]) if player in memory.symbols else Likeness()


def _centre(centre: _Centre) -> BareCentre:
    names, form, ink = map(np.array, (centre.names, centre.form, centre.ink))
    rings = Rings(np.array(centre.rings), np.array(centre.lit_rings))
    return BareCentre(centre.looks, centre.markedness, names, form, ink, rings, centre.spread, centre.is_guessed)


def _likeness(kind: _Likeness) -> Likeness:
    colour, under = (each and np.array(each) for each in (kind.colour, kind.under))
    styles, form, faintness = map(np.array, (kind.styles, kind.form, kind.faintness))
    return Likeness(kind.looks, styles, form, colour, under, faintness, kind.hiding, kind.met_on)


def _stored(centre: BareCentre) -> dict[str, object]:
    return _fields(vars(centre) | {"rings": centre.rings.own, "lit_rings": centre.rings.lit}, _Centre)


def _fields(learned: Mapping[str, Any], stored_as: type[msgspec.Struct]) -> dict[str, object]:
    return {name: _listed(learned[name]) for name in stored_as.__struct_fields__}


def _listed(values: Array | float | frozenset[int] | None) -> object:
    if isinstance(values, frozenset):
        return sorted(values)
    if values is None or isinstance(values, int):
        return values
    return np.asarray(values, float).round(3).tolist()
