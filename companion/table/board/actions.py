"""From what a page asks for to the action that is stored."""

from dataclasses import dataclass, field, replace
from random import Random

from msgspec import structs

from companion.errors import Refusal
from companion.rules.board import Concede, Move, Override, Question, Roll, SetPieces
from companion.rules.board.corrections import in_playable_order
from companion.rules.board.notation import read_move
from companion.table.board import dealt, tracked
from companion.table.board.entries import Tap
from companion.table.board.state import BoardState, tap_of
from companion.table.kind import Viewer, parse

MAX_LINES = 16  # correcting everything about four players takes 13


@dataclass(frozen=True)
class _Request:
    """Holds exactly one of these."""

    lines: list[str] = field(default_factory=list)
    ask: Question | None = None  # dealt games only
    waive: int | None = None  # real cards only: which of the latest action's tolls


def decide(state: BoardState, request: object, viewer: Viewer, chance: Random) -> Tap:
    tap = _tap(state, parse(request, _Request), viewer, chance)
    first = read_move(tap.lines[0], state.position.names)
    if state.scripted not in ("", tap.lines[0]) and not isinstance(first, Concede):
        raise Refusal("lesson", "In a game you could do that. For the lesson, follow its card.")
    is_override = isinstance(first, Roll) and not tap.replaces and state.thrown not in (None, first.die)
    return structs.replace(tap, thrown=state.thrown) if is_override else tap


def _tap(state: BoardState, asked: _Request, viewer: Viewer, chance: Random) -> Tap:
    if [bool(asked.lines), asked.ask is not None, asked.waive is not None].count(True) != 1:
        raise Refusal("bad-request", 'An action holds one of "lines", "ask" and "waive".')
    if asked.waive is not None:
        return tap_of(tracked.waive(state, asked.waive).plays, replaces=True)
    moves = _moves(state, asked.lines, viewer)
    if state.cards:
        return dealt.action(state, state.cards, [asked.ask] if asked.ask else moves, viewer, chance)
    if asked.ask:
        raise Refusal("bad-request", "With real cards, an ask is sent as lines that give its outcome.")
    state = state.fresh()
    for move in moves:
        state = state.then(move)
    return tap_of(tracked.assume_tolls(state).plays)


def _moves(state: BoardState, lines: list[str], viewer: Viewer) -> list[Move]:
    if len(lines) > MAX_LINES:
        raise Refusal("bad-request", f"An action holds at most {MAX_LINES} lines.")
    moves = [_as_meant(read_move(line, state.position.names)) for line in lines]
    overrides = [move for move in moves if isinstance(move, Override)]
    if overrides and viewer.seat is not None:
        raise Refusal("forbidden", "Only the shared table can correct the position.")
    for seat in (move.seat for move in moves if isinstance(move, Concede)):
        if viewer.seat not in (None, seat) or state.settings.computers[seat]:
            raise Refusal("forbidden", "Players concede for themselves, and the computer does not.")
    if len(overrides) == len(moves):
        return [*in_playable_order(state.position, overrides)]
    if state.cards and len(moves) > 1:
        raise Refusal("bad-request", "A dealt game takes one move at a time.")
    return moves


def _as_meant(move: Move) -> Move:
    """Only in a record does what a wrong landing caused still stand."""
    return replace(move, how="recounted") if isinstance(move, SetPieces) and move.how == "landed" else move
