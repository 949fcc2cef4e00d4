"""What can happen at the table. Each is one line of a record."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Roll:
    die: int
    helpers: tuple[int, int]


@dataclass(frozen=True)
class Ask:
    opponent: int
    hit: bool
    rank: str | None = None


@dataclass(frozen=True)
class Toll:
    pass


@dataclass(frozen=True)
class Draw:
    pass


@dataclass(frozen=True)
class Skip:
    """Declines the ask, toll or draw that is next."""


@dataclass(frozen=True)
class Pair:
    seat: int
    rank: str | None = None
    space: int | None = None  # for its house, if the pair was noticed late and was not made by the last card


@dataclass(frozen=True)
class Concede:
    seat: int


@dataclass(frozen=True)
class SetPieces:
    """Unless `how` is "pieces", the last roll really left the pieces here, so it gives what these spaces give.

    With "recounted", what the wrong spaces caused is taken back. With "landed" it stands, as older records have it.
    """

    seat: int
    spaces: tuple[int, ...]
    how: Literal["pieces", "landed", "recounted"] = "pieces"


@dataclass(frozen=True)
class SetHand:
    seat: int
    cards: int


@dataclass(frozen=True)
class SetHouses:
    seat: int
    spaces: tuple[int, ...]


@dataclass(frozen=True)
class SetTurn:
    """Ends the turn in progress and hands this player the die."""

    seat: int


Override = SetPieces | SetHand | SetHouses | SetTurn
Move = Roll | Ask | Toll | Draw | Skip | Pair | Concede | Override
