"""How much of the cube must be seen before a stretch out of view is accounted for.

Games that share most of their turns leave many faces alike. So after a long gap a face or two can fit a history that is
short of the true one, and the beam cannot know, as it has not listed every longer history.
"""

import math

from companion.cube.facelets import COLOURS
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis
from companion.rules.cube import Position

_SECONDS_A_FACE = 7.0  # of a gap, or about a turn, for each face that must be seen to close it
_SHORT = 4 * _SECONDS_A_FACE  # seconds of a gap, from which a new turn or a fault is too easy an excuse
_MOST_FACES = len(COLOURS) - 1  # that any gap needs, as five faces give the sixth
_TURNS_ON = 2  # that are seen one after another; a history that is short of the true one does not keep fitting
_FACES_ON = 4  # the most that must show meanwhile, as turns whose twists cancel leave only their markers


class Gap:
    def __init__(self, seconds: float = 0.0) -> None:
        self.seconds = seconds  # in which no look has fitted the beam
        self._borne_out: Hypothesis | None = None
        self._faces: set[str] = set()  # that have fitted it since, or the history that it goes on from
        self._turns_on = 0  # by which it has gone on in view
        self._faces_on: set[str] = set()  # that have fitted it on the way

    @property
    def is_closed(self) -> bool:
        faces = self.seconds / _SECONDS_A_FACE
        has_gone_on = self._turns_on >= _TURNS_ON and len(self._faces_on) >= int(min(faces / 2, _FACES_ON))
        # On every face but one, turns that a history lacks can pass for a fault, or for a turn that is half made.
        is_excused = self._borne_out and not self._borne_out.is_between_turns and _SHORT <= self.seconds < math.inf
        return has_gone_on or len(self._faces) >= (len(COLOURS) if is_excused else int(min(faces, _MOST_FACES)))

    def watch(self, odds: Odds[Hypothesis], logged: Position) -> None:
        best, steady = odds.best, [sighting for sighting in odds.fitting if sighting.is_steady]
        if not odds.fitting:
            self.seconds += odds.view.moment.watched + odds.view.moment.blind
        # After a restart no time is known to have passed, so one face as the log has it is enough.
        is_enough = self.is_closed or math.isinf(self.seconds) or odds.is_sure_of_colours
        if steady and best.position == logged and best.is_legal and is_enough:
            self._close()
        elif steady:
            faces = {sighting.holding(odds.pose)[0] for sighting in steady}
            if (earlier := self._borne_out) and best.cube != earlier.cube:
                goes_on = _goes_on(best, earlier)
                self._turns_on = self._turns_on + (best.position != earlier.position) if goes_on else 0
                self._faces_on = self._faces_on if goes_on else set()
                # After a long gap, a new turn is too easy an excuse for a face.
                self._faces = self._faces if goes_on and self.seconds < _SHORT else set()
            self._borne_out = best
            self._faces |= faces
            self._faces_on |= self._faces
            if self.is_closed:
                self.seconds, self._turns_on = 0.0, 0

    def scanned(self, found: Hypothesis, is_sure: bool) -> None:
        """A scan may mix faces from before and after a twist. Legal turns vouch for it, but a fault is seen again."""
        if found.is_legal and is_sure:
            self._close()
        elif not found.is_legal and not (self._borne_out and self._borne_out.cube == found.cube):
            self._close()
            self.seconds = math.inf

    def _close(self) -> None:
        self.seconds, self._turns_on, self._borne_out = 0.0, 0, None
        self._faces, self._faces_on = set(), set()


def _goes_on(later: Hypothesis, earlier: Hypothesis) -> bool:
    """Play need not stop while a gap is closed."""
    positions = (later.position, *(turn.before for turn in later.turns[-1:]))
    return later.is_legal and earlier.is_legal and earlier.position in positions
