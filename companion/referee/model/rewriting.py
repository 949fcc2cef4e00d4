"""Other games with the same twists.

Several moves make the same twists, a centre makes none, and two turns can cancel. So a history can have every colour
right, and yet have markers on the wrong stickers.
"""

import math
from collections.abc import Container, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from companion.referee import cubes
from companion.referee.model import chances
from companion.referee.model.hypotheses import Settled
from companion.rules.cube import Move, Turn
from vision.arrays import Array

A_MOVE = math.log(1 / 9)
_MORE_TURNS = 2  # than the believed history has in one leg, which bounds the search
_KEPT = 12  # games of each sort at each step, which bounds its time
_JUST_LEFT = 12.0  # natural log, by which the search favours a game that was on the believed way until its last move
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

    start: str  # the colours
    moves: Sequence[Marking]  # as they are believed to be
    gains: Array  # by sticker, the log odds that it got a marker in this time, against never
    blind: float = 0.0  # seconds, the longest for which the cube was out of sight

    @property
    def colours(self) -> str:
        """At its end."""
        return self.moves[-1].colours if self.moves else self.start

    @property
    def is_gap(self) -> bool:
        return self.blind >= _MORE_TURNS * chances.TURN_S

    def worth(self, sticker: int, colours: str) -> float:
        """Of one move, as a natural log."""
        is_expected = self.is_gap or colours == self.colours
        return A_MOVE + float(self.gains[sticker]) + math.log(1 if is_expected else chances.TURN_UNSEEN)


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
        way = {leg.start, *(move.colours for move in leg.moves)}
        for _ in range(len(leg.moves) + _MORE_TURNS):
            least = max(found.values(), default=-math.inf) - _HOPELESS
            steps = [step for game in going for step in _steps(game, going[game], leg) if step.worth > least]
            found = _best(found | _taken([step for step in steps if step.colours == leg.colours], way))
            going = _taken([step for step in steps if step.colours in way and step.colours != leg.colours], way)
            going |= _taken([step for step in steps if step.colours not in way], way)
    return found


def _steps(game: Settled, worth: float, leg: Leg) -> Iterator[_Step]:
    homes = cubes.homes(game.position.colours)
    for stage in game.whole_moves():
        colours = cubes.colours_of(cubes.twisted(game.cube, stage.made))
        yield _Step(worth + leg.worth(homes[stage.facelet], colours), game, stage.ways[0].move, colours)


def _taken(steps: Sequence[_Step], way: Container[str]) -> dict[Settled, float]:
    """`way` has the colours that the believed game went through."""

    def promise(step: _Step) -> float:
        return step.worth + _JUST_LEFT * (step.colours in way or step.before.position.colours in way)

    return {step.before.after(step.move): step.worth for step in nlargest(_KEPT, steps, key=promise)}


def _best(games: dict[Settled, float]) -> dict[Settled, float]:
    """One for each position."""
    by_position = {game.position: game for game in sorted(games, key=games.__getitem__)}
    return {game: games[game] for game in nlargest(_KEPT, by_position.values(), key=games.__getitem__)}
