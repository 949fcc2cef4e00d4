"""The choices of whoever is next, worked out here so that the page needs no rules of its own."""

from collections.abc import Sequence
from dataclasses import asdict

from companion.rules.board import Position, duties_on, splits
from companion.rules.board.notation import write_move
from companion.rules.board.position import DIE, SPACES
from companion.store import Json
from companion.table.board import dealt, tracked
from companion.table.board.state import BoardState
from companion.table.kind import Viewer


def prompt(state: BoardState, viewer: Viewer) -> Json | None:
    position = state.position
    if position.winner or not dealt.has_turn(state, viewer):
        return None
    if not position.duties:
        return {"splits": {die: splits(position, die) for die in DIE}, "landings": _landings(position)}
    duty = position.duties[0]
    asked: Sequence[int | None] = duty.opponents if duty.kind == "ask" else [None]
    offers = [{"opponent": seat, "outcomes": {} if state.cards else _outcomes(position, seat)} for seat in asked]
    return {"duty": asdict(duty), "offers": offers}


def _landings(position: Position) -> list[list[Json]]:
    """By piece and then by distance, from 0: the space reached, and what awaits there."""

    def landing(piece: int, start: int, distance: int) -> Json:
        space = (start + distance) % SPACES
        duties = duties_on(position, piece, space) if distance else ()
        return {"space": space, "awaits": [{"kind": duty.kind, "opponents": duty.opponents} for duty in duties]}

    pieces = enumerate(position.players[position.mover].pieces)
    return [[landing(piece, start, distance) for distance in (0, *DIE)] for piece, start in pieces]


def _outcomes(position: Position, opponent: int | None) -> dict[str, list[str]]:
    ways = tracked.outcomes(position, opponent)
    return {name: [write_move(move, position.names) for move in moves] for name, moves in ways.items()}
