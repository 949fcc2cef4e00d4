"""The twists that lead from one cube to another. The only module that imports kociemba."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from companion.cube.facelets import COLOURS, OPPOSITE, SOLVED
from companion.cube.twists import TWISTS, Twist, undoing
from companion.cube.validity import problems

Route = tuple[Twist, ...]
SHORT_ROUTE = 6  # quarter turns; searching from both ends visits about 8,000 cubes
_FACE_LETTERS = "URFDLB"
_STEPS = [(twist, itemgetter(*twist.sources)) for twist in TWISTS]


def shortest_route(start: str, goal: str, limit: int = SHORT_ROUTE) -> Route | None:
    """The fewest quarter turns, middle layers included, or None if it takes more than `limit`."""
    sides: list[dict[str, Route]] = [{start: ()}, {goal: ()}]
    frontiers = [[start], [goal]]
    if start == goal:
        return ()
    for step in range(limit):
        reached = []
        for after in _spread(sides[step % 2], frontiers[step % 2]):
            if after in sides[1 - step % 2]:
                return sides[0][after] + undoing(sides[1][after])
            reached.append(after)
        frontiers[step % 2] = reached
    return None


def routes_within(start: str, limit: int) -> dict[str, Route]:
    """The shortest route to every cube that is at most `limit` quarter turns away."""
    known: dict[str, Route] = {start: ()}
    frontier = [start]
    for _ in range(limit):
        frontier = list(_spread(known, frontier))
    return known


def _spread(known: dict[str, Route], frontier: Sequence[str]) -> Iterator[str]:
    """The new cubes one twist beyond the frontier, each once its route is in `known`."""
    for cube in frontier:
        for twist, move in _STEPS:
            if (after := "".join(move(cube))) not in known:
                known[after] = (*known[cube], twist)
                yield after


def route(start: str, goal: str = SOLVED) -> Route | None:
    """The shortest route if it is short, else kociemba's. None if that needs the `solver` extra, or cannot exist."""
    if problems(start) or problems(goal):  # kociemba accepts some impossible cubes
        return None
    if (short := shortest_route(start, goal)) is not None:
        return short
    try:
        import kociemba
    except ImportError:
        return None
    letters = str.maketrans(COLOURS, _FACE_LETTERS)
    twists = []
    for word in kociemba.solve(start.translate(letters), goal.translate(letters)).split():
        twists += [Twist(COLOURS[_FACE_LETTERS.index(word[0])], not word.endswith("'"))] * (1 + word.endswith("2"))
    return tuple(twists)


def reset_route(cube: str, opening: str, played: Sequence[Twist]) -> Route:
    """Back to a game's opening for a rematch: by the solver, or else by reversing the twists that were played."""
    reverse = _cancelled(undoing(played))
    solved = route(cube, opening)
    return reverse if solved is None else min(solved, reverse, key=len)


def _cancelled(twists: Sequence[Twist]) -> Route:
    """Drops each twist that a later one undoes with only parallel layers turned in between."""
    kept: list[Twist] = []
    for twist in twists:
        start = len(kept)
        while start and kept[start - 1].face in (twist.face, OPPOSITE[twist.face]):
            start -= 1
        if twist.inverse() in kept[start:]:
            del kept[kept.index(twist.inverse(), start)]
        else:
            kept.append(twist)
    return tuple(kept)
