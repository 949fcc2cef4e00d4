"""The board game: three pieces each on 40 spaces, fishing for pairs."""

from companion.rules.board.dealt import Choice, DealtGame, Question, SeatView, Seen
from companion.rules.board.landings import duties_on
from companion.rules.board.moves import (
    Ask,
    Concede,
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
from companion.rules.board.play import is_legal, play
from companion.rules.board.position import Duty, House, Player, Position, opening, splits

__all__ = [
    "Ask",
    "Choice",
    "Concede",
    "DealtGame",
    "Draw",
    "Duty",
    "House",
    "Move",
    "Override",
    "Pair",
    "Player",
    "Position",
    "Question",
    "Roll",
    "SeatView",
    "Seen",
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
