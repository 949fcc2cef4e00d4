"""Other games with the same twists.

Several moves make the same twists, a centre makes none, and two turns can cancel. So a history can have every colour
right, and yet have markers on the wrong stickers.
"""

import math
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from companion.referee import cubes
from companion.referee.model import chances
from companion.referee.model.hypotheses import Settled
from companion.rules.cube import Move, Turn
from vision.arrays import Array

A_MOVE = math.log(1 / 9)
_MORE_TURNS = 2  # in one leg
_KEPT = 12  # games
_HOPELESS = 12.0  # natural log, behind the best that has finished the leg


class Marking(NamedTuple):
    """A move, whether or not it was legal."""

    sticker: int
    colours: str  # that it left

    @classmethod
    def of(cls, turn: Turn) -> "Marking":
        return cls(cubes.homes(turn.before.colours)[turn.move.facelet], turn.after.colours)


class Leg(NamedTuple):
    """Play from one sight of the cube until the next that shows other colours, or until now."""

    colours: str  # at its end
    moves: Sequence[Marking]  # as they are believed to be
    gains: Array  # by sticker, the log odds that it got a marker in this time, against never

    def worth(self, sticker: int, colours: str) -> float:
        """Of one move, as a natural log."""
        return A_MOVE + float(self.gains[sticker]) + math.log(1 if colours == self.colours else chances.TURN_UNSEEN)


class _Step(NamedTuple):
    worth: float
    before: Settled
    move: Move
    colours: str


def rewritten(root: Settled, legs: Sequence[Leg]) -> dict[Settled, float]:
    """The likeliest games from the root through those legs, each with its log odds against the one believed."""
    found = {root: -sum(leg.worth(*move) for leg in legs for move in leg.moves)}
    for leg in legs:
        going, found = found, {game: worth for game, worth in found.items() if game.position.colours == leg.colours}
        for _ in range(len(leg.moves) + _MORE_TURNS):
            least = max(found.values(), default=-math.inf) - _HOPELESS
            steps = [step for game in going for step in _steps(game, going[game], leg) if step.worth > least]
            found = _best(found | _taken([step for step in steps if step.colours == leg.colours]))
            going = _taken([step for step in steps if step.colours != leg.colours])
    return found


def _steps(game: Settled, worth: float, leg: Leg) -> Iterator[_Step]:
    homes = cubes.homes(game.position.colours)
    for stage in game.whole_moves():
        colours = cubes.colours_of(cubes.twisted(game.cube, stage.made))
        yield _Step(worth + leg.worth(homes[stage.facelet], colours), game, stage.ways[0].move, colours)


def _taken(steps: Sequence[_Step]) -> dict[Settled, float]:
    return {step.before.after(step.move): step.worth for step in nlargest(_KEPT, steps, key=lambda step: step.worth)}


def _best(games: dict[Settled, float]) -> dict[Settled, float]:
    """One for each position."""
    by_position = {game.position: game for game in sorted(games, key=games.__getitem__)}
    return {game: games[game] for game in nlargest(_KEPT, by_position.values(), key=games.__getitem__)}
