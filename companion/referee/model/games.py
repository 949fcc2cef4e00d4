"""Every way in which a game can go on for a few turns, as arrays, since there are hundreds of thousands.

A line of markers is taken to free the choice of face whether it has won or not, so a few of these games are not legal.
The rules have the last word on those that are chosen.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from companion.cube.facelets import COLOURS
from companion.referee.cubes import MARKS
from companion.referee.model.hypotheses import Settled
from companion.referee.model.stages import Stages, stages_for
from companion.referee.ranking import leaders
from companion.rules.cube import IllegalMove
from companion.rules.cube.lines import LINES
from vision.arrays import Array

_LINES = np.array(LINES).T
_FEWEST_MOVES = 6  # in a turn, as a rule
_AT_ONCE = 2_000  # games, whose arrays then fit in the processor's cache
_KEPT = 100  # games of each length that are offered to the beam, which has only so much room


class _Games(NamedTuple):
    cubes: Array
    landed: Array  # the required face, or -1 if the choice is free
    lined: Array  # by game and face: it has had a line
    shares: Array  # of all games of that length
    moves: Array  # indices of stages

    def at(self, chosen: Array) -> "_Games":
        return _Games(*(field[chosen] for field in self))


def fitting_games(base: Settled, misfits: Callable[[Array], Array], most: int) -> Iterator[list[tuple[Settled, float]]]:
    """For one more turn at a time, the games that fit best, each with its share of all games of its length.

    `misfits` gives each cube a cost, which is infinite if it does not fit. No length has more than `most` games.
    """
    position, stages = base.position, stages_for(base.position.rules)
    finished = np.flatnonzero([stage.is_finished and not position.result for stage in stages.listed])
    facelets, mark = stages.facelets[finished], MARKS.index(position.player)
    games = _Games(
        np.frombuffer(base.cube, np.uint8)[None],
        np.array([COLOURS.index(position.must_play) if position.must_play else -1]),
        np.array([[face in dict(position.won) for face in COLOURS]]),
        np.ones(1, np.float32),
        np.zeros((1, 0), np.uint8),
    )
    played = cache(lambda moves: played(moves[:-1]).after(stages.listed[moves[-1]].ways[0].move) if moves else base)
    while True:
        landed = games.landed[:, None]
        is_open = (games.cubes[:, facelets] % 3 == 0) & ((landed < 0) | (landed == facelets // 9))
        sources, moves = np.nonzero(is_open)
        if not 0 < len(moves) <= most:
            return
        is_last = len(moves) * _FEWEST_MOVES > most
        games = games._replace(shares=games.shares / np.maximum(is_open.sum(1, np.float32), 1))
        parts = (
            _after(games.at(sources[k : k + _AT_ONCE]), finished[moves[k : k + _AT_ONCE]], stages, mark, is_last)
            for k in range(0, len(moves), _AT_ONCE)
        )
        games = _joined(_best(part, misfits) if is_last else part for part in parts)
        best, found = _best(games, misfits), []
        for path, share in zip(best.moves.tolist(), best.shares.tolist(), strict=True):
            with suppress(IllegalMove):
                found.append((played(tuple(path)), share))
        yield found
        if is_last:
            return
        mark = len(MARKS) - mark


def _after(games: _Games, moves: Array, stages: Stages, mark: int, is_last: bool) -> _Games:
    each, placed = np.arange(len(moves)), games.cubes
    placed[each, stages.facelets[moves]] += mark
    twisted = placed.take(stages.sources[moves] + 54 * each[:, None])
    games = games._replace(cubes=twisted, moves=np.column_stack([games.moves, moves.astype(np.uint8)]))
    if is_last:
        return games
    lined, landed = games.lined | _lined(placed) | _lined(twisted), stages.markers[moves] // 9
    is_free = lined[each, landed] | (twisted.reshape(-1, 6, 9)[each, landed] % 3).all(1)
    return games._replace(landed=np.where(is_free, -1, landed), lined=lined)


def _lined(cubes: Array) -> Array:
    first, second, third = np.ascontiguousarray(cubes.T % 3)[_LINES]
    return (first & second & third).reshape(len(COLOURS), -1, len(cubes)).any(1).T


def _joined(parts: Iterable[_Games]) -> _Games:
    return _Games(*map(np.concatenate, zip(*parts, strict=True)))


def _best(games: _Games, misfits: Callable[[Array], Array]) -> _Games:
    costs = misfits(games.cubes)
    fitting = np.flatnonzero(np.isfinite(costs))
    return games.at(fitting[leaders(games.shares[fitting] * np.exp(-costs[fitting]), _KEPT)])
