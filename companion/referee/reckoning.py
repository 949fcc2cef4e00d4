"""A game's appearance and lattice, stepped together, and exchanged for others if the colours were wrongly guessed.

A few faces of a solved cube fit any arrangement of colours. So the first turns are kept, to be weighed with another.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from calibration.model import Calibration
from companion.cube.facelets import SOLVED
from companion.referee.appearance.sightings import Sighting
from companion.referee.appearance.views import Appearance
from companion.referee.cubes import Cube, count_markers
from companion.referee.lattice.game import Account, GameLattice
from companion.referee.lattice.odds import Odds
from companion.referee.lattice.weighing import costs_along
from companion.referee.model.branches import Branch
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Settled
from companion.referee.model.reflecting import may_have_twin
from companion.referee.model.rewriting import A_MOVE
from companion.referee.observing.moments import Moment
from companion.rules.cube import HouseRules
from companion.scan.schemes import BLUE_OPPOSITE_WHITE

_LIKELY = 0.85  # of each cell, for its face to be learned from
_MOMENTS, _TURNS = 800, 8  # that are kept, and after which the guess stands
_COLOURS = 3  # the most that a face has after one turn
_CLEARLY_FEWER = 2  # looks that are not accounted for
_A_FAULT = 4.0  # log odds, for which another arrangement may fit worse than a history that needs one
_IN_VIEW = 3  # looks, which may yet be
_OF_MARKERS_ALONE = "wrong-player", "missing-marker", "moved-marker"

Told = Mapping[Cube, Branch[Hypothesis]]


class Reckoning:
    def __init__(self, appearance: Appearance, lattice: GameLattice) -> None:
        self.appearance, self.lattice = appearance, lattice

    def step(self, moment: Moment, logged: Settled | None, told: Told) -> Account:
        """The arguments are as for `GameLattice.step`."""
        view = self.appearance.judge(moment, bool(told), self.lattice.account.odds.faces)
        account = self.lattice.step(view, logged, told)
        if account.colours:
            self.appearance.adopt(account.colours)
        if (odds := account.odds).best.is_legal and view.current and self.appearance.is_due(moment.seconds):
            self.appearance.take_sides(odds.placed, odds.best.cube, odds.pose, odds.of_markers() > _LIKELY)
            agreed = odds.of_same_facelets() > _LIKELY
            self.appearance.learn(view.current, odds.best.cube, odds.poses, odds.of_other_kinds(), agreed)
            if may_have_twin(odds.best):
                self.appearance.check_opposites()
        if self.appearance.exchanged:
            self.lattice.reflect(self.appearance.exchanged)
        return account


class Opening(Reckoning):
    """Of a new game."""

    def __init__(self, rules: HouseRules, calibration: Calibration) -> None:
        super().__init__(Appearance(calibration), GameLattice(rules))
        self._is_open = not calibration.scheme and calibration.palette is None
        self._other = Reckoning(Appearance(replace(calibration, scheme=BLUE_OPPOSITE_WHITE)), GameLattice(rules))
        self._record, self._others_record = _Record(), _Record()
        self._untried = deque[Moment](maxlen=_MOMENTS)  # by the other
        self._patience = _CLEARLY_FEWER  # misfits

    def step(self, moment: Moment, logged: Settled | None, told: Told) -> Account:
        account = super().step(moment, logged, told)
        self._is_open = self._is_open and not self.appearance.is_scanned and _is_just_begun_solved(account, logged)
        if self._is_open:
            self._untried.append(moment)
            self._record.note(account.odds)
            misfits = len(self._record.misfits)
            if misfits >= self._patience:
                self._patience *= 2
                self._try_other_colours((misfits - _CLEARLY_FEWER) // 2, self._record.cost(account.odds) + _A_FAULT)
        return self.lattice.account

    def _try_other_colours(self, most_misfits: int, most_cost: float) -> None:
        other, record = self._other, self._others_record
        while self._untried and len(record.misfits) <= most_misfits + _IN_VIEW:
            record.note(other.step(self._untried.popleft(), None, {}).odds)
        if len(record.misfits) <= most_misfits and record.cost(other.lattice.account.odds) <= most_cost:
            self._other, self._others_record = Reckoning(self.appearance, self.lattice), self._record
            self.appearance, self.lattice, self._record = other.appearance, other.lattice, record
            self._patience = len(record.misfits) + _CLEARLY_FEWER


def _is_just_begun_solved(account: Account, logged: Settled | None) -> bool:
    """A scrambled cube fits neither arrangement, and only a scan can tell it."""
    if logged:
        return logged.start.colours == SOLVED and logged.position.turns <= _TURNS
    steady = (each for each in account.odds.sightings if each.is_steady)
    return all(len(set(each.names[each.look.clarity > 0.5].argmax(1))) <= _COLOURS for each in steady)


class _Record:
    """How one reckoning has fared."""

    def __init__(self) -> None:
        self.misfits: set[tuple[float, int]] = set()  # looks whose colours fit no legal game, as last judged
        self._looks: list[Sighting] = []

    def note(self, odds: Odds[Hypothesis]) -> None:
        self.misfits -= odds.view.steady
        has_legal_colours = not isinstance(odds.best, Faulty) or odds.best.mistake in _OF_MARKERS_ALONE
        self.misfits |= odds.view.steady - {sighting.name for sighting in odds.fitting if has_legal_colours}
        self._looks += (sighting for sighting in odds.view.ended if sighting.is_steady)

    def cost(self, odds: Odds[Hypothesis]) -> float:
        """Of all the looks, by the one history that is best now, and of its moves. Enough moves fit any looks."""
        by_look = costs_along([odds.best], self._looks, odds.mirrored)
        return float(by_look.sum()) - A_MOVE * count_markers(odds.best.cube)
