"""The referee's words for a twist must make that very twist."""

import pytest

from companion.cube.facelets import COLOUR_NAMES, VIEWS
from companion.cube.twists import TWISTS
from companion.referee.policy.wording import Wording

LAYERS = {
    "top row": 1, "middle row": 4, "bottom row": 7, "left column": 3, "middle column": 4, "right column": 5,
}  # fmt: skip
NEXT_FACE = {"G": {"up": "W", "down": "Y", "left": "O", "right": "R"}, "R": {"up": "W", "down": "Y"}}


@pytest.mark.parametrize("twist", [twist for twist in TWISTS if not twist.middle], ids=str)
def test_an_outer_layer_goes_where_the_words_say(twist):
    words = Wording({}, COLOUR_NAMES).twist(twist).rstrip(".").split()
    front, layer, way = words[1][0].upper(), " ".join(words[-3:-1]), words[-1]
    moved = twist.carry(VIEWS[front, "W"][LAYERS[layer]])
    assert "WRGYOB"[moved // 9] == NEXT_FACE[front][way]


def test_middle_layers_and_unusual_colours():
    wording = Wording({}, COLOUR_NAMES | {"G": "purple"})
    said = {str(twist): wording.twist(twist) for twist in TWISTS if twist.middle}
    assert said["M'"] == "With purple toward you and white on top, turn the middle column up."
    assert said["E"].endswith("middle row right.")
    assert said["S"] == "With red toward you and white on top, turn the middle column down."
