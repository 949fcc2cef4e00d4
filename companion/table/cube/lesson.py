"""The lesson: a game whose first turns are scripted, so that each shows one rule. After them it is an ordinary game.

Only the centres matter to the script, so it works from any opening, solved or not.
"""

from dataclasses import dataclass
from functools import cache

from companion.rules.cube import Move, Position, play
from companion.table.cube.state import CubeState


@dataclass(frozen=True)
class Card:
    """What the lesson says before a turn, and the move that it then asks for. The last card asks for none."""

    number: int
    title: str
    text: str
    move: Move | None


# A face's letter in braces stands for its colour. The text is spoken without the title, so it must stand alone.
_SCRIPT = (
    ("Place a marker", "You are X. Three of yours in a line take a face, and three faces win the game.", "G5"),
    ("No twist yet", "A centre is the only cell that does not twist the cube. The computer is O, and is next.", "G2"),
    ("An edge twists once", "An edge turns its row or column toward its own side: left, for the left edge.", "G4"),
    ("The centre went along", "A face goes by its centre, so your marker is still on {G}. Now it is O's turn.", "G2"),
    ("A corner twists twice", "A corner turns its column, then its row. So the way you hold the cube matters.", "G1"),
    ("Your marker sends your opponent", "Your marker has landed on {O}, so O must play on {O}.", "O2"),
    ("And theirs sends you", "O's marker is still on {O}, so that is the only face you may play on.", "O9"),
    ("Back on {G}", "Your corner has travelled to {G}, and O must play there.", "G4"),
    ("Make a line", "A line counts whether you place it or twist it together. This twist makes one.", "G6"),
    ("You have taken {G}", "The face is yours for good. A player sent to a taken face may play anywhere.", "W5"),
    ("Can a line score twice?", "The next twist carries your line, whole, to a face that nobody has taken.", "W2"),
    (
        "That line is spent",
        "A line that has taken a face scores nothing more until a twist breaks it up. "
        "That is the whole game: take two more faces to win.",
        None,
    ),
)
CARDS = len(_SCRIPT)


def card(state: CubeState) -> Card | None:
    """None unless the game is a lesson that has opened and is still on its script."""
    turns = state.position.turns
    if not (state.is_lesson and state.is_in_play) or turns >= CARDS or state.position.marks != _scripted(turns).marks:
        return None
    title, text, move = _SCRIPT[turns]
    names = state.colour_names
    return Card(turns + 1, title.format_map(names), text.format_map(names), Move.parse(move) if move else None)


@cache
def _scripted(turns: int) -> Position:
    return play(_scripted(turns - 1), Move.parse(_SCRIPT[turns - 1][2] or "")).after if turns else Position()
