"""The referee of one cube game. Each frame goes the same way: sight, belief, judge, and what to ask."""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, SOLVED
from companion.referee import status
from companion.referee.asking import SATISFIED, Asker
from companion.referee.bearings import Bearings
from companion.referee.belief import Belief, Pace
from companion.referee.events import Asked, Event, Phase, Ruled, Status
from companion.referee.explaining import Explained, Known, explanations
from companion.referee.hypotheses import Faulty, Hypothesis, Settled, Twisting
from companion.referee.judge import LIKELY, Judge
from companion.referee.learning import Learner
from companion.referee.odds import Odds
from companion.referee.retrace import Retracer
from companion.referee.scanning import Scanner
from companion.referee.searching import WideSearch
from companion.referee.sight import Sight, View
from companion.referee.wording import Wording
from companion.rules.cube import HouseRules, Move, Position, Turn
from vision.readings import FaceReading

_PACE = Pace(a_look=0.08, a_second_watched=0.04, a_second_blind=0.25, width=600, extended=16)
_MISRULED = 1e-3  # the chance that the last ruling was wrong, or has been taken back on the cube
# Odds that the cube is as it was last seen: after an undo, and after any other override.
_STILL_AHEAD, _STILL_AS_SEEN = 3.0, 0.01
_NO_DOUBT = 1e-4
_LAST_WORD = 10.0  # seconds after the end in which the last ruling can still be withdrawn


class Referee:
    """`names` gives the players' names by marker, and `planned` the only move that is to be allowed next."""

    def __init__(self, rules: HouseRules | None = None, calibration: Calibration | None = None) -> None:
        """A new game, which opens on whatever cube is shown. A saved calibration helps to read it."""
        self.names: Mapping[str, str] = {"X": "X", "O": "O"}
        self.planned: Move | None = None
        self._rules = rules or HouseRules()
        self._sight, self._learner = Sight(), Learner(calibration or Calibration())
        self._scanner, self._retracer, self._asker = Scanner(), Retracer(), Asker()
        self._judge = Judge(None, self._retracer)
        self._belief: Belief[Hypothesis] = Belief([(Settled.at(Position(self._rules)), 1.0)], 1.0, _PACE)
        self._odds = Odds(self._belief, ())
        self._opening_scanner = Scanner()
        self._explaining: Generator[None, None, Explained] | None = None
        self._unchecked: set[str] = set()  # faces still to be seen in a rescan
        self._is_checking = False  # after a restart or a rescan, until the cube has borne out the log
        self._bearings = Bearings()
        self._search = WideSearch[Hypothesis](_PACE)
        self._over_for = 0.0  # seconds

    @property
    def calibration(self) -> Calibration:
        return self._learner.calibration

    @calibration.setter
    def calibration(self, calibration: Calibration) -> None:
        self._learner = Learner(calibration)

    @property
    def position(self) -> Position | None:
        """As last ruled. None until the opening is known."""
        return self._judge.logged.position if self._judge.logged else None

    @property
    def is_lost(self) -> bool:
        """Whether it has said `Lost`, and not yet `Found`. Set it after a restart, if the referee before had."""
        return self._bearings.is_lost

    @is_lost.setter
    def is_lost(self, is_lost: bool) -> None:
        self._bearings.is_lost = is_lost

    def follow(self, position: Position, last: Turn | None = None) -> None:
        """Takes the table's word for the position: after an undo, a tapped move, an accepted cube or a restart.

        `last` is the ruling that led to it, which may still be withdrawn.
        """
        logged = Settled.at(last.before, (last,)) if last else Settled.at(position)
        before, believed = self.position, self._odds.best.cube
        start: Explained = [(logged, 1.0)]
        is_undo = False
        if before and believed != logged.cube:
            is_undo = position.turns < before.turns or (self._judge.is_undoing and position == before)
            start.append((Faulty.of(logged, believed, "out-of-view"), _STILL_AHEAD if is_undo else _STILL_AS_SEEN))
        self._is_checking = is_resuming = before is None
        self._belief = Belief(start, 1.0 if is_resuming else 1e-3, _PACE, self._belief.mirrored)
        self._judge, self._odds = Judge(logged, self._retracer, is_undo), Odds(self._belief, ())
        self._judge.gap.seconds = math.inf if is_resuming else 0.0
        self._judge.decide(self._odds, 0.0, self._wording, self.calibration.scheme)
        self._sight, self._asker, self._explaining = Sight(), Asker(), None
        self._scanner, self._search = Scanner(), WideSearch(_PACE, missed=math.inf if is_resuming else 0.0)
        self._over_for = 0.0
        self._bearings.start_again()

    def rescan(self) -> None:
        """Rules on nothing more until the whole cube has been seen again."""
        self._unchecked, self._is_checking = set(COLOURS), True
        self._scanner = Scanner()

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[Event]:
        """Takes the readings of one frame, with its time on any steady clock."""
        view = self._sight.see(faces, seconds, self.calibration)
        is_over = bool(self.position and self.position.result)
        self._over_for = self._over_for + view.watched + view.blind if is_over else 0.0
        if self._over_for > _LAST_WORD:
            return []
        self._retracer.begin_frame()
        self._belief.step(view)
        self._odds = self._weighed(view)
        if not is_over:
            self._learn_scheme(view)
            self._catch_up(view)
        odds, judge = self._odds, self._judge
        self._check_off(odds)
        events = [] if self._unchecked else self._rule(view)
        events += self._bearings.watch(odds, view, judge)
        is_sure = self._bearings.is_sure and not self._unchecked
        if self._is_checking and not self._unchecked and (events or is_sure):
            self._is_checking, events = False, events or [SATISFIED]
        if odds.of_best > LIKELY and odds.best.is_legal:
            self._learner.learn(view.current, odds.best.cube, odds.poses, any(isinstance(e, Ruled) for e in events))
        self._asker.watch(any(sighting.look.seconds for sighting in view.current), view.watched, view.blind)
        if events:
            self._asker.heard(self.status())
            return events
        has_twist_left = isinstance(odds.best, Twisting) and bool(odds.best.made) and not judge.fault
        return [*self._asker.speak(self._need(), self.status(), has_twist_left, is_sure)]

    def finish(self) -> list[Event]:
        """What is left to say when a video has ended."""
        return self._bearings.finish()

    def status(self) -> Status:
        scan = self._scanner.assembly
        described = status.describe(self._judge, self._odds, self._wording, self._asker.request, scan)
        if self.is_lost or (self._is_checking and described.phase in ("waiting", "twisting")):
            need = self._need() or Asked(status.TURN_IT_OVER)
            phase: Phase = "lost" if self.is_lost else "checking"
            described = Status(phase, described.colours, described.marks, need.text, need.face)
        return replace(described, progress=self._retracer.progress, scheme=self.calibration.scheme)

    @property
    def _wording(self) -> Wording:
        return Wording(self.names, self.calibration.colour_names)

    @property
    def _mirrored(self) -> bool | None:
        """Whether the camera mirrors, once the turns that it has shown leave no doubt."""
        chance = self._belief.mirrored
        return None if self._judge.is_unplayed or _NO_DOUBT < chance < 1 - _NO_DOUBT else chance > 0.5

    def _need(self) -> Asked | None:
        if self._retracer.progress is not None:
            return None
        if self._unchecked and self._odds.lost < LIKELY:
            return status.still_to_check(self._unchecked, self._wording)
        return status.need(self._judge, self._odds, self._wording, self._scanner.assembly)

    def _rule(self, view: View) -> list[Event]:
        judge = self._judge
        judge.planned = self.planned
        judge.gap.watch(self._odds, view, self.position)
        events = judge.decide(self._odds, view.watched, self._wording, self.calibration.scheme)
        self.planned, self._belief.instructions = judge.planned, judge.mending.leads_to
        if judge.acquitted:
            self._belief.reinterpret(judge.acquitted)
            judge.acquitted = None
        return events

    def _check_off(self, odds: Odds[Hypothesis]) -> None:
        if self._unchecked and odds.lost < 1 - LIKELY:
            self._unchecked -= {sighting.holding(odds.pose)[0] for sighting in odds.fitting if sighting.is_steady}

    def _learn_scheme(self, view: View) -> None:
        """Each face of a solved cube of unusual colours fits the usual one, so only a scan of them all can tell."""
        if self._judge.is_unplayed and self._odds.best.position.colours == SOLVED:
            self._opening_scanner.watch(view, is_accounted_for=False)
            found = self._opening_scanner.scan(self.calibration, view)
            is_plain = found and not found.doubt and found.colours == SOLVED
            if found and is_plain and found.calibration.scheme != self.calibration.scheme:
                self._learner.adopt(found)

    def _catch_up(self, view: View) -> None:
        """When the beam does not account for the looks: a wider search, and then a reading of the whole cube."""
        self._scanner.watch(view, self._odds.accounts_for_all and self._odds.best.position == self.position)
        if self._search.see(view, self._odds.accounts_for_all):
            self._search.widen(self._belief, list(zip(self._bases(), (1.0, _MISRULED), strict=False)))
        is_lost = self._belief.lost > 0.5 or not self._judge.gap.is_closed
        if is_lost and not self._explaining and (found := self._scanner.scan(self.calibration, view, self._mirrored)):
            self._learner.adopt(found)
            known = Known(self._rules, self._bases(), self._judge.is_unplayed, self._scanner.sightings)
            self._explaining = explanations(found, known, self._retracer)
        if self._explaining:
            try:
                next(self._explaining)
            except StopIteration as finished:
                self._explaining = None
                if finished.value and (found := self._scanner.assembly):
                    self._belief.explain(finished.value, found.mirror_log_odds)
                    self._judge.gap.scanned(finished.value[0][0], found.colours_known)
        if not self._odds.accounts_for_all:
            self._odds = self._weighed(view)

    def _weighed(self, view: View) -> Odds[Hypothesis]:
        if self.position is None:
            return Odds(self._belief, view.current)
        return Odds(self._belief, view.current, partial(self._judge.gap.plausibility, logged=self.position, view=view))

    def _bases(self) -> list[Settled]:
        """The last ruling, and the position before it if that ruling can be withdrawn."""
        if logged := self._judge.logged:
            return [logged, Settled.at(logged.start, logged.turns[:-1])] if logged.turns else [logged]
        return [Settled.at(Position(self._rules))]
