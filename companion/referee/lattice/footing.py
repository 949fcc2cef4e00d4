"""What a wider search stands on: the positions that were last borne out, and the looks that did so.

Among so many games, some fit any one face. One that parts from what was believed must fit those looks too.
"""

from collections import deque
from collections.abc import Sequence
from itertools import chain

import numpy as np

from companion.referee import cubes, poses
from companion.referee.appearance.sightings import Sighting
from companion.referee.lattice.odds import Odds
from companion.referee.lattice.searching import Root
from companion.referee.lattice.weighing import poses_to_try
from companion.referee.model import chances
from companion.referee.model.hypotheses import Hypothesis, Settled, follows
from companion.referee.model.passing import passed
from companion.rules.cube import Position
from vision.arrays import Array

_LOOKS = 12
_TURNS_BACK = 3
_SAYS_NOTHING = 2.0  # cost, as a lamp misleads every look alike
# The cost of the worst look, the next, and so on. A few may have been of a fidget that the true history leaves out.
_MOST_OBJECTION = 4.0 * np.arange(1, _LOOKS + 1)[:, None]


class Footing:
    def __init__(self, opening: Settled) -> None:
        self._opening = opening
        self._looks = deque[Sighting](maxlen=_LOOKS)
        self.firm: Odds[Hypothesis] | None = None  # when a legal history last accounted for every look
        self._fitted: set[tuple[float, int]] = set()  # the looks that it had
        self._since: dict[Position, float] = {}  # seconds' worth of play since each was borne out

    def watch(self, odds: Odds[Hypothesis], is_borne_out: bool) -> None:
        """Call on every step."""
        view = odds.view
        self._looks.extend(each for each in view.ended if each.name in self._fitted)
        self._since = {position: seconds + view.moment.play for position, seconds in self._since.items()}
        if is_borne_out and odds.accounts_for_all and view.steady:
            self.firm, self._fitted = odds, view.steady
            self._since[odds.best.position] = 0.0

    def is_leap(self, history: Hypothesis) -> bool:
        """Whether it has several turns' twists that no steady look has borne out. One slip may leave the same face."""
        new = history.position.turns - self.firm.best.position.turns if self.firm else 0
        return history.is_legal and new > 1 and sum(bool(turn.twists) for turn in history.turns[-new:]) > 1

    def roots(self, logged: Settled | None, missed: float = 0.0) -> list[Root]:
        """The last ruling, and the positions that it can be withdrawn to. `missed` is the least that each root has."""
        if logged is None:
            return [Root(self._opening, 1.0, missed)]
        stands = self.firm.of(lambda each: follows(each, logged) or follows(logged, each)) if self.firm else 1.0
        backs = range(1, min(len(logged.turns), _TURNS_BACK) + 1)
        earlier = (self._root(logged.before(back), chances.MISRULED / back, missed) for back in backs)
        return [self._root(logged, max(stands, chances.MISRULED), missed), *earlier]

    def support(self, histories: Sequence[Hypothesis]) -> Array:
        """How well each fits the remembered looks, against 1 for the history that they bore out."""
        support, firm = np.ones(len(histories)), self.firm
        parting = [k for k, each in enumerate(histories) if firm and not follows(each, firm.best)]
        if firm and parting:
            by_look = costs([firm.best, *(histories[k] for k in parting)], self._looks, firm.mirrored)
            worst_first = -np.sort(by_look[:, :1] - by_look[:, 1:], axis=0)
            objections = np.clip(worst_first - _SAYS_NOTHING, 0, _MOST_OBJECTION[: len(by_look)]).sum(0)
            before = Settled.at(firm.best.start, firm.best.turns[:-1])
            taken_back = [chances.TAKEN_BACK * follows(histories[k], before) for k in parting]
            support[parting] = np.maximum(np.exp(-objections), taken_back)
        return support

    def _root(self, history: Settled, chance: float, missed: float) -> Root:
        return Root(history, chance, max(self._since.get(history.position, 0.0), missed))


def costs(histories: Sequence[Hypothesis], looks: Sequence[Sighting], mirrored: float) -> Array:
    """By look and history, for whichever of that history's cubes suits the look best."""
    ways = [passed(history, _LOOKS) for history in histories]
    places = {cube: place for place, cube in enumerate(dict.fromkeys(chain(*ways)))}
    columns, held = cubes.as_array(list(places)).T, poses.spread(mirrored)
    by_look = np.zeros((len(looks), len(places)))
    for row, look in zip(by_look, looks, strict=True):
        row[:] = look.weight * look.costs(columns, poses_to_try([look], held)).min(0)
    firsts = np.cumsum([0, *map(len, ways[:-1])])
    return np.minimum.reduceat(by_look[:, [places[cube] for cube in chain(*ways)]], firsts, axis=1)
