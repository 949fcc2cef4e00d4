"""The board game at a table, with real cards or with cards that the companion deals."""

from companion.table.board.kind import BoardKind

__all__ = ["BoardKind"]
