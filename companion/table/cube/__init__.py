"""The cube game at the table: its log of moves, faults and overrides, and how pages and records tell it."""

from companion.table.cube.actions import REFEREE
from companion.table.cube.kind import CubeKind
from companion.table.cube.notes import planned
from companion.table.cube.state import CubeGame, CubeState

__all__ = ["REFEREE", "CubeGame", "CubeKind", "CubeState", "planned"]
