"""Looking further than the beam can afford to on every frame, when it does not account for a steady look."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

import numpy as np

from companion.referee import cubes
from companion.referee.appearance.views import View
from companion.referee.lattice.beam import Beam, Rival, Support
from companion.referee.model import chances
from companion.referee.model.branches import Branch, H, Rows, reachable
from companion.referee.model.games import fitting_games
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from vision.arrays import Array

_EVERY = 0.7  # seconds between two searches, which are slow
_MISSED_BY_THE_BEAM = 0.05  # it has tried the likely histories, and timed them better
_NO_TIME = 2e-3  # the chance that another turn fitted into a gap, under which none is searched for
_ANOTHER_TURN = 0.5  # however long the gap, players may have spent it otherwise
_GAMES, _GAMES_FROM_EARLIER = 700_000, 25_000  # the most that a search has time for, by where it starts
_WORTH_REFLECTING, _REFLECTED = 0.01, 1e4  # a chance, and the odds of a twin


class Root(NamedTuple):
    history: Settled
    chance: float
    missed: float  # seconds' worth of play that may have followed it


class WideSearch(Generic[H]):
    def __init__(self, missed: float = 0.0) -> None:
        self.missed = missed  # seconds' worth of play since the looks were last accounted for
        self.deep_tries = 0  # since then; whoever makes one counts it
        self._looks: set[tuple[float, int]] = set()  # that the last search had
        self._searched_at = -math.inf
        self._reached: dict[object, tuple[Rows, Array]] = {}

    def is_due(self, view: View, is_accounted_for: bool) -> bool:
        moment = view.moment
        self.missed += moment.play
        if is_accounted_for and view.steady:
            self.missed, self.deep_tries = 0.0, 0
        if is_accounted_for or view.steady <= self._looks or 0 <= moment.seconds - self._searched_at < _EVERY:
            return False
        self._looks, self._searched_at = view.steady, moment.seconds
        return True

    def widen(
        self,
        beam: Beam[H],
        roots: Sequence[tuple[H, float]],
        onward: float,
        most: int,
        support: Support[H] | None = None,
        beyond: bool = False,
    ) -> None:
        """Offers the beam the roots and what may have followed them, as in `reachable` and `Beam.consider`.

        `beyond` leaves the roots out. A beam that accounts for every look knows better whether nothing has happened.
        """
        another_turn = 4 ** math.floor(math.log(_MISSED_BY_THE_BEAM * chances.time_for(2, self.missed) + 1e-6, 4))
        key = onward, most, another_turn, *((root.cube, round(math.log(chance))) for root, chance in roots)
        if key not in self._reached:
            self._reached = {key: reachable(roots, onward, another_turn, most)}
        rows, priors = self._reached[key]
        if beyond:
            priors = priors * ~np.isin(rows.keys, cubes.keys(cubes.as_array([root.cube for root, _ in roots])))
        beam.consider(rows, priors, support)


def offer_rare_leaps(beam: Beam[Hypothesis], histories: Sequence[tuple[Settled, float]], onward: float) -> None:
    """Those from histories that are too far from the roots for a search to reach them. Each comes with its chance."""
    rare = [
        (branch, branch.rows[2] / history.pace * onward * chance)
        for history, chance in histories
        for branch in history.branches
        if branch.action == "rare leap"
    ]
    if rare:
        branches, priors = zip(*rare, strict=True)
        beam.consider(Rows.of(branches), np.concatenate(priors))


def offer_twins(beam: Beam[H], listed: Sequence[Rival[H]], twin: Callable[[H], H | None]) -> None:
    """Two colours were the wrong way round, so the hypotheses that seemed likely were the twins of the true ones."""
    twins = ((twin(each.hypothesis), each) for each in listed if each.chance > _WORTH_REFLECTING)
    if rivals := [Rival(found, _REFLECTED * of.chance, 0, 1 - of.mirrored) for found, of in twins if found]:
        beam.restore(rivals)


def offer_games(beam: Beam[Hypothesis], roots: Sequence[Root], support: Support[Hypothesis]) -> None:
    """Offers the beam the legal games from the roots that fit best. The first root is searched furthest."""
    found: list[Branch[Hypothesis]] = []
    for root, chance, seconds in roots:
        most = _GAMES if root is roots[0].history else _GAMES_FROM_EARLIER
        for turns, games in enumerate(fitting_games(root, beam.misfits, most), 1):
            prior = chance * chances.time_for(turns, seconds) * _MISSED_BY_THE_BEAM * _ANOTHER_TURN**turns
            found += [Branch[Hypothesis].of(prior * share, game) for game, share in games]
            if chances.time_for(turns + 1, seconds) < _NO_TIME:
                break
    if found:
        beam.consider(Rows.of(found), np.array([branch.chance for branch in found]), support)
