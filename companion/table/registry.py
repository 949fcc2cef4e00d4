"""The kinds of game that this release knows."""

from typing import Any

from companion.errors import Refusal
from companion.rules.record import listing, quote
from companion.table.board import BoardKind
from companion.table.cube import CubeKind
from companion.table.kind import Kind

KINDS: dict[str, Kind[Any]] = {
    "cube": CubeKind(),
    "board": BoardKind(),
}


def kind_named(name: str) -> Kind[Any]:
    if name not in KINDS:
        raise Refusal("unknown-game", f"This release plays {listing(KINDS, 'and')}, not {quote(name)}.")
    return KINDS[name]
