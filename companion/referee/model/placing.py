"""Branches that any kind of hypothesis may have: a marker with its twists, or one step to a given cube."""

from collections.abc import Callable

import numpy as np

from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.model.branches import Action, Branch
from companion.referee.model.history import Branches, Hypothesis
from companion.referee.model.stages import Progress, Stage, Stages, after_each_twist, stages_for
from vision.arrays import Array

_ACTIONS: dict[Progress, Action] = {"placed": "placing", "centre": "marking", "twisted": "leap"}


def placing(
    base: Hypothesis,
    cube: Cube,
    chance: float,
    faces: Array,
    mark: str,
    reach: Callable[[Stage], Hypothesis],
    legal: bool,
    on_centre: float = 1.0,
) -> Branches:
    """A marker on one of the faces: by itself, and with as many of its twists as have been made.

    `on_centre` says how many times as likely it is there as on another cell.
    """

    def branch(action: Action, stages: Stages) -> Branch[Hypothesis]:
        def make(row: int) -> Hypothesis:
            return reach(stages.listed[stages.free(cube, faces)[row]])

        share = on_centre if action == _ACTIONS["centre"] else 1
        return Branch(action, chance * share, lambda: stages.rows(cube, faces, mark), make, legal)

    rules = base.position.rules
    return [branch(action, stages_for(rules, progress)) for progress, action in _ACTIONS.items()]


def step(chance: float, cube: Cube, onto: Hypothesis) -> "Branch[Hypothesis]":
    """From a cube to a hypothesis, by whatever action leads there."""
    twists = np.flatnonzero((after_each_twist(cube) == np.frombuffer(onto.cube, np.uint8)).all(1)).tolist()
    is_untwisted = cubes.colours_of(cube) == cubes.colours_of(onto.cube)
    return Branch[Hypothesis].of(chance, onto, "twist" if twists else "marking" if is_untwisted else "leap", twists[:1])
