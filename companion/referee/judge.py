"""When belief is firm enough to speak: rulings, faults, repairs, withdrawals and requests."""

from collections.abc import Sequence

from companion.cube.facelets import COLOUR_NAMES
from companion.referee import faults, repairs
from companion.referee.case import Case
from companion.referee.cubes import Cube
from companion.referee.events import Asked, Event, Faulted, Point, Repaired, Ruled, Step, Withdrawn
from companion.referee.evidence import Evidence
from companion.referee.hypotheses import Tree
from companion.referee.mirroring import SHOW_CORNER
from companion.rules.cube import Position, Turn

SURE = 0.97
LIKELY = 0.85
_SUSPECTED = 0.82  # a fault this likely is called, with the face that would clear it

# Seconds for which the camera must have seen a state before the referee speaks of it.
_FAULT_HELD = 0.5
_MARKER_GONE_HELD = 0.8  # a lamp's reflection can hide a marker for a moment
_UNTWISTED_HELD = 2.0  # a marker may still be moved
_FIDGET_HELD = 4.0  # a twist with no marker may still be undone
_AFTER_CENTRE_HELD = 1.0
_UNCLEAR_HELD = 0.8  # more, in the hope of a look that says whether it is a fault, and which
_REPAIR_HELD = 0.3
_DOUBT_HELD = 1.5
_PAUSE_HELD = 3.0


class Judge:
    def __init__(self, position: Position, last: Turn | None, mirror_log_odds: float) -> None:
        self.case = Case(Tree(position), mirror_log_odds)
        self.fault: Faulted | None = None
        self.request: Asked | None = None
        self.repair: tuple[Step, ...] = ()  # what is left of the fault's
        self._last = last  # the ruling that may still be withdrawn
        self._repairs: dict[Cube, tuple[Step, ...]] = {}  # what is left to do, from each state on the way
        self._watched: Cube | None = None
        self._held = 0.0

    def decide(self, seconds: float) -> list[Event]:
        """Call after each update of the case, with the time since the last."""
        case = self.case
        if case.best.cube != self._watched:
            self._watched, self._held, self.request = case.best.cube, 0.0, None
        elif any(evidence.weight > 0.5 for evidence, _ in case.explained(case.current)) and case.belief.lost < 0.5:
            self._held += seconds
        return self._withdrawal() or self._mending() or self._ruling() or self._new_fault() or self._request()

    def _withdrawal(self) -> list[Event]:
        if not (self._last and self._held >= _MARKER_GONE_HELD and self.case.chance_of_withdrawal() > SURE):
            return []
        turn, self._last = self._last, None
        self.case = Case(Tree(turn.before), self.case.belief.mirror_log_odds, self.case)
        self._repairs.clear()
        return [Withdrawn(turn.after.turns)]

    def _mending(self) -> list[Event]:
        if not self.fault or self._held < _REPAIR_HELD:
            return []
        if self.case.chance_of_fault() + self.case.belief.lost < 1 - LIKELY and self._shows_repair():
            self.fault = None
            self._repairs.clear()
            return [Repaired()]
        if self.case.best.mistake and self.case.chance_of_cube() > LIKELY:
            self.repair = self._repairs[cube] if (cube := self.case.best.cube) in self._repairs else self._plan_repair()
        return []

    def _shows_repair(self) -> bool:
        """Whether a face in view rules out the fault. Belief in it also fades when the cube is merely out of sight."""
        case = self.case
        return (
            any(
                all(evidence.on(cube, case.belief.mirrored)[0] > 3 for cube in self._repairs if cube != case.best.cube)
                for evidence, _ in case.explained(case.current)
            )
            or case.best.turn is not None
        )

    def _ruling(self) -> list[Event]:
        case, turn = self.case, self.case.best.turn
        if not turn or self.fault or case.chance_of_turn() < SURE or not (sights := case.sight_of_marker()):
            return []
        self._last = turn
        self.case = case.following(turn)
        self.request = None
        return [Ruled(turn, _outline([sight for sight in sights if sight in case.current]))]

    def _new_fault(self) -> list[Event]:
        case, mistake = self.case, self.case.best.mistake
        if not mistake or self.fault or case.position.result or (chance := case.chance_of_fault()) < _SUSPECTED:
            return []
        unclear = chance < SURE or case.chance_of_kind() < LIKELY
        if self._held < self._patience() + _UNCLEAR_HELD * unclear:
            return []
        text = faults.in_words(case.story(), case.position, self._last)
        if chance < SURE:  # such as the wrong player's marker, which also fits a centre played out of view
            text += f" If not, show me {COLOUR_NAMES[case.deciding_face()]}."
        self.repair = self._plan_repair()
        self.fault = Faulted(faults.KINDS[mistake], text, self.repair, _outline(case.current))
        self.request = None
        return [self.fault]

    def _patience(self) -> float:
        best = self.case.best
        if best.mistake == "stray-twist" or best.withdraws:
            return _AFTER_CENTRE_HELD if self._last and not self._last.twists else _FIDGET_HELD
        if best.mistake in ("missing-marker", "moved-marker"):
            return _MARKER_GONE_HELD
        untwisted = not best.made and best.marker is not None and best.marker % 9 != 4
        return _UNTWISTED_HELD if untwisted and best.mistake in ("wrong-face", "wrong-player") else _FAULT_HELD

    def _plan_repair(self) -> tuple[Step, ...]:
        cube, steps = self.case.best.cube, self.case.repair()
        self._repairs = {cube: steps}
        for done, step in enumerate(steps[:-1], 1):
            cube = repairs.after(cube, step)
            self._repairs[cube] = steps[done:]
        return steps

    def _request(self) -> list[Event]:
        case, best = self.case, self.case.best
        if self.request or self.fault or case.position.result or self._held < _DOUBT_HELD:
            return []
        if best.due and self._held < _PAUSE_HELD:  # the turn is probably still in hand
            return []
        if best.due and case.chance_of_cube() > LIKELY:
            if best.made:
                self.request = Asked("One twist left.")
        elif case.hangs_on_mirroring():
            self.request = Asked(SHOW_CORNER)
        elif best.turn or (best.marker is not None and not (best.mistake and case.chance_of_kind() > SURE)):
            face = case.deciding_face()
            self.request = Asked(f"Show me {COLOUR_NAMES[face]}.", face)
        return [self.request] if self.request else []


def _outline(looks: Sequence[Evidence]) -> tuple[Point, ...]:
    best = max(looks, key=lambda evidence: evidence.weight, default=None)
    return tuple((float(x), float(y)) for x, y in best.look.quad) if best else ()
