"""Whose marker is whose. Crosses and rings speak for themselves; dots are learned from each player's first move."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from vision.arrays import Array
from vision.encoding import MARK_PRIOR

PLAYERS = "XO"
_DARK_SPREAD, _SPREAD_BY_BRIGHTNESS = 0.05, 0.06  # how far one dot's colour strays, in shares of the cube's white
_ANOTHER_DOT = 3.2  # spreads: further than this from the only dot known, a dot is the other player's
_MISTAKEN_STYLE = 0.3  # how much a reading of the wrong style, a ring for a dot, still says "some marker"
_ADAPTING = 0.2


@dataclass(frozen=True, eq=False)
class Markers:
    dots: dict[str, Array] = field(default_factory=dict)  # by player: BGR over the cube's white
    symbols: frozenset[str] = frozenset()  # the players who were seen to use crosses or rings
    # The dots of a saved profile. They have no owner, because who is X changes from game to game.
    expected: tuple[Array, ...] = ()

    def evidence(self, marks: Array, dots: Array) -> Array:
        """Likelihoods of an empty cell, X's marker and O's, from the reader's four probabilities and dot colours."""
        none, cross, ring, dot = (marks / MARK_PRIOR).T
        owners = self._owners(dots)
        columns = [none]
        for player, symbol, owner in zip(PLAYERS, (cross, ring), owners.T, strict=True):
            if player in self.symbols or (self.symbols and not self.dots):
                columns.append(symbol + dot * _MISTAKEN_STYLE)
            elif self.dots:
                columns.append((dot + (cross + ring) * _MISTAKEN_STYLE) * owner + symbol * (player not in self.dots))
            else:
                columns.append(symbol + dot * owner)
        likelihood = np.stack(columns, axis=1) + 1e-9
        return likelihood / likelihood.sum(1, keepdims=True)

    def learned(self, player: str, marks: Array, dot: Array) -> "Markers":
        """With one cell that is known to hold this player's marker."""
        if player in self.dots:
            return replace(self, dots=self.dots | {player: self.dots[player] + _ADAPTING * (dot - self.dots[player])})
        if player in self.symbols:
            return self
        if marks[3] > marks[1] + marks[2]:
            return replace(self, dots=self.dots | {player: dot})
        return replace(self, symbols=self.symbols | {player})

    def _owners(self, dots: Array) -> Array:
        """For each dot, the probability that it is X's and that it is O's. The first dot ever seen is X's."""
        if not self.dots:
            return np.tile([1.0, 0.0], (len(dots), 1))
        known = list(self.dots.values())
        unclaimed = [dot for dot in self.expected if not is_among(dot, known)]
        stranger = np.min([np.full(len(dots), _ANOTHER_DOT), *(_spreads(dots, dot) for dot in unclaimed)], axis=0)
        spreads = [_spreads(dots, self.dots[player]) if player in self.dots else stranger for player in PLAYERS]
        widths = np.array([_spread(self.dots.get(player, known[0])) for player in PLAYERS])
        likelihood = (1 + np.square(np.stack(spreads, axis=1)) / 6) ** -4.5 / widths**3
        return likelihood / likelihood.sum(1, keepdims=True)


def is_among(dot: Array, others: Iterable[Array]) -> bool:
    return any(_spreads(dot, other) < _ANOTHER_DOT for other in others)


def _spreads(dots: Array, dot: Array) -> Array:
    return np.linalg.norm(dots - dot, axis=-1) / _spread(dot)


def _spread(dot: Array) -> float:
    return _DARK_SPREAD + _SPREAD_BY_BRIGHTNESS * float(dot.max())
