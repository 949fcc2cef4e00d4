"""What browsers are told about a board game. This is the only module that lets a card out."""

from collections.abc import Sequence
from dataclasses import asdict

from companion.rules.board import Override, Position, duties_on, splits
from companion.rules.board.notation import write_move
from companion.rules.board.position import DIE, DRAW_SPACES, RANKS, SPACES
from companion.store import Json
from companion.table.board import tracked
from companion.table.board.narration import announcement, sentence
from companion.table.board.state import BoardState, Play, turns
from companion.table.kind import Viewer
from companion.table.replay import Replay

RECENT_TURNS = 12


def live(game: Replay[BoardState], viewer: Viewer) -> Json:
    state = game.state
    position = state.position
    recent = list(turns(game).items())[-RECENT_TURNS:]
    return {
        **_constants(state),
        "position": _position(position),
        "hand": state.cards.hands[viewer.seat] if state.cards and viewer.seat is not None else None,
        "prompt": _prompt(state) if viewer.seat in (None, position.mover) else None,
        "waivable": [position.names[toll.opponents[0]] for toll in tracked.waivable(state)],
        "log": [_turn(turn, plays) for turn, plays in recent],
        **_news(game),
    }


def review(game: Replay[BoardState]) -> Json:
    """Each turn with the position that it left. Dealt hands are shown once the game is over, and the pile never."""
    reviewed = []
    for turn, plays in turns(game).items():
        position, cards = (plays[-1].after, plays[-1].cards) if plays else (game.opening.position, game.opening.cards)
        reviewed.append(
            {
                **_turn(turn, plays),
                "position": _position(position),
                "hands": cards.hands if cards and game.state.position.winner else None,
            }
        )
    return {**_constants(game.opening), "turns": reviewed}


def _constants(state: BoardState) -> Json:
    return {
        "cards": "dealt" if state.cards else "real",
        "colours": state.colours,
        "rules": state.position.rules,
        "draw_spaces": DRAW_SPACES,
        "ranks": RANKS,
    }


def _position(position: Position) -> Json:
    players = [
        {
            "name": player.name,
            "pieces": player.pieces,
            "hand": player.hand,
            "houses": [{"space": house.space, "rank": house.rank} for house in player.houses],
        }
        for player in position.players
    ]
    winner = position.winner and position.players.index(position.winner)
    mover = None if position.winner else position.mover
    return {"players": players, "pile": position.pile, "mover": mover, "waiting": position.waiting, "winner": winner}


def _turn(turn: int, plays: Sequence[Play]) -> Json:
    moves = [{"line": made.line, "text": sentence(made), "override": isinstance(made.move, Override)} for made in plays]
    return {"turn": turn, "mover": plays[0].before.mover if turn else None, "moves": moves}


def _news(game: Replay[BoardState]) -> Json:
    """The caption for the latest entry, and the part of it that is spoken."""
    if game.entries and game.entries[-1].type == "undo":
        return {"caption": f"Undone: {sentence(game.undone[-1].after.plays[0])}", "spoken": ""}
    plays = game.state.plays
    spoken = announcement(plays)
    opening = f"{game.opening.position.names[0]} goes first."
    return {"caption": spoken or (sentence(plays[-1]) if plays else opening), "spoken": spoken}


def _prompt(state: BoardState) -> Json | None:
    """The mover's choices, worked out here so that the page needs no rules of its own."""
    position = state.position
    if position.winner:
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
