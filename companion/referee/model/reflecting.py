"""A game from a solved cube has twins: the same in a mirror, with two opposite colours exchanged.

Each is named by one of those two colours.
"""

from functools import cache

from companion.cube.facelets import FACELET_AT, NORMALS, OPPOSITE, PLACES, Vector, dot
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled
from companion.rules.cube import Position
from companion.rules.cube.moves import moves_onto


@cache
def _images(exchanged: str) -> list[int]:
    """By facelet."""

    def across(vector: Vector) -> Vector:
        axis = NORMALS[exchanged]
        x, y, z = (own - 2 * dot(vector, axis) * along for own, along in zip(vector, axis, strict=True))
        return x, y, z

    return [FACELET_AT[across(piece), across(normal)] for piece, normal in PLACES]


def twin_colours(colours: str, exchanged: str) -> str:
    pair = exchanged + OPPOSITE[exchanged]
    return "".join(colours[facelet] for facelet in _images(exchanged)).translate(str.maketrans(pair, pair[::-1]))


def may_have_twin(history: Hypothesis) -> bool:
    return history.start == Position(history.start.rules)


def twin(history: Hypothesis, exchanged: str) -> Hypothesis | None:
    """Of its whole turns. Some house rules do not treat left and right alike, and then there is none."""
    if not may_have_twin(history):
        return None
    reflected = Settled.at(history.start)
    for turn in history.turns:
        colours = twin_colours(turn.after.colours, exchanged)
        ways = map(reflected.after, moves_onto(_images(exchanged)[turn.move.facelet], history.start.rules))
        if (found := next((way for way in ways if way.position.colours == colours), None)) is None:
            return None
        reflected = found
    return reflected
