"""What can happen at the table. Each is one line of a record."""

from dataclasses import dataclass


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


@dataclass(frozen=True)
class Concede:
    seat: int


@dataclass(frozen=True)
class SetPieces:
    """With `landed`, the last roll was really played with the pieces here, so it gives what these spaces give."""

    seat: int
    spaces: tuple[int, ...]
    landed: bool = False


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
