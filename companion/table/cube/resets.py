"""What a game on a real cube leaves to its rematch: the cube as it is, and the way back to how it began."""

from dataclasses import dataclass

from companion.cube.routes import reset_route, route
from companion.cube.twists import TWISTS_BY_NAME, Twist, twisted, undoing
from companion.errors import Refusal
from companion.rules.cube.overrides import require_real
from companion.store import Json
from companion.table.cube.entries import Accepted
from companion.table.cube.state import CubeReplay
from companion.table.cube.stories import twist_json
from companion.table.kind import parse


@dataclass(frozen=True)
class Reset:
    colours: str
    marks: str
    twists: tuple[str, ...]  # in cubers' notation; none if the way back is not known

    @property
    def route(self) -> list[Twist]:
        return [TWISTS_BY_NAME[name] for name in self.twists]


def checked(reset: Reset) -> Reset:
    require_real(reset.colours)
    if len(reset.marks) != 54 or not TWISTS_BY_NAME.keys() >= set(reset.twists):
        raise Refusal("bad-request", "The steps that reset the cube are malformed.")
    return reset


def after(game: CubeReplay) -> Reset | None:
    """After a run of rematches from the cube as it was, the way leads back to the opening of the first game."""
    position, opening = game.state.position, game.state.start
    if not opening:
        return None
    played = [twist for step in game.steps if step.after.last for twist in step.after.last.twists]
    if (skipped := _offered(game)) and skipped.colours == opening:
        opening, played = twisted(opening, skipped.route), [*undoing(skipped.route), *played]
    if any(isinstance(step.what, Accepted) for step in game.steps):
        twists = route(position.colours, opening)  # the log does not have every twist, so they cannot be reversed
    else:
        twists = reset_route(position.colours, opening, played)
    return Reset(position.colours, position.marks, tuple(map(str, twists or ())))


def frames(game: CubeReplay) -> list[Json] | None:
    """The cube before each twist and after the last, for as long as nothing has been done in the rematch."""
    reset = None if game.steps else _offered(game)
    if not reset or not reset.twists:
        return None
    names = game.state.colour_names
    colours, marks, found = reset.colours, reset.marks, []
    for twist in reset.route:
        found.append({"colours": colours, "marks": marks, "next": twist_json(twist, names)})
        colours, marks = twist.apply(colours), twist.apply(marks)
    return [*found, {"colours": colours, "marks": marks, "next": None}]


def _offered(game: CubeReplay) -> Reset | None:
    return parse(game.setup["reset"], Reset) if game.setup["reset"] else None
