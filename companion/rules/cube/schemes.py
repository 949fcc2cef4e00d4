"""A cube's real colours, where they differ from those that its letters stand for."""

import re
from collections.abc import Mapping

from companion.cube.facelets import COLOUR_NAMES, COLOURS
from companion.errors import Refusal

Scheme = Mapping[str, str]
"""The colour's name for each place that has an unusual one, such as {"O": "purple"}."""

_NAME = re.compile("[a-z][a-z-]{1,19}")


def require_scheme(given: Scheme) -> dict[str, str]:
    """The scheme without the places that have their usual colour."""
    if not all(place in COLOUR_NAMES and _NAME.fullmatch(name) for place, name in given.items()):
        raise Refusal("scheme", f"A colour scheme gives some of the letters {COLOURS} a colour, such as O=purple.")
    if len(set(colour_names(given).values())) < len(COLOURS):
        raise Refusal("scheme", "Two faces of a cube cannot have the same colour.")
    return {place: name for place, name in given.items() if name != COLOUR_NAMES[place]}


def colour_names(scheme: Scheme) -> dict[str, str]:
    return {**COLOUR_NAMES, **scheme}


def recoloured(text: str, colours: Mapping[str, str]) -> str:
    """A sentence about a usual cube, for one whose faces have these names. It must hold no player's name."""
    real = {usual: colours[place] for place, usual in COLOUR_NAMES.items()}
    return re.sub(r"[a-z]+", lambda word: real.get(word[0], word[0]), text)
