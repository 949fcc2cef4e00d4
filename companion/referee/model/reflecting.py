"""A game from a solved cube has a twin: the same in a mirror, with red and orange exchanged."""

from companion.cube.facelets import FACELET_AT, NORMALS, PLACES, Vector, dot
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from companion.rules.cube import Position
from companion.rules.cube.moves import moves_onto

_EXCHANGED = str.maketrans("RO", "OR")


def _across(vector: Vector) -> Vector:
    x, y, z = (own - 2 * dot(vector, NORMALS["R"]) * red for own, red in zip(vector, NORMALS["R"], strict=True))
    return x, y, z


_OPPOSITE = [FACELET_AT[_across(piece), _across(normal)] for piece, normal in PLACES]


def twin_colours(colours: str) -> str:
    return "".join(colours[facelet] for facelet in _OPPOSITE).translate(_EXCHANGED)


def may_have_twin(history: Hypothesis) -> bool:
    return history.start == Position(history.start.rules)


def twin(history: Hypothesis) -> Hypothesis | None:
    """Of its whole turns. Some house rules do not treat left and right alike, and then there is none."""
    if not may_have_twin(history):
        return None
    reflected = Settled.at(history.start)
    for turn in history.turns:
        colours = twin_colours(turn.after.colours)
        ways = map(reflected.after, moves_onto(_OPPOSITE[turn.move.facelet], history.start.rules))
        if (found := next((way for way in ways if way.position.colours == colours), None)) is None:
            return None
        reflected = found
    return reflected
