"""Naming a mistake: its kind for programs, and a sentence for the table."""

from collections.abc import Sequence

from companion.cube.facelets import COLOUR_NAMES
from companion.cube.twists import Twist
from companion.referee.hypotheses import Hypothesis, Mistake
from companion.rules.cube import Turn, other
from companion.rules.cube.game import Position

KINDS: dict[Mistake, str] = {
    "wrong-face": "wrong-face",
    "wrong-player": "wrong-player",
    "two-markers": "two-markers",
    "wrong-twist": "wrong-rotation",
    "twist-left-out": "wrong-rotation",
    "stray-twist": "wrong-rotation",
    "missing-marker": "missing-marker",
    "moved-marker": "moved-marker",
    "far-off": "wrong-position",
}


def in_words(story: Sequence[Hypothesis], position: Position, last: Turn | None) -> str:
    """`story` runs from the untouched position to the faulty state."""
    player = position.player
    match story[-1].mistake:
        case "wrong-face":
            return f"That marker is on the wrong face. This move must be on {COLOUR_NAMES[position.must_play or 'W']}."
        case "wrong-player":
            return f"That is {other(player)}'s marker, and it is {player}'s turn."
        case "two-markers":
            return f"Two markers were placed, and {player} has only one in a turn."
        case "wrong-twist":
            return _wrong_twist(story[-1].made, [way for node in story[:2] for way in node.due])
        case "twist-left-out":
            return f"The next marker is down, but {player} has not finished twisting."
        case "stray-twist" if last and last.move.cell == 5:
            return "A marker on a centre takes no twist."
        case "stray-twist":
            return "The cube has been twisted without a new marker."
        case "missing-marker":
            return "A marker has come off."
        case "moved-marker":
            return "A marker has moved to another cell."
    return "The cube does not match the game."


def _wrong_twist(made: Sequence[Twist], ways: Sequence[Sequence[Twist]]) -> str:
    slips = []
    for way in ways:
        right = next((k for k, pair in enumerate(zip(made, way, strict=False)) if pair[0] != pair[1]), len(way))
        wrong = made[right] if right < len(made) else None
        if right < len(way) and wrong == way[right].inverse():
            slips.append((right, 2, "That twist went the wrong way."))
        elif right and wrong == way[right - 1]:
            slips.append((right, 1, "That twist was made twice."))
        else:
            slips.append(
                (right, 0, "The wrong layer was turned." if right < len(way) else "That was a twist too many.")
            )
    return max(slips)[2] if slips else "That was the wrong twist."
