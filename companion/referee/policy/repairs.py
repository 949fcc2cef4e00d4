"""The shortest way from a cube that is wrong back into the game."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from companion.cube.routes import Route, route
from companion.cube.twists import Twist, twisted, undoing
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.events import Step
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Settled, Twisting
from companion.referee.model.nearness import nearest
from companion.referee.policy.wording import Wording

_MOST_TOLD = 4  # twists; a longer route says nothing of what the players did


def repair(cube: Cube, position: Cube, wording: Wording, others: Iterable[Cube] = ()) -> tuple[Step, ...]:
    """Back to the position, or to one of the other cubes if that is no longer. Empty when no route is known."""
    goal = nearest(cube, [*others, position]) or position
    twists = _route(cubes.colours_of(cube), cubes.colours_of(goal))
    return () if twists is None else _steps(cube, goal, twists, wording)


def twists_made(logged: Settled, wrong: Hypothesis) -> tuple[Twist, ...] | None:
    """As they were seen, or else the fewest that lead from the one cube to the other."""
    start, goal = logged.position.colours, cubes.colours_of(wrong.cube)
    seen = [twist for turn in wrong.turns[len(logged.turns) :] for twist in turn.twists]
    seen += wrong.made if isinstance(wrong, Twisting | Faulty) else ()
    if twisted(start, seen) == goal:
        return tuple(seen)
    back = _route(goal, start)
    return None if back is None or len(back) > _MOST_TOLD else undoing(back)


def along(cube: Cube, steps: Iterable[Step]) -> list[Cube]:
    """The cube before each step, and after the last."""
    return list(accumulate(steps, _after, initial=cube))


def _after(cube: Cube, step: Step) -> Cube:
    if step.twist:
        return cubes.twist(cube, step.twist)
    return cubes.marked(cube, step.facelet or 0, step.player if step.action == "add" and step.player else ".")


@lru_cache(16)
def _route(start: str, goal: str) -> Route | None:
    return route(start, goal)


def _steps(cube: Cube, goal: Cube, twists: Sequence[Twist], wording: Wording) -> tuple[Step, ...]:
    """Twists first, so that any marker is put right on the cube as it was when that marker was last right."""
    steps = [Step("twist", wording.twist(twist), twist) for twist in twists]
    colours, have, want = cubes.colours_of(goal), twisted(cubes.marks_of(cube), twists), cubes.marks_of(goal)
    wrong = [(facelet, wording.cell(colours, facelet)) for facelet in range(54) if have[facelet] != want[facelet]]
    for facelet, cell in wrong:
        if (mark := have[facelet]) != ".":
            steps.append(Step("remove", f"Take {wording.marker(mark, 'the')} off {cell}.", None, facelet, mark))
    for facelet, cell in wrong:
        if (mark := want[facelet]) != ".":
            steps.append(Step("add", f"Put {wording.marker(mark, 'an')} on {cell}.", None, facelet, mark))
    return tuple(steps)
