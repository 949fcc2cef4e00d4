"""The referee of one cube game. Each frame goes the same way: observing, appearance, lattice, policy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from calibration.model import Calibration
from companion.referee.events import Event, Status
from companion.referee.lattice.game import Account, GameLattice
from companion.referee.model.hypotheses import Settled
from companion.referee.observing.moments import Observer
from companion.referee.overrides import Overrides
from companion.referee.policy.table import Policy
from companion.referee.policy.wording import Wording
from companion.referee.reckoning import Opening, Reckoning
from companion.rules.cube import HouseRules, Move, Position, Turn
from vision.readings import FaceReading


class Referee:
    """`names` gives the players' names by marker, and `planned` the only move that is to be allowed next."""

    def __init__(self, rules: HouseRules | None = None, calibration: Calibration | None = None) -> None:
        """A new game, which opens on whatever cube is shown. A saved calibration helps to read it."""
        self.names: Mapping[str, str] = {"X": "X", "O": "O"}
        self.planned: Move | None = None
        self._observer, self._policy, self._overrides = Observer(), Policy(), Overrides()
        self._reckoning: Reckoning = Opening(rules or HouseRules(), calibration or Calibration())

    @property
    def calibration(self) -> Calibration:
        return self._reckoning.appearance.calibration

    @property
    def position(self) -> Position | None:
        """As last ruled. None until the opening is known."""
        return logged.position if (logged := self._policy.judge.logged) else None

    @property
    def is_lost(self) -> bool:
        """Whether it has said `Lost`, and not yet `Found`. Set it after a restart, if the referee before had."""
        return self._policy.bearings.is_lost

    @is_lost.setter
    def is_lost(self, is_lost: bool) -> None:
        self._policy.bearings.is_lost = is_lost

    def follow(self, position: Position, last: Turn | None = None) -> None:
        """Takes the table's word for the position: after an undo, a tapped move, an accepted cube or a restart.

        `last` is the ruling that led to it, which may still be withdrawn.
        """
        logged = Settled.at(last.before, (last,)) if last else Settled.at(position)
        before, reckoning = self._policy.judge.logged, self._reckoning
        is_back = before and (
            position.turns < before.position.turns or (self._policy.judge.is_undoing and position == before.position)
        )
        is_undo = bool(is_back) and self._account.odds.best.cube != logged.cube
        if before:
            go_on = self._overrides.undone if is_back else self._overrides.changed
            self._reckoning = go_on(reckoning, before, logged)
        else:
            self._reckoning = Reckoning(reckoning.appearance, GameLattice(position.rules, [(logged, 1.0)]))
        self._observer = Observer()
        self._reckoning.appearance.forget_looks()
        self._policy.restart(logged, is_undo, self._account, self._wording)

    def rescan(self) -> None:
        """Rules on nothing more until the whole cube has been seen again."""
        self._reckoning.lattice.forget_looks()
        self._policy.rescan()

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[Event]:
        """Takes the readings of one frame, with its time on any steady clock."""
        policy, moment = self._policy, self._observer.see(faces, seconds)
        if moment is None or policy.has_finished(moment):
            return []
        account = self._reckoning.step(moment, policy.judge.logged, policy.judge.mending.told)
        policy.judge.planned = self.planned
        events = policy.decide(account, self._wording)
        self.planned = policy.judge.planned
        self._overrides.watch(account.odds, policy.judge.logged)
        return events

    def finish(self) -> list[Event]:
        """What is left to say when a video has ended."""
        return self._policy.bearings.finish()

    def status(self) -> Status:
        return replace(self._policy.status(self._account, self._wording), scheme=self.calibration.scheme)

    @property
    def _account(self) -> Account:
        return self._reckoning.lattice.account

    @property
    def _wording(self) -> Wording:
        return Wording(self.names, self.calibration.colour_names, self.calibration.scheme)
