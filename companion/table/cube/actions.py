"""What may be asked of a cube game, and the action that is stored for it."""

import msgspec
from msgspec.structs import replace

from companion.errors import Refusal
from companion.rules.cube import Move
from companion.rules.cube.overrides import Acceptance
from companion.rules.cube.record import Concession, Item, Swap, Written, read_move
from companion.table.cube import lesson, words
from companion.table.cube.entries import Accepted, Action, Conceded, Played, Swapped
from companion.table.cube.state import CubeState, acceptance
from companion.table.kind import Viewer, parse


class _Inside(Viewer):
    """A viewer that no request from a browser can be, so that a tap cannot pass for a ruling or the computer's move."""


REFEREE = _Inside()
COMPUTER = _Inside()


class _Request(msgspec.Struct):
    action: Action


def decide(state: CubeState, request: object, viewer: Viewer) -> Action:
    action = parse({"action": request}, _Request).action
    if isinstance(action, Played):
        move = read_move(action.move)
        action = replace(action, move=str(move))
        action = action if viewer is REFEREE else replace(action, retraced=False, stickers=None)
        if state.mode == "taps" and viewer is not COMPUTER:
            _require_free_to_play(state, move)
    if isinstance(action, Conceded) and state.computer and state.computer.player == action.player:
        raise Refusal("forbidden", "The computer does not concede.")
    if isinstance(action, Swapped) and state.is_computers_turn and viewer is not COMPUTER:
        raise Refusal("not-your-turn", "It is the computer's turn.")
    if viewer is REFEREE:
        return replace(action, by="referee")
    is_ordinary = isinstance(action, Conceded | Swapped) or (state.mode == "taps" and isinstance(action, Played))
    return replace(action, by=None if is_ordinary else "table", learned=None)


def _require_free_to_play(state: CubeState, move: Move) -> None:
    """Only on the screen's cube: on a real one the players make every move, and have the last word."""
    if state.is_computers_turn:
        raise Refusal("not-your-turn", "It is the computer's turn.")
    if (card := lesson.card(state)) and card.move and card.move != move:
        raise Refusal("lesson", f"For the lesson, play {words.cell(card.move, state.colour_names)}.")


def from_item(item: Item) -> Action:
    """The action for an item of a record."""
    if isinstance(item, Swap):
        return Swapped()
    if isinstance(item, Concession):
        return Conceded(item.player)
    if isinstance(item, Acceptance):
        won = None if item.won is None else dict(item.won)
        return Accepted(item.colours, item.marks, item.player, item.face, won, by="table")
    return Played(str(item.move), item.retraced, by="table" if item.tapped else None)


def to_item(action: Played | Accepted | Conceded | Swapped) -> Item:
    if isinstance(action, Swapped):
        return Swap()
    if isinstance(action, Conceded):
        return Concession(action.player)
    if isinstance(action, Accepted):
        return acceptance(action)
    return Written(read_move(action.move), tapped=action.by == "table", retraced=action.retraced)
