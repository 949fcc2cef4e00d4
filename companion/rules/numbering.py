"""Move numbers in a typed record. They change no move, but one that is out of step shows that a move was lost."""

from companion.errors import Refusal


class Numbering:
    """People count turns, rounds or lines. Any of these will do, if the whole record keeps to it."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._ways = ["turn", "round", "line"]  # those that fit every number so far

    def check(self, number: int, turn: int, line: int | None = None) -> None:
        """`line` counts the lines of moves, in a game whose turn can take several."""
        counts = {"turn": turn, "round": -(-turn // self._players), "line": line}
        fitting = [way for way in self._ways if counts[way] == number]
        if not fitting:
            raise Refusal(
                "numbering",
                f"This move is numbered {number} where {counts[self._ways[0]]} is due, "
                "so a move is missing, repeated or misnumbered.",
            )
        self._ways = fitting
