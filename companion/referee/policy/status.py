"""What the live page shows, and what the referee would like to be shown."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from calibration.centres import WHITE
from companion.cube.facelets import COLOURS, UNMARKED
from companion.cube.twists import Twist
from companion.referee import cubes
from companion.referee.events import Asked, Phase, Point, Status
from companion.referee.lattice.game import Account
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Twisting
from companion.referee.policy import arrows
from companion.referee.policy.certainty import SURE
from companion.referee.policy.judge import LIKELY, Judge
from companion.referee.policy.specimens import specimens
from companion.referee.policy.wording import WAY_LETTERS, Wording
from companion.rules.cube.moves import twists_for
from companion.scan.assembly import Assembly

SHOW_ALL = "Show me all six faces."
SHOW_CORNER = "Show me a corner, with three faces in view."
TURN_IT_OVER = "Turn the cube over slowly, so that I see each side."
_BEGIN = "Play when you like. If the cube is scrambled, turn it over in your hands first."
_LOGO_FIRST = "To begin on the {} centre, show it to me bare first."  # or the sticker may pass for its logo
_WHO_IS_NEXT = "I cannot tell how the game got here. Tell me on the screen who holds which face, and who is next."
_MARKERS_OFF = "Take the markers off to start a new game."
_OPEN_QUESTION, _MAY_BE, _MAY_BE_OVER = 0.02, 0.3, 0.1  # chances worth a request: the mirror, no move, the end


def need(judge: Judge, account: Account, wording: Wording) -> Asked | None:
    """What would settle the referee's doubt, if it has any."""
    logged, odds, scan = judge.logged, account.odds, account.scan
    if logged and logged.position.result:
        return None
    if odds.lost > 0.5 or (logged is None and not judge.question):
        if scan and scan.show and scan.doubt and (scan.candidates or _is_out_of_date(scan, scan.show)):
            return Asked(scan.doubt.rpartition(": ")[2].capitalize(), scan.show)
        return Asked(TURN_IT_OVER)
    if logged is None or judge.fault or judge.is_undoing or judge.question:
        return None
    has_twisted = odds.of(lambda each: each.position.colours != logged.position.colours)
    if odds.of(lambda each: each.is_legal and each.position == logged.position) > _MAY_BE > has_twisted:
        # The next turn would show what has been missed, unless that was the last.
        return _show(odds.deciding_face(_is_over), wording) if odds.of(_is_over) > _MAY_BE_OVER else None
    if not account.is_borne_out and not judge.awaited:
        return Asked(TURN_IT_OVER)
    if _OPEN_QUESTION < odds.mirrored < 1 - _OPEN_QUESTION:
        return Asked(SHOW_CORNER)
    if odds.of_best > SURE and not judge.awaited:
        return None
    face = judge.awaited or odds.deciding_face()
    if judge.is_stuck:
        text = f"I cannot make out turn {logged.position.turns + 1}. Show me {wording.colours[face]}"
        return Asked(f"{text}, or tap that move on the screen.", face)
    return _show(face, wording)


def _show(face: str, wording: Wording) -> Asked:
    return Asked(f"Show me {wording.colours[face]}.", face)


def _is_over(history: Hypothesis) -> bool:
    return history.is_legal and history.position.result is not None


def _is_out_of_date(scan: Assembly, face: str) -> bool:
    """Whether all the other faces have been seen since, so that a turn may have been played between."""
    seen = {name: look.end for name, look in zip(COLOURS, scan.faces, strict=True) if look}
    return len(seen) == len(COLOURS) and min(seen, key=seen.__getitem__) == face


def still_to_check(unchecked: Collection[str], wording: Wording) -> Asked:
    left = [face for face in COLOURS if face in unchecked]
    names = ", ".join(wording.colours[face] for face in left)
    return Asked(SHOW_ALL if len(left) == len(COLOURS) else f"Show me {names}.", left[0])


def describe(judge: Judge, account: Account, wording: Wording, request: Asked | None) -> Status:
    status = _of_game(judge, account.odds, wording, account.scan)
    if request and not judge.question and status.phase in ("opening", "waiting"):
        status = replace(status, text=request.text, show=request.face)
    return replace(status, holding=account.odds.holding, specimens=tuple(specimens(account.odds)))


def _of_game(judge: Judge, odds: Odds[Hypothesis], wording: Wording, scan: Assembly | None) -> Status:
    if question := judge.question:
        if isinstance(question, Faulty) and question.mistake == "old-markers":
            return _showing("opening", question, _MARKERS_OFF)
        return _showing("asking", question, _WHO_IS_NEXT + f" Or {_MARKERS_OFF.lower()}" * judge.is_unplayed)
    if judge.logged is None:
        return Status("opening", scan.colours if scan else "?" * 54, UNMARKED, _BEGIN)
    position, best = judge.logged.position, odds.best
    if position.result:
        return Status("over", position.colours, position.marks, "The game is over.")
    if judge.mending.wrong and (judge.fault or judge.is_undoing):
        return _of_repair(judge, judge.mending.wrong, odds)
    if isinstance(best, Twisting) and best.position == position and odds.of_best > LIKELY:
        return _of_twisting(judge, best, odds, wording)
    may_begin_on_centre = judge.is_unplayed and not best.turns and not position.bars_centres
    wants_logo = may_begin_on_centre and WHITE not in odds.view.calibration.centres.known
    tip = _LOGO_FIRST.format(wording.colours[COLOURS[WHITE]]) if wants_logo else ""
    return Status("waiting", position.colours, position.marks, wording.next_turn(position), tip=tip)


def _of_repair(judge: Judge, wrong: Hypothesis, odds: Odds[Hypothesis]) -> Status:
    steps = judge.mending.steps
    text = steps[0].text if steps else "Put the cube right and show it, or accept it as it is."
    status = replace(_showing("undoing" if judge.is_undoing else "fault", wrong, text), repair=steps)
    if not steps or odds.best.cube != wrong.cube:
        return status
    rings = tuple(
        arrows.cell_centres(sighting.look.quad)[cells.index(steps[0].facelet)]
        for sighting in odds.placed
        if steps[0].facelet in (cells := sighting.facelets[odds.pose].tolist())
    )
    return replace(status, rings=rings, arrows=_arrows(odds, [steps[0].twist] if steps[0].twist else []))


def _of_twisting(judge: Judge, turn: Twisting, odds: Odds[Hypothesis], wording: Wording) -> Status:
    if judge.planned and len(turn.ways) > 1:
        turn = replace(
            turn,
            ways=tuple(way for way in turn.ways if way.left == twists_for(judge.planned, turn.position.rules))
            or turn.ways,
        )
    by_way = [_arrows(odds, way.left[:1]) for way in turn.ways]
    lettered = zip(WAY_LETTERS, by_way, strict=False) if len(by_way) > 1 else ()
    return replace(
        _showing("twisting", turn, wording.due(turn)),
        due=tuple(way.left for way in turn.ways),
        arrows=tuple(arrow for each in by_way for arrow in each),
        labels=tuple((letter, tail) for letter, each in lettered for tail, _ in each),
    )


def _showing(phase: Phase, hypothesis: Hypothesis, text: str) -> Status:
    return Status(phase, cubes.colours_of(hypothesis.cube), cubes.marks_of(hypothesis.cube), text)


def _arrows(odds: Odds[Hypothesis], twists: Sequence[Twist]) -> tuple[tuple[Point, Point], ...]:
    found = (arrows.arrow(twist, each.look.quad, each.facelets[odds.pose]) for twist in twists for each in odds.placed)
    return tuple(arrow for arrow in found if arrow)
