"""What the live page shows of a game in play."""

from companion.cube.facelets import COLOUR_NAMES
from companion.cube.twists import Twist
from companion.referee import arrows, cubes
from companion.referee.events import Point, Status
from companion.referee.judge import LIKELY, Judge


def describe(judge: Judge) -> Status:
    case, position = judge.case, judge.case.position
    best, show = case.best, judge.request.face if judge.request else None
    if position.result:
        return Status("over", position.colours, position.marks, "The game is over.")
    colours, marks = cubes.colours_of(best.cube), cubes.marks_of(best.cube)
    if judge.fault:
        steps = judge.repair
        text = steps[0].text if steps else "Put the cube right and show it, or accept it as it is."
        twists = [step.twist for step in steps[:1] if step.twist]
        rings = _rings(judge, steps[0].facelet) if steps else ()
        return Status("fault", colours, marks, text, repair=steps, arrows=_arrows(judge, twists), rings=rings)
    if best.due and case.chance_of_cube() > LIKELY:
        text = ", or ".join(", then ".join(twist.in_words() for twist in way) for way in best.due).capitalize() + "."
        text = f"One twist left. {text}" if best.made else text
        return Status("twisting", colours, marks, text, show, best.due, arrows=_arrows(judge, [w[0] for w in best.due]))
    where = COLOUR_NAMES[position.must_play] if position.must_play else "any face"
    text = judge.request.text if judge.request else f"{position.player} plays on {where}."
    return Status("waiting", position.colours, position.marks, text, show)


def _arrows(judge: Judge, twists: list[Twist]) -> tuple[tuple[Point, Point], ...]:
    """None is drawn on a face that fits more than one way up, where it might point along the wrong layer."""
    seen = [(e.look.quad, layouts[0]) for e, layouts in judge.case.explained(judge.case.current) if len(layouts) == 1]
    return tuple(found for twist in twists for quad, layout in seen if (found := arrows.arrow(twist, quad, layout)))


def _rings(judge: Judge, facelet: int | None) -> tuple[Point, ...]:
    return tuple(
        arrows.cell_centres(evidence.look.quad)[layouts[0].tolist().index(facelet)]
        for evidence, layouts in judge.case.explained(judge.case.current)
        if len(layouts) == 1 and facelet in layouts[0]
    )
