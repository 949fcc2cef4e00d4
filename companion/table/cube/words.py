"""Turns and positions in sentences, for captions, speech, logs and the terminal."""

from collections.abc import Mapping

from companion.cube.facelets import COLOUR_NAMES, face_of
from companion.rules.cube import Move, Position, Turn
from companion.rules.cube.lines import Verdict

Names = Mapping[str, str]

_CELLS = ("top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right")
_COLUMN = ("column up", "", "column down")
_ROW = ("row left", "", "row right")


def placement(turn: Turn, names: Names) -> str:
    move = turn.move
    grip = "" if move.cell == 5 else f" ({COLOUR_NAMES[move.top]} on top)"
    return f"{names[turn.before.player]} marks the {_CELLS[move.cell - 1]} of {COLOUR_NAMES[move.face]}{grip}."


def twist_rule(move: Move, held: bool) -> str:
    """What a cell makes its player do, as they hold the cube. `held` is the house rule for the second twist."""
    row, column = divmod(move.cell - 1, 3)
    parts = [part for part in (_COLUMN[row], _ROW[column]) if part]
    if held and len(parts) == 2:
        parts[1] = parts[1].replace("row", "bottom layer" if row else "top layer")
    return ", then ".join(parts) or "no twist"


def faces_taken(before: Position, after: Position, names: Names) -> list[str]:
    return [f"{names[player]} takes {COLOUR_NAMES[face]}." for face, player in after.won[len(before.won) :]]


def what_next(position: Position, names: Names) -> str:
    """Who plays where, or how the game ended."""
    if position.result == "draw":
        return "The cube is full and no face was taken: a draw."
    if position.result:
        faces = sorted((position.faces("X"), position.faces("O")), reverse=True)
        full = "" if faces[0] >= position.rules.faces else "The cube is full. "
        tie = ", for taking a face first" if faces[0] == faces[1] else ""
        return f"{full}{names[position.result]} wins, {faces[0]} to {faces[1]}{tie}."
    where = COLOUR_NAMES[position.must_play] if position.must_play else "any face"
    return f"{names[position.player]} plays on {where}."


def landing(turn: Turn) -> str:
    return f"The marker lands on {COLOUR_NAMES[face_of(turn.landed)]}."


def verdict(judged: Verdict, names: Names) -> str:
    """What a line did, or why it did nothing."""
    owner, face = names[judged.player], COLOUR_NAMES[judged.face]
    if judged.outcome == "scored":
        return f"{owner}'s line takes {face}."
    reason = {
        "spent": "it is spent, having taken a face already",
        "already-won": f"{face} was already won",
        "contested": "the mover has a line there too",
    }[judged.outcome]
    return f"{owner}'s line on {face} does not score: {reason}."
