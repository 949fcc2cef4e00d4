"""From what a page asks for to the action that is stored."""

from dataclasses import dataclass, field
from random import Random

from companion.errors import Refusal
from companion.rules.board import Move, Override
from companion.rules.board.corrections import in_playable_order
from companion.rules.board.notation import read_move
from companion.store import Json
from companion.table.board import dealt, tracked
from companion.table.board.state import BoardState
from companion.table.kind import Viewer, parse

MAX_LINES = 16  # correcting everything about four players takes 13


@dataclass(frozen=True)
class _Question:
    opponent: int
    rank: str


@dataclass(frozen=True)
class _Request:
    """Holds exactly one of these."""

    lines: list[str] = field(default_factory=list)
    ask: _Question | None = None  # dealt games only
    waive: int | None = None  # real cards only: which of the latest action's tolls


def decide(state: BoardState, request: Json, viewer: Viewer, chance: Random) -> Json:
    asked = parse(request, _Request)
    if [bool(asked.lines), asked.ask is not None, asked.waive is not None].count(True) != 1:
        raise Refusal("bad-request", 'An action holds one of "lines", "ask" and "waive".')
    if asked.waive is not None:
        return tracked.waive(state, asked.waive).action() | {"replaces": True}
    state = state.fresh()
    if asked.ask:
        if not state.cards:
            raise Refusal("bad-request", "With real cards, an ask is sent as lines that give its outcome.")
        dealt.check_turn(state, viewer)
        state = state.then(dealt.answered(state, state.cards, asked.ask.opponent, asked.ask.rank))
    for move in _moves(state, asked.lines, viewer):
        if state.cards:
            dealt.check_turn(state, viewer)
            dealt.check_choice(state, move)
        state = state.then(move)
    return (dealt.run_on(state, chance) if state.cards else tracked.assume_tolls(state)).action()


def _moves(state: BoardState, lines: list[str], viewer: Viewer) -> list[Move]:
    if len(lines) > MAX_LINES:
        raise Refusal("bad-request", f"An action holds at most {MAX_LINES} lines.")
    moves = [read_move(line, state.position.names) for line in lines]
    overrides = [move for move in moves if isinstance(move, Override)]
    if overrides and viewer.seat is not None:
        raise Refusal("forbidden", "Only the shared table can correct the position.")
    if len(overrides) == len(moves):
        return [*in_playable_order(state.position, overrides)]
    if state.cards and len(moves) > 1:
        raise Refusal("bad-request", "A dealt game takes one move at a time.")
    return moves
