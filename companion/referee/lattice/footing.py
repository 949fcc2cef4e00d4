"""What a wider search stands on: the positions that were last borne out, and the looks that did so.

Among so many games, some fit any one face. One that parts from what was believed must fit those looks too.
"""

from collections import deque
from collections.abc import Sequence
from functools import partial

import numpy as np

from companion.referee.appearance.sightings import Sighting
from companion.referee.lattice.odds import Odds
from companion.referee.lattice.searching import Root
from companion.referee.lattice.weighing import costs_along
from companion.referee.lattice.witness import Witness
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis, agree, follows
from companion.referee.model.hypotheses import Settled, Twisting
from companion.rules.cube import Position
from vision.arrays import Array

_LOOKS = 12  # that a rival game must fit too, as among so many some fit any one face
_TURNS_BACK = 3  # rulings from before which a search may start, in case they were wrong
_WORTH_SEARCHING = 0.1  # the chance of a history
_SAYS_NOTHING = 2.0  # cost, as a lamp misleads every look alike
# The cost of the worst look, the next, and so on. A few may have been of a fidget that the true history leaves out.
_MOST_OBJECTION = 4.0 * np.arange(1, _LOOKS + 1)[:, None]


class Footing:
    def __init__(self, opening: Settled) -> None:
        self._opening = opening
        self._looks = deque[Sighting](maxlen=_LOOKS)
        self.firm: Odds[Hypothesis] | None = None  # when a legal history, borne out, last accounted for every look
        self._believed: Odds[Hypothesis] | None = None  # the same, borne out or not
        self._fitted: set[tuple[float, int]] = set()  # the looks that it had
        self._play = 0.0  # seconds' worth, in all
        self._borne_out_at: dict[Position, float] = {}  # by that clock

    def watch(self, odds: Odds[Hypothesis], is_borne_out: bool, witness: Witness) -> None:
        """Call on every step."""
        view = odds.view
        self._looks.extend(each for each in view.ended if each.name in self._fitted)
        self._play += view.moment.play
        if odds.accounts_for_all and view.steady:
            self._believed, self._fitted = odds, view.steady
            if is_borne_out and not (self.is_leap(odds.best) and witness.overruled(odds)):
                self.firm, self._borne_out_at[odds.best.position] = odds, self._play

    def retell(self, odds: Odds[Hypothesis]) -> None:
        """The remembered looks are now those of these histories."""
        self._believed, self.firm = odds, None

    def is_leap(self, history: Hypothesis) -> bool:
        """Whether it has twists of several turns, made or due, that no steady look has borne out.

        One slip may leave the same face.
        """
        new = history.position.turns - self.firm.best.position.turns if self.firm else 0
        twisted = sum(bool(turn.twists) for turn in history.turns[-new:]) if new > 0 else 0
        return history.is_legal and twisted + isinstance(history, Twisting) > 1

    def bases(self, logged: Settled | None) -> list[Settled]:
        """The last ruling, and the positions that it can be withdrawn to."""
        if logged is None:
            return [self._opening]
        return [logged, *map(logged.before, range(1, min(len(logged.turns), _TURNS_BACK) + 1))]

    def roots(self, logged: Settled | None, missed: float) -> list[Root]:
        """The same, to search from. `missed` is the least that each has."""
        if logged is None:
            return [Root(self._opening, 1.0, missed)]
        stands = self.firm.of(lambda each: agree(each, logged)) if self.firm else 1.0
        return [
            self._root(base, chances.MISRULED / back if back else max(stands, chances.MISRULED), missed)
            for back, base in enumerate(self.bases(logged))
        ]

    def unruled(self, logged: Settled | None) -> list[tuple[Settled, float]]:
        """The histories that were last believed and are ahead of the log, each with its chance."""
        if not (logged and (odds := self._believed)):
            return []
        likely = {each.position: each for each, chance, *_ in odds.listed if chance > _WORTH_SEARCHING}.values()
        ahead = (each for each in likely if follows(each, logged) and not follows(logged, each))
        return [(game := Settled.at(each.start, each.turns), odds.of(partial(follows, logged=game))) for each in ahead]

    def support(self, histories: Sequence[Hypothesis], logged: Settled | None = None) -> Array:
        """How well each fits the remembered looks, against 1 for the history that they bore out.

        A turn is as seldom taken back before it is ruled as after, but a search from `logged` has not paid for that.
        """
        support, believed = np.ones(len(histories)), self._believed
        parting = [k for k, each in enumerate(histories) if believed and not follows(each, believed.best)]
        if believed and parting:
            by_look = costs_along([believed.best, *(histories[k] for k in parting)], self._looks, believed.mirrored)
            worst_first = -np.sort(by_look[:, :1] - by_look[:, 1:], axis=0)
            objections = np.clip(worst_first - _SAYS_NOTHING, 0, _MOST_OBJECTION[: len(by_look)]).sum(0)
            rivals = [histories[k] for k in parting]
            unpaid = np.array([chances.MISRULED if logged and follows(each, logged) else 1 for each in rivals])
            support[parting] = np.maximum(np.exp(-objections), unpaid * _taken_back(believed.best, rivals))
        return support

    def _root(self, history: Settled, chance: float, missed: float) -> Root:
        return Root(history, chance, max(self._play - self._borne_out_at.get(history.position, self._play), missed))


def _taken_back(believed: Hypothesis, rivals: Sequence[Hypothesis]) -> list[float]:
    """For each, the chance that the players undid a turn and played that way, or a turn and the reply to it.

    Nobody undoes two only to make the same twists again.
    """
    one, two = (Settled.at(believed.start, believed.turns[:-back]) for back in (1, 2))
    return [
        chances.TAKEN_BACK
        if follows(rival, one)
        else chances.TAKEN_BACK**2 * (follows(rival, two) and rival.position.colours != believed.position.colours)
        for rival in rivals
    ]
