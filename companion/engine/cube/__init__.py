"""The computer's play at the cube game."""

from companion.engine.cube.hints import Hint, hint
from companion.engine.cube.levels import LEVELS, best_move

__all__ = ["LEVELS", "Hint", "best_move", "hint"]
