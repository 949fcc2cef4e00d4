"""The shortest way from a cube that is wrong back into the game."""

from collections.abc import Iterable, Sequence

from companion.cube.facelets import COLOUR_NAMES, face_of
from companion.cube.routes import route, shortest_route
from companion.cube.twists import Twist, twisted
from companion.cube.validity import CORNERS, EDGES
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.events import Step

_FINISHING = 3  # quarter turns: a turn is finished, and not taken back, only when it is this near


def repair(cube: Cube, position: Cube, finished: Iterable[Cube] = ()) -> tuple[Step, ...] | None:
    """Back to the position, or on to one of the finished turns if that is no longer. None when no route is known."""
    colours = cubes.colours_of(cube)
    options = [(goal, shortest_route(colours, cubes.colours_of(goal), _FINISHING)) for goal in finished]
    options.append((position, route(colours, cubes.colours_of(position))))
    return min((_steps(cube, goal, twists) for goal, twists in options if twists is not None), key=len, default=None)


def after(cube: Cube, step: Step) -> Cube:
    if step.twist:
        return cubes.twist(cube, step.twist)
    return cubes.marked(cube, step.facelet or 0, step.player if step.action == "add" and step.player else ".")


def cell_in_words(colours: str, facelet: int) -> str:
    """A cell named so that it can be found however the cube is held."""
    face = COLOUR_NAMES[face_of(facelet)]
    piece = next((slot for slot in EDGES + CORNERS if facelet in slot), None)
    if piece is None:
        return f"the {face} centre"
    beside = " and ".join(COLOUR_NAMES[face_of(other)] for other in piece if other != facelet)
    kind = "edge" if len(piece) == 2 else "corner"
    return f"the {COLOUR_NAMES[colours[facelet]]} {kind} cell of the {face} face, next to the {beside} side"


def _steps(cube: Cube, goal: Cube, twists: Sequence[Twist]) -> tuple[Step, ...]:
    """Twists first, so that any marker is put right on the cube as it was when that marker was last right."""
    steps = [Step("twist", twist.in_words().capitalize() + ".", twist) for twist in twists]
    colours, have, want = cubes.colours_of(goal), twisted(cubes.marks_of(cube), twists), cubes.marks_of(goal)
    wrong = [(f, cell_in_words(colours, f)) for f in range(54) if have[f] != want[f]]
    steps += [Step("remove", f"Take the {have[f]} off {at}.", None, f, have[f]) for f, at in wrong if have[f] != "."]
    steps += [Step("add", f"Put an {want[f]} on {at}.", None, f, want[f]) for f, at in wrong if want[f] != "."]
    return tuple(steps)
