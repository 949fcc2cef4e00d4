"""Looking at moves without playing them: the ways onto a cell, and the search's advice. Nothing here is stored."""

from collections.abc import Sequence

from companion.errors import Refusal
from companion.rules.cube import IllegalMove, Move, Position, Turn, play
from companion.rules.cube.moves import moves_onto
from companion.rules.cube.record import read_move
from companion.rules.cube.schemes import recoloured
from companion.store import Json
from companion.table.cube import analysis
from companion.table.cube.state import CubeGame, CubeState
from companion.table.cube.stories import story


def position_at(game: CubeGame, step: int, moves: Sequence[str] = ()) -> Position:
    """After that many of the standing actions, and then `moves`."""
    if not 0 <= step <= len(game.steps):
        raise Refusal("stale", "The game has changed since this page was loaded.")
    position = (game.steps[step - 1].after if step else game.opening).position
    for move in moves:
        position = tried(game.state, position, read_move(move)).after
    return position


def ways_onto(game: CubeGame, position: Position, facelet: int) -> list[Json]:
    return ways(game.state, position, facelet)


def ways(state: CubeState, position: Position, facelet: int) -> list[Json]:
    """A story for each way to play the facelet. Raises IllegalMove, which says why, if there is none."""
    if not 0 <= facelet < len(position.marks):
        raise Refusal("bad-request", "Cells are numbered from 0 to 53.")
    turns = [tried(state, position, move) for move in moves_onto(facelet, position.rules)]
    return [story(turn, state.names, state.colour_names) for turn in turns]


def advice(game: CubeGame, position: Position, played: str | None) -> Json | None:
    """None once the game is over."""
    analysis.require_allowed(game)
    if position.result:
        return None
    return analysis.explained(game.state, position, tried(game.state, position, read_move(played)) if played else None)


def tried(state: CubeState, position: Position, move: Move) -> Turn:
    """`play`, refusing in the names of this cube's own colours."""
    try:
        return play(position, move)
    except IllegalMove as illegal:
        raise IllegalMove(illegal.code, recoloured(str(illegal), state.colour_names)) from None
