"""Going back over a game, when its stickers have not looked as the best history has them.

The beam puts each such face down to a new marker or a fault, and forgets it with the next. The ledger does not forget,
and other games with the same twists are tried against all of it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.referee import cubes
from companion.referee.appearance.kinship import Kinship
from companion.referee.lattice.ledger import Entry, Ledger, Trail
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.hypotheses import Hypothesis, Settled
from companion.referee.model.rewriting import A_MOVE, Marking, rewritten
from vision.arrays import Array

_TURNS_BACK = 20
_DISPUTED = 3.0  # log odds against a sticker's mark
_STILL_DISPUTED = 1  # stickers, beyond which a rival is no answer
_UNTIMED = 3.0  # log odds for what the beam knows besides: how long turns took, and where the cube was held
_MOST = 7.0  # log odds


class _Case(NamedTuple):
    """A hypothesis's last moves, beside the looks that were had between them."""

    root: Settled  # before those moves
    trail: Trail
    marks: Array  # by sticker, after them
    against: Array  # by sticker, the log odds that its mark is wrong


class Hindsight:
    def __init__(self) -> None:
        self._ledger = Ledger()
        self._looked_at: object = None  # the looks and the cube for which the ledger was last read
        self._tried: object = None  # the dispute that the last search was for

    def revisions(self, odds: Odds[Hypothesis]) -> list[tuple[Hypothesis, float]]:
        """Each with its odds against the best hypothesis. Call on every step."""
        self._ledger.watch(odds)
        best, looked_at = odds.best, (odds.view.steady, odds.best.cube)
        if looked_at == self._looked_at or not odds.view.steady or not best.turns:
            return []
        self._looked_at, entries = looked_at, self._ledger.entries(odds)
        if not (case := _case(best, entries)):
            return []
        is_excused = case.marks != cubes.marks_by_sticker(best.cube)  # by a turn that has begun, or by a fault
        disputes = (case.against * ~(is_excused & best.is_legal) // _DISPUTED).tolist()
        if not any(disputes) or disputes == self._tried:
            return []
        self._tried = disputes
        kinship = Kinship(((each.look, each.stickers) for each in reversed(entries)), odds.view.calibration)
        excuse = A_MOVE * is_excused.any() + math.log(1 if best.is_legal else chances.WRONG_FACE)
        own = case.against @ is_excused + excuse + kinship.fit(cubes.marks_by_sticker(best.cube)) + _UNTIMED
        leads = {
            rival: lead + kinship.fit(marks) - own
            for rival, lead in rewritten(case.root, case.trail.legs()).items()
            if ((marks := cubes.marks_by_sticker(rival.cube)) != case.marks).any()
        }
        first = max(leads, key=leads.__getitem__, default=None)
        if not (first and leads[first] > 0 and _is_an_answer(first, entries)):
            return []
        return [(rival, math.exp(lead - max(leads[first] - _MOST, 0))) for rival, lead in leads.items()]


def _case(history: Hypothesis, entries: Sequence[Entry]) -> _Case | None:
    """A misplaced marker that has been twisted counts as a move. There is no case for any other twist between turns."""
    game, back = Settled.at(history.start, history.turns), min(len(history.turns), _TURNS_BACK)
    root, marks = game.before(back), cubes.marks_by_sticker(game.cube)
    moves = list(map(Marking.of, game.turns[len(root.turns) :]))
    if (colours := cubes.colours_of(history.cube)) != game.position.colours:
        was, marks = marks, cubes.marks_by_sticker(history.cube)
        if history.is_legal or len(added := np.flatnonzero(marks != was)) != 1:
            return None
        moves.append(Marking(int(added[0]), colours))
    trail = Trail(entries, root.position.colours, moves)
    return _Case(root, trail, marks, trail.against(marks))


def _is_an_answer(rival: Settled, entries: Sequence[Entry]) -> bool:
    case = _case(rival, entries)
    return case is not None and bool(np.count_nonzero(case.against > _DISPUTED) <= _STILL_DISPUTED)
