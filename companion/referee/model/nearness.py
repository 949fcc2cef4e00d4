"""Which of several cubes a wrong one is nearest to."""

from collections.abc import Iterable
from functools import lru_cache

from companion.cube.routes import Route, routes_within
from companion.cube.twists import twisted
from companion.referee import cubes
from companion.referee.cubes import Cube

_NEAR = 3  # quarter turns: a cube is led on to another goal, and not back to the position, only when it is this near


def nearest(cube: Cube, goals: Iterable[Cube]) -> Cube | None:
    """The first of the goals that takes the fewest steps to reach, if any is near."""
    routes, marks = _routes_from(cubes.colours_of(cube)), cubes.marks_of(cube)

    def steps(goal: Cube) -> int:
        twists = routes[cubes.colours_of(goal)]
        changes = zip(twisted(marks, twists), cubes.marks_of(goal), strict=True)
        return len(twists) + sum(2 - (have + want).count(".") for have, want in changes if have != want)

    return min((goal for goal in goals if cubes.colours_of(goal) in routes), key=steps, default=None)


@lru_cache(2)
def _routes_from(colours: str) -> dict[str, Route]:
    return routes_within(colours, _NEAR)
