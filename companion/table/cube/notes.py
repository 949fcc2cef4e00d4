"""What is known of the position that stands beyond its actions: a planned move, a hint, a lost referee."""

from itertools import takewhile

from companion.rules.cube import Move
from companion.store import Json
from companion.table.cube import lesson
from companion.table.cube.entries import Opening, Plan, Played, TrackFound, TrackLost
from companion.table.cube.state import CubeReplay
from companion.table.replay import Sought


def latest_note(game: CubeReplay, kind: type[Sought]) -> Sought | None:
    """The last note of that type since the position last changed."""
    notes = takewhile(lambda each: each.entry.type == "note", reversed(game.transitions))
    return next((each.what for each in notes if isinstance(each.what, kind)), None)


def planned(game: CubeReplay) -> Move | None:
    """The move that the lesson asks for or the computer has chosen, and that is still to be made."""
    if (card := lesson.card(game.state)) and card.move:
        return card.move
    plan = latest_note(game, Plan)
    return Move.parse(plan.move) if plan else None


def last_learned(game: CubeReplay) -> Json | None:
    """What the referee knew of the cube and its stickers at its last ruling."""
    return next((action.learned for action in game.latest(Opening, Played) if action.learned), None)


def standing_loss(game: CubeReplay) -> TrackLost | None:
    """The note that the referee has lost track, unless it has found the game since."""
    return game.standing(TrackLost, ended_by=TrackFound)
