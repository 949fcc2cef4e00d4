"""What may be asked of a cube game, and the action that is stored for it."""

from typing import Any

import msgspec

from companion.errors import Refusal
from companion.rules.cube import Move
from companion.rules.cube.overrides import Acceptance
from companion.rules.cube.record import Written, read_move
from companion.store import Json
from companion.table.cube import lesson, words
from companion.table.cube.state import CubeState, acceptance
from companion.table.kind import Viewer, parse


class _Inside(Viewer):
    """A viewer that no request from a browser can be, so that a tap cannot pass for a ruling or the computer's move."""


REFEREE = _Inside()
COMPUTER = _Inside()
_REFEREES_OWN = ("learned", "retraced")


class _Action(msgspec.Struct, kw_only=True, omit_defaults=True):
    learned: Any = None


class _Open(_Action, tag="open"):
    colours: str
    scheme: dict[str, str] | None = None


class _Move(_Action, tag="move"):
    move: str
    retraced: bool = False


class _Accept(_Action, tag="accept"):
    colours: str
    marks: str
    player: str
    face: str | None = None
    won: dict[str, str] | None = None
    scheme: dict[str, str] | None = None


class _Request(msgspec.Struct):
    action: _Open | _Move | _Accept


def decide(state: CubeState, request: Json, viewer: Viewer) -> Json:
    wanted = parse({"action": request}, _Request).action
    if isinstance(wanted, _Move):
        move = read_move(wanted.move)
        wanted.move = str(move)
        if state.mode == "taps" and viewer is not COMPUTER:
            _require_free_to_play(state, move)
    action: Json = msgspec.to_builtins(wanted)
    if isinstance(wanted, _Accept):
        action["face"] = wanted.face
    if viewer is REFEREE:
        return action | {"by": "referee"}
    action = {key: value for key, value in action.items() if key not in _REFEREES_OWN}
    return action if state.mode == "taps" and isinstance(wanted, _Move) else action | {"by": "table"}


def _require_free_to_play(state: CubeState, move: Move) -> None:
    """Only on the screen's cube: on a real one the players make every move, and have the last word."""
    if state.is_computers_turn:
        raise Refusal("not-your-turn", "It is the computer's turn.")
    if (card := lesson.card(state)) and card.move and card.move != move:
        raise Refusal("lesson", f"For the lesson, play {words.cell(card.move, state.colour_names)}.")


def from_item(item: Written | Acceptance) -> Json:
    """The action for an item of a record."""
    if isinstance(item, Acceptance):
        cube = {"colours": item.colours, "marks": item.marks, "player": item.player, "face": item.face}
        return {"type": "accept", **cube, **({} if item.won is None else {"won": dict(item.won)}), "by": "table"}
    tapped, retraced = {"by": "table"} if item.tapped else {}, {"retraced": True} if item.retraced else {}
    return {"type": "move", "move": str(item.move), **tapped, **retraced}


def to_item(action: Json) -> Written | Acceptance:
    if action["type"] == "accept":
        return acceptance(action)
    return Written(read_move(action["move"]), tapped=action.get("by") == "table", retraced="retraced" in action)
