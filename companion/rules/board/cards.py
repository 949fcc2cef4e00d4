"""The cards themselves, for games that the companion deals. A card is its rank and suit, such as `10H`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from companion.errors import Refusal
from companion.rules.board.miscounts import USED_SINCE
from companion.rules.board.moves import Ask, Concede, Draw, Move, Pair, Toll
from companion.rules.board.position import HAND_SIZE, RANKS, Position

DECK = tuple(rank + suit for rank in RANKS for suit in "SHDC")

# A toll's luck: which card of the sorted hand is taken, and how deep in the pile it is buried.
Luck = tuple[int, int]


def rank_of(card: str) -> str:
    return card[:-1]


@dataclass(frozen=True)
class Cards:
    hands: tuple[tuple[str, ...], ...]  # by seat, each in the order of DECK
    pile: tuple[str, ...]  # the top card first

    def held(self, seat: int, rank: str | None) -> list[str]:
        return [card for card in self.hands[seat] if rank_of(card) == rank]

    def moved(self, seat: int, *, gains: Sequence[str] = (), loses: Sequence[str] = ()) -> Self:
        hand = _sorted([card for card in (*self.hands[seat], *gains) if card not in loses])
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))


def deal(deck: Sequence[str], players: int) -> Cards:
    hands = tuple(_sorted(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in range(players))
    return Cards(hands, tuple(deck[players * HAND_SIZE :]))


def forced_move(cards: Cards, position: Position, optional: bool = False) -> Move | None:
    """What happens next without anyone deciding: a pair is laid down and, unless `optional`, a toll or a draw."""
    if position.winner:
        return None
    for seat, hand in enumerate(cards.hands):
        for rank, following in pairwise(map(rank_of, hand)):
            if rank == following:
                return Pair(seat, rank)
    if optional:
        return None
    if position.waiting == "toll":
        return Toll()
    return Draw() if position.waiting == "draw" else None


def follow(cards: Cards, mover: int, move: Move, luck: Luck | None = None) -> Cards:
    """Moves the cards as a legal move requires. A toll needs its `luck`."""
    match move:
        case Ask(opponent, True, rank):
            given = cards.held(opponent, rank)[:1]
            return cards.moved(opponent, loses=given).moved(mover, gains=given)
        case Draw():
            return replace(cards.moved(mover, gains=cards.pile[:1]), pile=cards.pile[1:])
        case Toll() if luck:
            taken, depth = cards.hands[mover][luck[0]], luck[1]
            return replace(cards.moved(mover, loses=[taken]), pile=(*cards.pile[:depth], taken, *cards.pile[depth:]))
        case Pair(seat, rank):
            return cards.moved(seat, loses=cards.held(seat, rank)[:2])
        case Concede(seat):
            return replace(cards.moved(seat, loses=cards.hands[seat]), pile=cards.pile + cards.hands[seat])
        case _:
            return cards


def without(cards: Cards, before: Cards, after: Cards) -> Cards:
    """As they would be without an earlier move, which led from the one to the other."""
    for seat, (was, became) in enumerate(zip(before.hands, after.hands, strict=True)):
        gained, lost = set(became) - set(was), set(was) - set(became)
        if not gained <= set(cards.hands[seat]):
            raise Refusal("override", USED_SINCE)
        cards = cards.moved(seat, gains=list(lost), loses=list(gained))
    drawn, paid = [card for card in before.pile if card not in after.pile], set(after.pile) - set(before.pile)
    if not paid <= set(cards.pile):
        raise Refusal("override", USED_SINCE)
    return replace(cards, pile=(*drawn, *(card for card in cards.pile if card not in paid)))


def _sorted(hand: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(hand, key=DECK.index))
