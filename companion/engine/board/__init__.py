"""Computer players for the board game. They are given one seat's view, so they cannot see the other hands."""

from companion.engine.board.players import LEVELS, choose

__all__ = ["LEVELS", "choose"]
