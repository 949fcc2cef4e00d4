"""Tic-tac-toe on a Rubik's cube, a game designed by Xuanshuo Zhang: pure functions over frozen values."""

from companion.rules.cube.game import IllegalMove, Position, Turn, legal_moves, other, play
from companion.rules.cube.moves import HouseRules, Move

__all__ = ["HouseRules", "IllegalMove", "Move", "Position", "Turn", "legal_moves", "other", "play"]
