"""The last turns before a cube, worked backward, so that a long retracing can be met half-way.

Which face was required depends on the faces won, and is not checked. So these are all that may lead to the cube.
"""

import numpy as np

from companion.referee import cubes
from companion.referee.cubes import MARKS, Cube, Disguises
from companion.referee.model.hypotheses import Settled
from companion.referee.model.stages import stages_for

_MOST = 60_000  # cubes, so many turns before


def run_up(base: Settled, cube: Cube, disguises: Disguises) -> list[set[Cube]]:
    """The cubes one turn before it, then two and so on, without markers. All since `base` are taken to show."""
    stages, codes = stages_for(base.position.rules), np.frombuffer(cube, np.uint8)
    is_old = cubes.marks_by_sticker(base.cube)[cubes.homes(cubes.colours_of(cube))] > 0
    listed, seems = (codes - codes % 3 * is_old)[None], np.frombuffer(disguises, np.uint8).reshape(-1, len(MARKS))
    is_finished, undoing = np.array([stage.is_finished for stage in stages.listed]), stages.sources.argsort(1)
    found: list[set[Cube]] = []
    for turn in reversed(range(np.count_nonzero(listed % 3))):
        mark = 1 + (base.position.turns + turn) % 2
        may_be_theirs = ((seems == seems[:, [mark]]) & (np.arange(len(MARKS)) > 0)).ravel()
        sources, moves = np.nonzero(may_be_theirs[listed[:, stages.markers]] & (is_finished | (not found)))
        if len(moves) > _MOST:
            break
        listed = np.take_along_axis(listed[sources], undoing[moves], 1)
        played = np.arange(len(moves)), stages.facelets[moves]
        listed[played] -= listed[played] % 3
        found.append(set(map(bytes, listed - listed % 3)))
    return found
