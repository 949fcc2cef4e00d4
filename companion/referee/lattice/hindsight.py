"""Going back over a game, when its stickers have not looked as the best history has them.

The beam puts each such face down to a new marker or a fault, and forgets it with the next. The ledger does not forget,
and other games with the same twists are tried against all of it. They are tried after a gap too, before anything
disputes it, so that a turn waits for the face that would.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.referee import cubes
from companion.referee.appearance.kinship import Kinship
from companion.referee.cubes import Cube
from companion.referee.lattice.ledger import Entry, Ledger, Trail
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from companion.referee.model.rewriting import A_MOVE, Marking, rewritten
from vision.arrays import Array

_TURNS_BACK = 20  # that may be rewritten, which bounds the search
_DISPUTED = 3.0  # log odds against a sticker's mark
_STILL_DISPUTED = 1  # stickers, beyond which a rival is no answer
_UNTIMED = 3.0  # log odds for what the beam knows besides: how long turns took, and where the cube was held
_LEAST, _MOST = -7.0, 7.0  # log odds of a rival
_WORTH_HEARING = -3.0  # and of the best answer to a dispute


class _Case(NamedTuple):
    """A hypothesis's last moves, beside the looks that were had between them."""

    root: Settled  # before those moves
    trail: Trail
    marks: Array  # by sticker, after them
    against: Array  # by sticker, the log odds that its mark is wrong
    excused: Array  # by sticker, whether a turn that has begun or a fault has changed it since


class Hindsight:
    def __init__(self) -> None:
        self._ledger = Ledger()
        self._looked_at: object = None  # the looks and the cube for which the ledger was last read
        self._tried: object = None  # the dispute that the last search was for
        self._compared: object = None  # the position whose stickers were last compared with each other
        self._rivalled: set[Cube] = set()  # those that the last search after a gap weighed

    def revisions(self, odds: Odds[Hypothesis], logged: Settled | None, is_borne_out: bool) -> dict[Settled, float]:
        """Each with its odds against the best hypothesis. Call on every step."""
        self._ledger.watch(odds, is_borne_out)
        best, looked_at = odds.best, (odds.view.steady, odds.best.cube, odds.is_sure_of_colours)
        if looked_at == self._looked_at or not odds.sightings or not best.turns:
            return {}
        self._looked_at, entries = looked_at, self._ledger.entries(odds)
        unruled = len(best.turns) - len(logged.turns if logged else ())
        leads = self._since_gap(odds, entries, unruled) | self._disputed(odds, entries)
        excess = max([_MOST, *leads.values()]) - _MOST
        return {rival: math.exp(lead - excess) for rival, lead in leads.items() if lead > _LEAST}

    def _since_gap(self, odds: Odds[Hypothesis], entries: Sequence[Entry], unruled: int) -> dict[Settled, float]:
        if unruled < 1 or odds.best.cube in self._rivalled or not odds.is_sure_of_colours:
            return {}
        case = _case(odds.best, entries, unruled)
        if not (case and (gap := max(case.trail.legs(self._ledger.blind), key=lambda leg: leg.blind)).is_gap):
            return {}

        def timeliness(history: Hypothesis) -> float:
            turns = len(gap.moves) + len(history.turns) - len(odds.best.turns)
            return math.log(chances.played_in(turns, gap.blind))

        leads = self._leads(odds, case, entries, timeliness(odds.best))
        self._rivalled = {odds.best.cube, *(rival.cube for rival in leads)}
        return {rival: lead + timeliness(rival) for rival, lead in leads.items()}

    def _disputed(self, odds: Odds[Hypothesis], entries: Sequence[Entry]) -> dict[Settled, float]:
        if not (odds.view.steady and (case := _case(odds.best, entries))):
            return {}
        unlike = self._unlikeness(odds, entries)
        disputes = (np.append(case.against * ~(case.excused & odds.best.is_legal), unlike) // _DISPUTED).tolist()
        if not any(disputes) or (disputes, odds.best.is_legal) == self._tried:
            return {}
        self._tried, leads = (disputes, odds.best.is_legal), self._leads(odds, case, entries, _UNTIMED)
        first = max(leads, key=leads.__getitem__, default=None)
        return leads if first and leads[first] > _WORTH_HEARING and _is_an_answer(first, entries) else {}

    def _unlikeness(self, odds: Odds[Hypothesis], entries: Sequence[Entry]) -> float:
        """Log odds against whose the best hypothesis says the stickers are. It is slow, so it is asked once a turn."""
        has_logo = any(cubes.WHITE_CENTRE in sighting.facelets[odds.pose] for sighting in odds.fitting)
        compared, self._compared = self._compared, (odds.best.position, has_logo)
        if compared == self._compared or not (has_logo or odds.view.calibration.markers.seem_pictures):
            return 0.0
        return -_kinship(odds, entries).fit(cubes.marks_by_sticker(odds.best.cube))

    def _leads(
        self, odds: Odds[Hypothesis], case: _Case, entries: Sequence[Entry], handicap: float
    ) -> dict[Settled, float]:
        """The rivals to the best hypothesis, each with its log odds against that."""
        best, kinship = odds.best, _kinship(odds, entries)
        excuse = A_MOVE * case.excused.any() + math.log(1 if best.is_legal else chances.WRONG_FACE)
        own = case.against @ case.excused + excuse + kinship.fit(cubes.marks_by_sticker(best.cube)) + handicap
        legs = case.trail.legs(self._ledger.blind)
        least = kinship.least_marked()
        legs = [leg._replace(gains=np.maximum(leg.gains, least)) for leg in legs]
        return {
            rival: lead + kinship.fit(marks) - own
            for rival, lead in rewritten(case.root, legs).items()
            if ((marks := cubes.marks_by_sticker(rival.cube)) != case.marks).any() and not _runs_ahead(rival, case)
        }


def _kinship(odds: Odds[Hypothesis], entries: Sequence[Entry]) -> Kinship:
    return Kinship(((entry.look, entry.stickers) for entry in reversed(entries)), odds.view.calibration)


def _runs_ahead(rival: Settled, case: _Case) -> bool:
    """Whether nothing speaks for its last move. What may have happened since the last look is the beam's to say."""
    return any(not case.marks[last] and case.against[last] <= 0 for last, _ in map(Marking.of, rival.turns[-1:]))


def _case(history: Hypothesis, entries: Sequence[Entry], back: int = _TURNS_BACK) -> _Case | None:
    """A misplaced marker that has been twisted counts as a move. There is no case for any other twist between turns."""
    game = Settled.at(history.start, history.turns)
    root, marks = game.before(min(len(game.turns), back)), cubes.marks_by_sticker(game.cube)
    moves = list(map(Marking.of, game.turns[len(root.turns) :]))
    if (colours := cubes.colours_of(history.cube)) != game.position.colours:
        was, marks = marks, cubes.marks_by_sticker(history.cube)
        if history.is_legal or len(added := np.flatnonzero(marks != was)) != 1:
            return None
        moves.append(Marking(int(added[0]), colours))
    trail = Trail(entries, root, moves)
    return _Case(root, trail, marks, trail.against(marks), marks != cubes.marks_by_sticker(history.cube))


def _is_an_answer(rival: Settled, entries: Sequence[Entry]) -> bool:
    case = _case(rival, entries)
    return case is not None and bool(np.count_nonzero(case.against > _DISPUTED) <= _STILL_DISPUTED)
