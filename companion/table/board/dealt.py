"""A game that the companion deals: who may choose what, and the action that a choice becomes."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.errors import Refusal
from companion.rules.board import (
    Concede,
    DealtGame,
    Draw,
    Move,
    Override,
    Question,
    Roll,
    SetHand,
    SetHouses,
    Skip,
    Toll,
)
from companion.rules.board.cards import Cards
from companion.rules.board.miscounts import taken_back_by
from companion.table.board.entries import Tap
from companion.table.board.state import BoardState, tap_of
from companion.table.kind import TABLE, Viewer

_NOT_ENTERED = "The companion holds the cards in this game, so hands and pairs cannot be entered."


def action(state: BoardState, cards: Cards, moves: Sequence[Move | Question], viewer: Viewer, chance: Random) -> Tap:
    """For one choice, or for corrections made together."""
    if state.shuffle_due:
        cards = replace(cards, pile=tuple(chance.sample(cards.pile, len(cards.pile))))
    corrected = replace(state.fresh(), cards=cards)
    game = DealtGame(state.position, cards, state.settings.optional)
    for move in moves:
        if isinstance(move, Override | Concede):
            corrected = _corrected(corrected, move, viewer)
            game = DealtGame(corrected.position, corrected.cards or cards, game.optional, corrected.plays)
            continue
        check_turn(state, viewer)
        if isinstance(move, Question) and not may_ask(state, viewer):
            raise Refusal("forbidden", "Only a rank in hand may be asked for, so ask on the player's own phone.")
        if not isinstance(move, Roll | Question | Skip) and not (game.optional and isinstance(move, Draw | Toll)):
            raise Refusal("dealt", _NOT_ENTERED)
        game = game.after(move, chance)
    plays = game.run_on(chance).plays
    drew = any(isinstance(made.move, Draw) for made in plays)
    return tap_of(plays, cards.pile if state.shuffle_due and drew else None)


def has_turn(state: BoardState, viewer: Viewer) -> bool:
    """The shared table may choose for any person, but not for the computer."""
    return viewer.seat == state.position.chooser or (viewer.seat is None and not state.computer)


def check_turn(state: BoardState, viewer: Viewer) -> None:
    position = state.position
    if not has_turn(state, viewer) and not position.winner:
        raise Refusal("not-your-turn", f"It is {position.names[position.chooser]}'s turn.")


def may_ask(state: BoardState, viewer: Viewer) -> bool:
    """Under `ask=held`, each refusal would tell the shared table of a rank that the mover lacks."""
    return not state.cards or viewer.seat is not None or state.position.ask_rule == "any"


def _corrected(state: BoardState, move: Override | Concede, viewer: Viewer) -> BoardState:
    """Refuses a correction that would set the counts at odds with the cards."""
    houses = state.position.players[move.seat].houses
    if isinstance(move, SetHand) or (isinstance(move, SetHouses) and len(move.spaces) != len(houses)):
        raise Refusal("dealt", _NOT_ENTERED)
    after = state.then(move)
    if viewer != TABLE and taken_back_by(state.position, move):
        raise Refusal(
            "needs-agreement", "That takes back what has been seen, so make the correction on the host computer."
        )
    return after
