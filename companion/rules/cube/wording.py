"""Cells and twists in the words of the rules page, as the mover holds the cube."""

from companion.rules.cube.moves import Move

_CELLS = ("top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right")
_COLUMN = ("column up", "", "column down")
_ROW = ("row left", "", "row right")


def cell_name(cell: int) -> str:
    return _CELLS[cell - 1]


def twist_names(move: Move, held: bool) -> list[str]:
    """One for each twist that the cell forces, such as "column up". `held` is the house rule for the second twist."""
    row, column = divmod(move.cell - 1, 3)
    names = [name for name in (_COLUMN[row], _ROW[column]) if name]
    if held and len(names) == 2:
        names[1] = names[1].replace("row", "bottom layer" if row else "top layer")
    return names
