"""The board game: three pieces each on 40 spaces, fishing for six pairs."""

from companion.rules.board.moves import (
    Ask,
    Draw,
    Move,
    Override,
    Pair,
    Roll,
    SetHand,
    SetHouses,
    SetPieces,
    SetTurn,
    Skip,
    Toll,
)
from companion.rules.board.play import duties_on, is_legal, play, splits
from companion.rules.board.position import Duty, House, Player, Position, opening

__all__ = [
    "Ask",
    "Draw",
    "Duty",
    "House",
    "Move",
    "Override",
    "Pair",
    "Player",
    "Position",
    "Roll",
    "SetHand",
    "SetHouses",
    "SetPieces",
    "SetTurn",
    "Skip",
    "Toll",
    "duties_on",
    "is_legal",
    "opening",
    "play",
    "splits",
]
