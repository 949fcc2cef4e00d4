"""Turns played after an end that nobody noticed. They are no fault, and are never ruled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.cube.facelets import COLOURS
from companion.cube.twists import Twist
from companion.referee import cubes
from companion.referee.model import chances
from companion.referee.model.history import Branches, Hypothesis
from companion.referee.model.placing import placing, step
from companion.referee.model.stages import Stage, Way
from companion.rules.cube import Move


@dataclass(frozen=True, eq=False)
class PlayingOn(Hypothesis):
    """The game is over, and the players have not noticed."""

    ways: tuple[Way, ...]

    @property
    def is_between_turns(self) -> bool:
        return not self.ways[0].left

    @cached_property
    def twists(self) -> Branches:
        def onward(move: Move, left: tuple[Twist, ...]) -> Hypothesis:
            return PlayingOn(cubes.twist(self.cube, left[0]), self.start, self.turns, (Way(move, left[1:]),))

        return [step(self.pace / len(self.ways), self.cube, onward(*way)) for way in self.ways if way.left]

    @cached_property
    def branches(self) -> Branches:
        return self.twists or playing_on(self)


def playing_on(over: Hypothesis) -> Branches:
    mark, chance = "XO"[cubes.count_markers(over.cube) % 2], chances.TURNS_A_SECOND * chances.END_UNNOTICED

    def reach(stage: Stage) -> Hypothesis:
        return PlayingOn(stage.on(over.cube, mark), over.start, over.turns, stage.ways)

    return placing(over, over.cube, chance, np.ones(len(COLOURS), bool), mark, reach, legal=True)
