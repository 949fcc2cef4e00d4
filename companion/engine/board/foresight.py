"""Where to leave the pieces: within reach of good spaces, and out of the opponents' reach."""

from collections.abc import Sequence

from companion.engine.board.worth import Worth
from companion.rules.board import Position, Roll, splits
from companion.rules.board.position import DIE, SPACES

_NEXT_ROLL = 0.8  # a card next turn is worth less than one now, since the opponents move first


def landings(position: Position, roll: Roll) -> list[int]:
    """The spaces that the mover has to deal with after a roll: a helper that stays has none."""
    return [space for space, step in zip(_pieces_after(position, roll), (roll.die, *roll.helpers), strict=True) if step]


def _pieces_after(position: Position, roll: Roll) -> list[int]:
    starts = position.players[position.mover].pieces
    return [(start + step) % SPACES for start, step in zip(starts, (roll.die, *roll.helpers), strict=True)]


class Foresight:
    """Weighs the mover's pieces by everybody's next roll, supposing that each is split as well as it can be."""

    def __init__(self, position: Position, worth: Worth, spaces: Sequence[float]) -> None:
        self._position, self._spaces, self._rivalry = position, spaces, worth.rivalry
        self._splits = {die: splits(position, die) for die in DIE}
        self._opponents = {}
        for seat in worth.rivalry:
            theirs = Worth(position, seat)
            asks = {other: theirs.blind_ask(other) for other in theirs.rivalry} | {position.mover: 0.0}
            self._opponents[seat] = (theirs.spaces(asks), theirs.blind_ask(position.mover))

    def after(self, roll: Roll) -> float:
        pieces = _pieces_after(self._position, roll)
        prospects = _NEXT_ROLL * self._next_roll(pieces, self._spaces)
        for seat, (spaces, ask) in self._opponents.items():
            exposed = list(spaces)
            for space in set(pieces):
                exposed[space] += ask
            prospects -= self._rivalry[seat] * self._next_roll(self._position.players[seat].pieces, exposed)
        return prospects

    def _next_roll(self, pieces: Sequence[int], spaces: Sequence[float]) -> float:
        """What a roll brings these pieces on average."""
        main, first, second = ([0.0, *(spaces[(start + step) % SPACES] for step in DIE)] for start in pieces)
        best = (main[die] + max(first[a] + second[b] for a, b in self._splits[die]) for die in DIE)
        return sum(best) / len(DIE)
