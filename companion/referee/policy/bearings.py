"""Whether the cube in view fits the log, so that a referee that has lost the game never looks like one that waits."""

from companion.referee.events import Event, Found, Lost
from companion.referee.lattice.game import Account
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from companion.referee.policy.judge import LIKELY, Judge
from companion.rules.cube import Position

LOST_AFTER = 10.0  # seconds in view that do not fit the log: longer than any wait for a ruling
_AT_THE_END = 4.0  # seconds that will do when no more frames can come; a ruling takes less
_PASSING = 2.0  # seconds out of view that still count, as when the cube is handed over


class Bearings:
    def __init__(self) -> None:
        self.is_lost = False
        self.is_sure = False  # a steady look bears out the log on this frame
        self._since: float | None = None  # when the first look did not fit
        self._astray = self._unseen = 0.0  # seconds

    def watch(self, account: Account, judge: Judge) -> list[Event]:
        """Call once the judge has had its say."""
        if judge.logged is None:
            return []
        odds, position = account.odds, judge.logged.position
        view, moment = odds.view, odds.view.moment
        as_logged = odds.of(lambda each: each.is_legal and each.position == position)
        fits = any(sighting.is_steady for sighting in odds.fitting)
        self.is_sure = fits and as_logged > LIKELY and account.is_borne_out
        # The players have been told of a fault or an undo, or asked a question, and that is on the screen.
        is_told = bool(
            position.result or judge.question or (fits and (judge.fault or judge.is_undoing or judge.awaited))
        )
        self._unseen = 0.0 if view.current else self._unseen + moment.watched + moment.blind
        is_near = as_logged > LIKELY or _is_a_centre_on(odds.best, position)
        if self.is_sure or is_told or (is_near and odds.fitting and not self.is_lost):
            was_lost, self.is_lost = self.is_lost, False
            self.start_again()
            return [Found()] if was_lost else []
        if self._since is None:
            self._since = moment.seconds if view.steady and as_logged < 1 - LIKELY else None
        elif self._unseen < _PASSING:
            self._astray += moment.watched + min(moment.blind, _PASSING)
        return self._lose(LOST_AFTER) if view.steady else []

    def start_again(self) -> None:
        """When the log has been changed, what did not fit it may fit now."""
        self._since, self._astray = None, 0.0

    def finish(self) -> list[Event]:
        return self._lose(_AT_THE_END)

    def _lose(self, patience: float) -> list[Event]:
        if self.is_lost or self._since is None or self._astray < patience:
            return []
        self.is_lost = True
        return [Lost(self._since)]


def _is_a_centre_on(best: Hypothesis, logged: Position) -> bool:
    """A marker there may be no more than a logo in another light."""
    return isinstance(best, Settled) and best.is_after_centre and best.turns[-1].before == logged
