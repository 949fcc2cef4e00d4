"""All that the referee says at the table: the judge's rulings first, then whether it is lost, then any request."""

from dataclasses import replace

from companion.cube.facelets import COLOURS
from companion.referee.events import Asked, Event, Phase, Ruled, Status
from companion.referee.lattice.game import Account
from companion.referee.model.hypotheses import Settled, Twisting
from companion.referee.observing.moments import Moment
from companion.referee.policy import status
from companion.referee.policy.asking import SATISFIED, TWINS, Asker
from companion.referee.policy.bearings import Bearings
from companion.referee.policy.judge import LIKELY, Judge
from companion.referee.policy.wording import Wording

_LAST_WORD = 10.0  # seconds after the end in which the last ruling can still be withdrawn


class Policy:
    def __init__(self) -> None:
        self.judge, self.bearings, self._asker = Judge(None), Bearings(), Asker()
        self._unchecked: set[str] = set()  # faces still to be seen in a rescan
        self._is_checking = False  # after a restart or a rescan, until the cube has borne out the log
        self._over_for = 0.0  # seconds
        self._has_met_twins = False

    def restart(self, logged: Settled, is_undo: bool, account: Account, wording: Wording) -> None:
        """From the table's word for the position."""
        self._is_checking, self._over_for = self.judge.logged is None, 0.0
        self.judge, self._asker = Judge(logged, is_undo), Asker()
        self.judge.decide(account, wording)
        self.bearings.start_again()

    def rescan(self) -> None:
        self._unchecked, self._is_checking = set(COLOURS), True

    def has_finished(self, moment: Moment) -> bool:
        is_over = self.judge.logged and self.judge.logged.position.result
        self._over_for = self._over_for + moment.watched + moment.blind if is_over else 0.0
        return self._over_for > _LAST_WORD

    def decide(self, account: Account, wording: Wording) -> list[Event]:
        odds, judge = account.odds, self.judge
        if self._unchecked and odds.lost < 1 - LIKELY:
            self._unchecked -= {sighting.holding(odds.pose)[0] for sighting in odds.fitting if sighting.is_steady}
        events = [] if self._unchecked else judge.decide(account, wording)
        if any(isinstance(event, Ruled) for event in events):  # a referee that is a turn behind is not lost
            self.bearings.start_again()
        events += self.bearings.watch(account, judge)
        is_sure = self.bearings.is_sure and not self._unchecked
        if self._is_checking and not self._unchecked and (events or is_sure):
            self._is_checking, events = False, events or [SATISFIED]
        self._asker.watch(odds.view)
        if events:
            self._asker.heard(self.status(account, wording))
            return events
        if judge.awaited and judge.logged and odds.best.position.turns > judge.logged.position.turns + 2:
            self._asker.hurry()
        if odds.view.calibration.markers.are_twins and not self._has_met_twins:
            self._has_met_twins = True
            return [TWINS]
        has_twist_left = isinstance(odds.best, Twisting) and bool(odds.best.made) and not judge.fault
        return [
            *self._asker.speak(self._need(account, wording), self.status(account, wording), has_twist_left, is_sure)
        ]

    def status(self, account: Account, wording: Wording) -> Status:
        described, is_lost = status.describe(self.judge, account, wording, self._asker.request), self.bearings.is_lost
        if is_lost or (self._is_checking and described.phase in ("waiting", "twisting")):
            need = self._need(account, wording) or Asked(status.TURN_IT_OVER)
            phase: Phase = "lost" if is_lost else "checking"
            described = Status(phase, described.colours, described.marks, need.text, need.face)
        return replace(described, progress=account.progress)

    def _need(self, account: Account, wording: Wording) -> Asked | None:
        if account.progress is not None:
            return None
        if self._unchecked and account.odds.lost < LIKELY:
            return status.still_to_check(self._unchecked, wording)
        return status.need(self.judge, account, wording)
