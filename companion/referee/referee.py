"""The referee of one cube game: it learns the opening, follows play, and finds the cube again when it is lost."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOUR_NAMES, COLOURS, face_of
from companion.referee import cubes, mirroring, status
from companion.referee.case import STEADY
from companion.referee.events import Asked, Event, Opened, Ruled, Status
from companion.referee.evidence import Evidence
from companion.referee.judge import LIKELY, SURE, Judge
from companion.referee.opening import SHOW_ALL, Opening
from companion.rules.cube import HouseRules, Position, Turn
from companion.scan.assembly import MIRROR_LOG_ODDS
from companion.scan.looks import Look, Watcher
from companion.scan.survey import Survey
from vision.readings import FaceReading

_LONGEST_FRAME = 0.25  # seconds; a longer gap between frames is time in which nothing was seen
_LOST_HELD = 3.0  # seconds of steady looks that fit nothing
_LAST_WORD = 10.0  # seconds after the end in which the last ruling can still be withdrawn
_LEARN_EVERY = 0.3  # seconds


class Referee:
    def __init__(self, rules: HouseRules | None = None, calibration: Calibration | None = None) -> None:
        """A new game, which starts once the cube has been shown. A saved calibration helps to read it."""
        self.calibration = calibration or Calibration()
        self._rules = rules or HouseRules()
        self._watcher = Watcher()
        self._opening = Opening(self.calibration)
        self._judge: Judge | None = None
        self._survey: Survey | None = None  # under way while checking
        self._confirmed: set[str] = set()  # faces seen as believed, while checking
        self._mirror_log_odds = mirroring.PRIOR
        self._now: float | None = None
        self._lost_for = self._over_for = self._learned_ago = 0.0

    @property
    def position(self) -> Position | None:
        """As last ruled. None until the opening is known."""
        return self._judge.case.position if self._judge else None

    def follow(self, position: Position, last: Turn | None = None) -> None:
        """Takes the table's word for the position: after an undo, a tapped move, an accepted cube or a restart."""
        if self._judge:
            self._mirror_log_odds = self._judge.case.belief.mirror_log_odds
        self._judge, self._survey = Judge(position, last, self._mirror_log_odds), None
        self._lost_for = self._over_for = 0.0
        if self.calibration.palette is None:
            self.rescan()

    def rescan(self) -> None:
        """Rules on nothing more until the whole cube has been seen again."""
        self._survey = Survey(self.calibration)
        self._confirmed.clear()

    def see(self, faces: Sequence[FaceReading], seconds: float) -> list[Event]:
        """Takes the readings of one frame, with its time on any steady clock."""
        gap, self._now = 0.0 if self._now is None else max(seconds - self._now, 0), seconds
        ended = self._watcher.see([], seconds) if gap > 4 * _LONGEST_FRAME else []
        ended += self._watcher.see(faces, seconds)
        lean = mirroring.from_corner_view(self._watcher.current, self.calibration)
        if self._judge is None:
            self._mirror_log_odds = mirroring.bounded(self._mirror_log_odds + lean)
            return self._open(ended, seconds)
        judge, watched = self._judge, min(gap, _LONGEST_FRAME)
        self._over_for = self._over_for + gap if judge.case.position.result else 0.0
        if self._over_for > _LAST_WORD:
            return []
        evidence = [[Evidence.of(look, self.calibration) for look in looks] for looks in (ended, self._watcher.current)]
        judge.case.belief.lean(lean)
        judge.case.update(evidence[0], evidence[1], gap - watched if faces else gap)
        if self._survey:
            self._check(judge, self._survey, ended)
            return []
        events = judge.decide(watched)
        self._learn(judge, watched, at_once=any(isinstance(event, Ruled) for event in events))
        return events or self._if_lost(judge, watched)

    def status(self) -> Status:
        if self._judge is None:
            return self._opening.status()
        if self._survey:
            position = self._judge.case.position
            left = [face for face in COLOURS if face not in self._confirmed]
            text = f"Show me {', '.join(COLOUR_NAMES[face] for face in left)}." if 0 < len(left) < 6 else SHOW_ALL
            return Status("checking", position.colours, position.marks, text, next(iter(left), None))
        return status.describe(self._judge)

    def _open(self, ended: Sequence[Look], seconds: float) -> list[Event]:
        if found := self._opening.see(ended, self._watcher.current, seconds):
            if isinstance(found, Asked):
                return [found]
            white = found.faces[0]
            self.calibration = replace(found.calibration, logo=white.marks[4] if white else self.calibration.logo)
            self._mirror_log_odds = mirroring.bounded(self._mirror_log_odds + found.mirror_log_odds - MIRROR_LOG_ODDS)
            self.follow(Position(self._rules, found.colours))
            return [Opened(found.colours)]
        return []

    def _check(self, judge: Judge, survey: Survey, ended: Sequence[Look]) -> None:
        """Ends the check when every face has been seen as believed, or a scan from nothing has found the cube."""
        case = judge.case
        if case.chance_of_cube() > SURE:
            seen = case.explained(evidence for evidence in case.current if evidence.look.seconds >= STEADY)
            self._confirmed |= {face_of(layouts[0][4]) for _, layouts in seen}
        if survey.see(ended, self._watcher.current) and not (found := survey.assembly).doubt:
            self.calibration = replace(self.calibration, palette=found.calibration.palette)
            if all(found.faces):
                case.found(cubes.pack(found.colours, found.marks))
                self._survey = None
        if (len(self._confirmed) == len(COLOURS) and self.calibration.palette) or self._is_found_again(judge):
            self._survey = None
        if self._survey is None:
            self._lost_for = 0.0

    def _is_found_again(self, judge: Judge) -> bool:
        """When the referee itself asked for the check, two faces that make sense again are enough."""
        return self._lost_for > 0 and len(self._confirmed) >= 2

    def _if_lost(self, judge: Judge, watched: float) -> list[Event]:
        case = judge.case
        if case.belief.lost < LIKELY or case.position.result:
            self._lost_for = 0.0
        elif any(evidence.look.seconds >= STEADY for evidence in case.current):
            self._lost_for += watched
        if self._lost_for < _LOST_HELD:
            return []
        self.rescan()
        return [Asked(f"I have lost track of the cube. {SHOW_ALL}")]

    def _learn(self, judge: Judge, watched: float, at_once: bool) -> None:
        """Keeps colours and markers up with the light, from faces whose every cell is known."""
        case = judge.case
        self._learned_ago += watched
        unsettled = case.best.mistake or (case.best.marker is not None and not case.best.turn)
        if not at_once and (self._learned_ago < _LEARN_EVERY or unsettled):
            return
        if at_once or case.chance_of_cube() > LIKELY:
            for evidence, layouts in case.explained(case.current):
                if evidence.look.seconds >= STEADY and evidence.look.squareness > 0.6:
                    codes = np.frombuffer(case.best.cube, np.uint8)[layouts[0]]
                    self.calibration = self.calibration.learned(evidence.look, codes // 3, cubes.marks_of(bytes(codes)))
                    self._learned_ago = 0.0
