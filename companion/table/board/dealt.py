"""A game that the companion deals: players roll, split and ask, and the cards do the rest."""

from random import Random

from companion.errors import Refusal
from companion.rules.board import Ask, Move, Override, Roll, SetHand, SetHouses, Skip, Toll
from companion.rules.board.cards import Cards, forced_move
from companion.rules.board.position import RANKS
from companion.table.board.state import BoardState
from companion.table.kind import Viewer


def answered(state: BoardState, cards: Cards, opponent: int, rank: str) -> Ask:
    """An ask, with the answer that the opponent's hand gives."""
    if opponent not in range(len(state.position.players)) or rank not in RANKS:
        raise Refusal("bad-request", "An ask names a player's seat, and a rank from A to K.")
    return Ask(opponent, bool(cards.held(opponent, rank)), rank)


def check_choice(state: BoardState, move: Move) -> None:
    """Refuses a move that the cards must decide, or that would set the counts at odds with them."""
    if isinstance(move, SetHouses):
        allowed = len(move.spaces) == len(state.position.players[move.seat].houses)
    else:
        allowed = isinstance(move, Roll | Skip | Override) and not isinstance(move, SetHand)
    if not allowed:
        raise Refusal("dealt", "The companion holds the cards in this game, so hands and pairs cannot be entered.")


def check_turn(state: BoardState, viewer: Viewer) -> None:
    position = state.position
    if viewer.seat not in (None, position.mover) and not position.winner:
        raise Refusal("not-your-turn", f"It is {position.names[position.mover]}'s turn.")


def run_on(state: BoardState, chance: Random | None = None) -> BoardState:
    """Plays on until somebody has a choice. Only tolls need `chance`, and the deal has none."""
    while state.cards and (move := forced_move(state.cards, state.position)):
        luck = None
        if chance and move == Toll():
            hand, pile = state.cards.hands[state.position.mover], state.cards.pile
            luck = (chance.randrange(len(hand)), chance.randrange(len(pile) + 1))
        state = state.then(move, luck)
    return state
