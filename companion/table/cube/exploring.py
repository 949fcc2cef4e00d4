"""Looking at moves without playing them: the ways onto a cell, and the search's advice. Nothing here is stored."""

from collections.abc import Sequence

from companion.errors import Refusal
from companion.rules.cube import Position, play
from companion.rules.cube.analysis import WIN, Advice, advise
from companion.rules.cube.moves import moves_onto
from companion.rules.cube.record import read_move
from companion.store import Json
from companion.table.cube.state import CubeGame
from companion.table.cube.stories import story


def position_at(game: CubeGame, step: int, moves: Sequence[str] = ()) -> Position:
    """After that many of the standing actions, and then `moves`."""
    if not 0 <= step <= len(game.steps):
        raise Refusal("stale", "The game has changed since this page was loaded.")
    position = (game.steps[step - 1].after if step else game.opening).position
    for move in moves:
        position = play(position, read_move(move)).after
    return position


def ways_onto(game: CubeGame, position: Position, facelet: int) -> list[Json]:
    """A story for each way to play the facelet. Raises IllegalMove, which says why, if there is none."""
    if not 0 <= facelet < len(position.marks):
        raise Refusal("bad-request", "Cells are numbered from 0 to 53.")
    return [story(play(position, move), game.state.names) for move in moves_onto(facelet, position.rules)]


def advice(game: CubeGame, position: Position, played: str | None) -> Json | None:
    found = advise(position, read_move(played) if played else None)
    if found is None:
        return None
    names = game.state.names
    return {
        "depth": found.depth,
        "value": found.value,
        "outlook": _outlook(found, names[position.player]),
        "best": story(play(position, found.best), names),
        "mistake": found.mistake,
        "reply": found.reply and str(found.reply),
    }


def _outlook(found: Advice, mover: str) -> str:
    if abs(found.value) >= WIN:
        return f"{mover} can force a win" if found.value > 0 else f"{mover} cannot avoid losing"
    if not found.value:
        return "the faces are level"
    faces = "1 face" if abs(found.value) == 1 else f"{abs(found.value)} faces"
    return f"{mover} is {faces} {'ahead' if found.value > 0 else 'behind'}"
