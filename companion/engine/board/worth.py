"""What an ask, a toll or a space is worth to a seat. The unit is one draw from the pile."""

from collections.abc import Collection, Mapping
from functools import cache

from companion.rules.board import Position
from companion.rules.board.position import DECK_SIZE, DRAW_SPACES, RANKS, SPACES


@cache
def draws_to_win(pairs_wanted: int, hand: int) -> float:
    """How many draws it takes on average to make that many pairs, beginning with `hand` cards of different ranks."""
    if pairs_wanted <= 0:
        return 0.0
    pairing = 3 * hand / (DECK_SIZE - hand)
    if_paired = draws_to_win(pairs_wanted - 1, hand - 1) if hand else 0.0
    if_not = draws_to_win(pairs_wanted, hand + 1) if hand < len(RANKS) else 0.0
    return 1 + pairing * if_paired + (1 - pairing) * if_not


class Worth:
    """The worth of things to one seat. Their cost to an opponent counts too, and most if that opponent leads."""

    def __init__(self, position: Position, seat: int) -> None:
        self._position, self._seat = position, seat
        self._behind = [self._draws_to_win(other) for other in range(len(position.players))]
        rivals = (other for other, player in enumerate(position.players) if player.is_playing and other != seat)
        threats = {other: self._behind[other] ** -2 for other in rivals}
        self.rivalry = {other: threat / sum(threats.values()) for other, threat in threats.items()}
        self.draw = 1.0 if position.pile else 0.0
        self.pair = self._behind[seat] - self._draws_to_win(seat, pairs=1, cards=-1)
        self.odd_card = self._behind[seat] - self._draws_to_win(seat, cards=1)

    def card_lost(self, seat: int) -> float:
        """How far losing a card sets that seat back."""
        return self._draws_to_win(seat, cards=-1) - self._behind[seat]

    def ask(self, opponent: int, chance: float, pairs: bool) -> float:
        """An ask that hits with this `chance`, for a rank that `pairs` a card in the hand or does not."""
        hit = (self.pair if pairs else self.odd_card) + self.rivalry[opponent] * self.card_lost(opponent)
        return chance * hit + (1 - chance) * self.draw

    def blind_ask(self, opponent: int) -> float:
        """An ask by somebody who knows only how many cards each hand has."""
        players = self._position.players
        if not players[self._seat].hand and self._position.ask_rule == "held":
            return 0.0
        return self.ask(opponent, players[opponent].hand / len(RANKS), pairs=players[self._seat].hand > 0)

    def spaces(self, asks: Mapping[int, float]) -> list[float]:
        """The worth of landing on each space, given that of asking each opponent."""
        worth = [0.0] * SPACES
        for opponent, ask in asks.items():
            for space in self._position.players[opponent].pieces:
                worth[space] = max(worth[space], ask)
        toll = self.card_lost(self._seat)
        for opponent in asks:
            for space in _built_on(self._position, opponent):
                worth[space] -= toll
        for space in DRAW_SPACES:
            worth[space] += self.draw
        return worth

    def _draws_to_win(self, seat: int, *, pairs: int = 0, cards: int = 0) -> float:
        player = self._position.players[seat]
        hand = min(max(player.hand + cards, 0), len(RANKS))
        return draws_to_win(self._position.pairs_to_win - len(player.houses) - pairs, hand)


def _built_on(position: Position, seat: int) -> Collection[int]:
    return {house.space for house in position.players[seat].houses}
