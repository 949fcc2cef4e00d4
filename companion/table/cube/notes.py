"""What is known of the position that stands beyond its actions: the move that is planned, or hinted at."""

from itertools import takewhile

from companion.rules.cube import Move
from companion.store import Json
from companion.table.cube import lesson
from companion.table.cube.state import CubeReplay


def latest_note(game: CubeReplay, kind: str) -> Json | None:
    """The last note of that type since the position last changed."""
    notes = takewhile(lambda entry: entry.type == "note", reversed(game.entries))
    return next((entry.data for entry in notes if entry.data["type"] == kind), None)


def planned(game: CubeReplay) -> Move | None:
    """The move that the lesson asks for or the computer has chosen, and that is still to be made."""
    if (card := lesson.card(game.state)) and card.move:
        return card.move
    note = latest_note(game, "plan")
    return Move.parse(note["move"]) if note else None
