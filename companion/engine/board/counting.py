"""Counting cards: what the asks, answers and pairs that everyone heard say about the other hands.

A pair is laid at once, so a hand holds at most one card of a rank, and "does it hold a king?" is all there is to know.
"""

from collections import Counter
from dataclasses import dataclass, field

from companion.rules.board import Ask, Draw, Pair, SeatView, Toll
from companion.rules.board.cards import rank_of
from companion.rules.board.position import RANKS

_SUITS = 4
_SPARED_BY_A_TOLL = 0.75  # the chance for one card of a usual hand, of about four
_ASKERS_HOLD = 0.8  # where the rules let people ask for any rank, they still mostly ask for their own


@dataclass
class _Clues:
    """What was last learned about each rank in one hand, and how many unseen cards have come and gone since."""

    draws: int = 0
    tolls: int = 0
    latest: dict[str, tuple[float, int, int]] = field(default_factory=dict)  # the chance, with draws and tolls then

    def learn(self, rank: str, chance: float) -> None:
        self.latest[rank] = (chance, self.draws, self.tolls)

    def chance(self, rank: str, per_draw: float) -> float:
        chance, draws, tolls = self.latest[rank]
        kept = chance * _SPARED_BY_A_TOLL ** (self.tolls - tolls)
        return kept + (1 - kept) * (1 - (1 - per_draw) ** (self.draws - draws))


def chances_held(view: SeatView) -> dict[int, dict[str, float]]:
    """For each opponent's seat and each rank, the chance that they hold it."""
    unseen = _unseen(view)
    clues = _clues(view)
    opponents = (seat for seat in range(len(view.position.players)) if seat != view.seat)
    return {seat: _hand_chances(view.position.players[seat].hand, clues[seat], unseen) for seat in opponents}


def _unseen(view: SeatView) -> dict[str, int]:
    """How many cards of each rank are in the pile or the other hands."""
    own = Counter(map(rank_of, view.hand))
    laid = Counter(house.rank for player in view.position.players for house in player.pairs)
    return {rank: _SUITS - own[rank] - 2 * laid[rank] for rank in RANKS}


def _clues(view: SeatView) -> list[_Clues]:
    clues = [_Clues() for _ in view.position.players]
    asker_holds = 1.0 if view.position.ask_rule == "held" else _ASKERS_HOLD
    for seen in view.history:
        mover = seen.before.mover
        match seen.move:
            case Ask(opponent, hit, str(rank)):
                clues[opponent].learn(rank, 0.0)
                clues[mover].learn(rank, 1.0 if hit else asker_holds)
            case Pair(seat, str(rank)) if seen.before.turns:  # a dealt pair may have come from three of a kind
                clues[seat].learn(rank, 0.0)
            case Draw():
                clues[mover].draws += 1
            case Toll():
                clues[mover].tolls += 1
    return clues


def _hand_chances(cards: int, clues: _Clues, unseen: dict[str, int]) -> dict[str, float]:
    """Ranks with a clue keep its chance, and the rest of the hand is spread over the others."""
    total = sum(unseen.values()) or 1
    known = {rank: clues.chance(rank, unseen[rank] / total) for rank in clues.latest if unseen[rank]}
    explained = sum(known.values())
    if explained > cards:
        known = {rank: chance * cards / explained for rank, chance in known.items()}
    open_cards = sum(copies for rank, copies in unseen.items() if rank not in known) or 1
    per_card = max(cards - explained, 0) / open_cards
    return {rank: known.get(rank, min(per_card * copies, 1.0)) for rank, copies in unseen.items()}
