"""When the lattice is firm enough to go into the log: the opening, rulings and their withdrawal, faults and repairs."""

from collections.abc import Mapping

from companion.cube.facelets import face_of
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.events import Event, Faulted, Opened, Point, Repaired, Ruled, Withdrawn
from companion.referee.lattice.game import Account, is_unplayed
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis, follows
from companion.referee.model.hypotheses import Faulty, Mistake, Settled, Twisting
from companion.referee.policy import repairs
from companion.referee.policy.certainty import (
    STEADY,
    SURE,
    SURE_FAULT,
    deciding_face,
    has_left,
    is_sure,
    is_sure_of_score,
    undoes_the_end,
)
from companion.referee.policy.doubts import Doubt
from companion.referee.policy.habits import Habit
from companion.referee.policy.mending import Mending
from companion.referee.policy.wording import Wording
from companion.rules.cube import Move, Turn, play

LIKELY = 0.85  # the chance that will do to name a fault's kind, ask a question or end a repair

KINDS: Mapping[Mistake, str] = {
    "opening": "opening",
    "wrong-face": "wrong-face",
    "wrong-player": "wrong-player",
    "occupied": "occupied",
    "two-markers": "two-markers",
    "wrong-twist": "wrong-rotation",
    "twist-left-out": "wrong-rotation",
    "stray-twist": "wrong-rotation",
    "missing-marker": "missing-marker",
    "moved-marker": "moved-marker",
    "out-of-view": "wrong-position",
}

# Seconds for which the camera must have seen a cube before it is held against the players or the log.
_HELD = 0.6
_MAY_GO_ON = 0.25  # after a twist, which another may follow
_MAY_BE_MOVED = 2.0  # a marker that has not been twisted yet
_MAY_BE_UNDONE = 4.0  # a twist with no marker
_UNCLEAR_KIND = 0.8  # more, in the hope of a look that says which fault it is
_ENOUGH_LOOKS = 6  # to withdraw any number of turns


class Judge:
    """Keeps the log, and says what must be added to it or taken from it."""

    def __init__(self, logged: Settled | None, undone: bool = False) -> None:
        """Only the turns in `logged` can be withdrawn. `undone` says that the cube may still be ahead of it."""
        self.logged = logged
        self.planned: Move | None = None
        self.fault: Faulted | None = None
        self.is_undoing = undone
        self.question: Hypothesis | None = None  # a cube whose history only the players can tell
        self.mending = Mending()  # of the fault, or of the turns that were undone
        self.awaited: str | None = None  # a face that must be seen before what is all but sure is said
        self._since_twist = _MAY_GO_ON  # seconds
        self._scheme: Mapping[str, str] | None = None
        self._watched: Cube | None = None
        self._best_for = self._held = 0.0  # seconds for which that has been the best cube, and in view
        self._is_in_view = False  # a face of that cube has shown that it is not the likeliest legal one
        self._has_seen_marker = False  # or the cell that should have the last one of that cube
        self._has_seen_change = False  # since the cube was as logged: a twist, or a steady face that is otherwise
        self._landing: list[tuple[int, str]] = []  # that cell and the colours, which other histories may share
        self._against: set[tuple[float, int]] = set()  # the looks that have borne out another game than the log's
        self._hidden_centres: set[str] = set()  # the faces whose centre has been seen to be under a large sticker
        self._doubt, self._habit = Doubt(), Habit()
        self._seen: set[Cube] = set()  # cubes that have been believed since the last ruling

    @property
    def is_unplayed(self) -> bool:
        return is_unplayed(self.logged)

    @property
    def is_stuck(self) -> bool:
        """Whether the face that should have settled the next ruling has been shown, and has not."""
        return self._doubt.was_shown

    def decide(self, account: Account, wording: Wording) -> list[Event]:
        odds, self.awaited = account.odds, None
        self._watch(odds)
        self._habit.watch(odds)
        self._notice_question(odds)
        if self.is_undoing and self.logged:
            self._take_back(odds, self.logged, wording)
            return []
        events = self._opening(odds, wording.scheme)
        if (logged := self.logged) is None or events or isinstance(self.question, Faulty):
            return events
        if self.fault:
            return self._withdrawal(account, logged) or self._repair(odds, logged, wording)
        return self._withdrawal(account, logged) or self._rulings(account) or self._new_fault(account, logged, wording)

    def _watch(self, odds: Odds[Hypothesis]) -> None:
        moment = odds.view.moment
        if odds.best.cube != self._watched:
            self._watched, self._held, self._best_for, self._is_in_view = odds.best.cube, 0.0, 0.0, False
        elif any(sighting.weight > 0.5 for sighting in odds.fitting):
            self._held += moment.watched
        steady = [each for each in odds.placed if each.is_steady]
        hidden = (each for each in steady if each.hides_centre(odds.best.cube, odds.pose))
        self._hidden_centres.update(each.holding(odds.pose)[0] for each in hidden)
        if (landing := [(turn.landed, turn.after.colours) for turn in odds.best.turns[-1:]]) != self._landing:
            self._landing, self._has_seen_marker = landing, False
        self._has_seen_marker |= any(cell in each.facelets[odds.pose] for cell, _ in landing for each in steady)
        if self.logged is None or odds.best.cube == self.logged.cube:
            self._has_seen_change = False
        elif not self._has_seen_change:
            self._has_seen_change = moment.twist is not None or odds.rules_out(self.logged.cube)
        self._best_for += moment.watched + moment.blind
        if odds.of_best > 0.5:
            self._seen.add(odds.best.cube)
        is_twisting = moment.is_turning or moment.twist is not None
        self._since_twist = 0.0 if is_twisting else self._since_twist + moment.watched + moment.blind

    def _notice_question(self, odds: Odds[Hypothesis]) -> None:
        if isinstance(odds.best, Faulty) and odds.best.mistake in ("untraced", "old-markers") and odds.of_best > LIKELY:
            self.question = odds.best
        elif self.question and odds.best.cube != self.question.cube and odds.fitting and odds.of_best > LIKELY:
            # The last old marker to come off would look like a first move.
            is_untwisted = cubes.colours_of(odds.best.cube) == cubes.colours_of(self.question.cube)
            if not (self.is_unplayed and is_untwisted and cubes.count_markers(odds.best.cube)):
                self.question = None

    def _opening(self, odds: Odds[Hypothesis], scheme: Mapping[str, str]) -> list[Event]:
        best, start = odds.best, odds.best.start
        if self._scheme is None and self.logged:
            self._scheme = scheme
        is_new = self.logged is None or (self.logged.start, self._scheme) != (start, scheme)
        if not (self.is_unplayed and is_new and odds.fitting) or (self.question and not best.is_legal):
            return []
        if odds.of(lambda each: each.start == start and (each.is_legal or not self.logged)) < SURE:
            return []
        self.logged, self._scheme, self.fault, self.mending = Settled.at(start), scheme, None, Mending()
        return [Opened(start.colours, scheme)]

    def _withdrawal(self, account: Account, logged: Settled) -> list[Event]:
        odds = account.odds
        if not logged.turns or follows(odds.best, logged):
            self._against.clear()
            return []
        self._against |= {sighting.name for sighting in odds.fitting if sighting.is_steady}
        looks = len(self._against)
        if looks < min(len(logged.turns), _ENOUGH_LOOKS) and not follows(odds.best, logged.before(looks)):
            return []  # a look for each turn, as one look can be of something that is no cube
        if logged.position.result and not undoes_the_end(odds.best, logged, self._has_seen_marker):
            return []
        if follows(logged, odds.best) and odds.best.is_legal and self._held < _MAY_BE_UNDONE:
            return []  # a cube that is merely back at an earlier stage may be a fidget
        if self._held < _HELD or not account.is_borne_out or not has_left(odds, logged):
            return []
        self.logged = logged.before(1)
        return [Withdrawn(logged.position.turns)]

    def _rulings(self, account: Account) -> list[Event]:
        odds, best, events = account.odds, account.odds.best, list[Event]()
        while (logged := self.logged) and follows(best, logged) and len(best.turns) > len(logged.turns):
            onward = Settled.at(best.start, best.turns[: len(logged.turns) + 1])
            turn, is_last = onward.turns[-1], len(onward.turns) == len(best.turns)
            if self._is_off_plan(turn) or self._since_twist < _MAY_GO_ON * (1 if is_last else 3):
                break
            if not is_sure(account, onward, self._best_for, self._doubt.turns(odds)):
                is_followed = account.is_borne_out and odds.is_sure_of_colours and best.is_legal
                is_followed &= not is_last and self._best_for >= STEADY
                self.awaited = deciding_face(odds, onward) if is_followed else None
                if account.is_borne_out and not is_last:
                    self._doubt.lasts(odds, onward, self.awaited)
                break
            if not (is_last or self._is_the_only_way(account, onward)):
                break
            if turn.move.cell == 5 and not self._is_centre_played(odds, onward, is_last):
                self.awaited = turn.move.face
            elif is_last and self._awaits_marker(turn):
                self.awaited = face_of(turn.landed)
            elif not is_sure_of_score(odds, onward, not is_last or self._has_seen_marker):
                self.awaited = deciding_face(odds, onward)
            if self.awaited:
                break
            is_retraced = not is_last and onward.cube not in self._seen
            events.append(Ruled(turn, _outline(odds, turn) if is_last else (), is_retraced))
            self.logged, self.planned = onward, None
            self._doubt.ruled(len(onward.turns))
            self._habit.ruled(odds, turn)
        if events:
            self._seen.clear()
        return events

    def _awaits_marker(self, turn: Turn) -> bool:
        """Clutter can pass for a side of the cube, and fit a turn that leaves the other faces as they were."""
        is_unseen = bool(turn.twists) and not self._has_seen_change
        return not self._has_seen_marker and (is_unseen or self._habit.is_broken_by(turn))

    def _is_centre_played(self, odds: Odds[Hypothesis], onward: Settled, is_last: bool) -> bool:
        """No twist tells it, so its marker must be seen. One that cannot be is told by the turn after."""
        move, view = onward.turns[-1].move, odds.view
        is_seen = move.face in view.marked_centres or move.face in self._hidden_centres
        return is_seen or (view.may_not_show(onward.cube, move.facelet) and not is_last)

    def _is_the_only_way(self, account: Account, onward: Settled) -> bool:
        """Whether the histories that leave the cube as it is all end alike, or at least all begin with that turn."""
        if (ways := account.ways) is None:
            return False
        if len({way.position for way in ways}) > 1 and not all(follows(way, onward) for way in ways):
            self.question = account.odds.best
            return False
        return True

    def _is_off_plan(self, turn: Turn) -> bool:
        return self.planned is not None and play(turn.before, self.planned).after != turn.after

    def _is_wrong(self, hypothesis: Hypothesis, logged: Settled) -> bool:
        if isinstance(hypothesis, Faulty):
            return hypothesis.mistake in KINDS
        if self.planned is None or not follows(hypothesis, logged):
            return False
        if len(hypothesis.turns) > len(logged.turns):
            return self._is_off_plan(hypothesis.turns[len(logged.turns)])
        return isinstance(hypothesis, Twisting) and hypothesis.ways[0].move.facelet != self.planned.facelet

    def _new_fault(self, account: Account, logged: Settled, wording: Wording) -> list[Event]:
        odds, best = account.odds, account.odds.best
        if logged.position.result or not self._is_wrong(best, logged) or self.question:
            return []
        if not account.is_borne_out or account.progress is not None or self._since_twist < _MAY_GO_ON:
            return []
        kind, turns = _kind(best), logged.position.turns + 1
        if kind == "wrong-player" and not odds.view.calibration.markers.can_tell_owner:
            return []
        right = odds.first(lambda each: each.position.turns <= turns and not self._is_wrong(each, logged)) or logged
        self._is_in_view |= odds.rules_out(right.cube)
        if not self._is_in_view:
            self.awaited = cubes.most_unlike(best.cube, right.cube) if odds.of_best > LIKELY else self.awaited
            return []
        is_unclear = odds.of(lambda each: _kind(each) == kind) < LIKELY
        held = self._held - _UNCLEAR_KIND * is_unclear
        if odds.of(lambda each: self._is_wrong(each, logged)) < SURE_FAULT:
            return []
        if odds.of(lambda each: self._is_wrong(each, logged) and held >= _patience(each)) < LIKELY:
            return []
        self._plan_repair(best, logged, wording)
        text = wording.fault(best) if isinstance(best, Faulty) else "That is not the move that was asked for."
        text = "That is no legal turn, though I cannot see just what went wrong." if is_unclear else text
        seen = cubes.colours_of(best.cube), cubes.marks_of(best.cube), repairs.twists_made(logged, best)
        self.fault = Faulted(kind, text, self.mending.steps, _outline(odds), *seen)
        return [self.fault]

    def _repair(self, odds: Odds[Hypothesis], logged: Settled, wording: Wording) -> list[Event]:
        if self._is_wrong(odds.best, logged):
            if self.mending.has_moved_on(odds):
                self._plan_repair(odds.best, logged, wording)
        elif self.mending.is_seen_mended(odds, lambda each: not self._is_wrong(each, logged), LIKELY):
            self.fault, self.mending = None, Mending()
            return [Repaired()]
        return []

    def _take_back(self, odds: Odds[Hypothesis], logged: Settled, wording: Wording) -> None:
        """Nothing is ruled until the cube is seen as the log has it, or with another move made."""
        best, mending = odds.best, self.mending
        if not mending.has_moved_on(odds):
            return
        if mending.wrong and isinstance(best, Settled) and (best.cube == logged.cube or best.cube not in mending.told):
            self.is_undoing, self.mending = False, Mending()
        else:
            mending.plan(best, logged, wording)

    def _plan_repair(self, wrong: Hypothesis, logged: Settled, wording: Wording) -> None:
        base = wrong.base if isinstance(wrong, Faulty) else logged
        self.mending.plan(wrong, base, wording, self._finished(wrong, base))

    def _finished(self, wrong: Hypothesis, base: Settled) -> list[Cube]:
        """The cubes that the move in hand should have left."""
        if self.planned:
            return [base.after(self.planned).cube]
        while isinstance(wrong, Faulty):
            wrong = wrong.earlier
        return [wrong.base.after(way.move).cube for way in wrong.ways] if isinstance(wrong, Twisting) else []


def _kind(hypothesis: Hypothesis) -> str:
    return KINDS.get(hypothesis.mistake, "") if isinstance(hypothesis, Faulty) else "wrong-move"


def _patience(wrong: Hypothesis) -> float:
    if not isinstance(wrong, Faulty):
        return _MAY_BE_MOVED if isinstance(wrong, Twisting) else _HELD
    if wrong.mistake == "stray-twist":
        return _HELD if wrong.base.is_after_centre else _MAY_BE_UNDONE
    is_untwisted = wrong.ways and wrong.ways[0].left and not wrong.made
    return _MAY_BE_MOVED if is_untwisted and wrong.mistake != "twist-left-out" else _HELD


def _outline(odds: Odds[Hypothesis], turn: Turn | None = None) -> tuple[Point, ...]:
    """Of the best face in view, or of the one that has the turn's marker."""
    showing = [each for each in odds.fitting if turn is None or turn.landed in each.facelets[odds.pose]]
    best = max(showing, key=lambda sighting: sighting.weight, default=None)
    return tuple((float(x), float(y)) for x, y in best.look.quad) if best else ()
