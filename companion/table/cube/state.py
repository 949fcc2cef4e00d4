"""A cube game's position with what the table knows beside it, and how a stored action changes it.

Actions, as the log keeps them for ever:

    {"type": "open", "colours": ...}                the opening position of a refereed game
    {"type": "move", "move": "G1/R"}
    {"type": "accept", "colours": ..., "marks": ..., "player": "O", "face": "R" or null}

In a refereed game each also has "by": "referee", or "table" for an override.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from companion.errors import Refusal
from companion.rules.cube import Position, Turn, play
from companion.rules.cube.overrides import Acceptance, accept, require_real
from companion.rules.cube.record import read_move
from companion.store import Json
from companion.table.game import Game

Mode = Literal["taps", "camera", "video", "demo"]


@dataclass(frozen=True)
class CubeState:
    names: Mapping[str, str]  # of X and O
    mode: Mode
    position: Position
    start: str | None  # the opening colours; None until the referee has seen them
    last: Turn | None = None  # the turn that led here, unless an override did


CubeGame = Game[CubeState]


def apply(state: CubeState, action: Json) -> CubeState:
    if action["type"] == "open":
        if state.start:
            raise Refusal("opened", "The game has its opening position already.")
        colours = require_real(action["colours"])
        return replace(state, position=replace(state.position, colours=colours), start=colours)
    if not state.start:
        raise Refusal("unopened", "Show the referee all six faces first, or start from a solved cube.")
    if action["type"] == "accept":
        return replace(state, position=accept(state.position, acceptance(action)), last=None)
    turn = play(state.position, read_move(action["move"]))
    return replace(state, position=turn.after, last=turn)


def acceptance(action: Json) -> Acceptance:
    return Acceptance(action["colours"], action["marks"], action["player"], action["face"])
