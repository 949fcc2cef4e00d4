"""Whole games on cubes of unusual colours."""

from dataclasses import replace

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, SOLVED, face_of
from companion.referee import Opened, Ruled
from tests.support.hands import CORNER, SCRAMBLED, Hands, kinds, said
from tests.support.simulation import Eye


class BlueOppositeWhite(Eye):
    def read(self, colours, *others):
        return super().read([{"Y": "B", "B": "Y"}.get(colour, colour) for colour in colours], *others)


class PurpleForOrange(Eye):
    """The namer has no opinion of a colour that is none of its six."""

    def read(self, colours, *others):
        self.palette[COLOURS.index("O")] = (0.62, 0.2, 0.47)
        reading = super().read(colours, *others)
        return replace(reading, names=np.where(np.array(colours)[:, None] == "O", 1 / 6, reading.names))


@pytest.mark.parametrize("opening", [SOLVED, SCRAMBLED], ids=["solved", "scrambled"])
@pytest.mark.parametrize(
    ("eye", "scheme"), [(BlueOppositeWhite, {"Y": "blue", "B": "yellow"}), (PurpleForOrange, {"O": "purple"})]
)
def test_a_game_opens_with_the_real_colours_and_is_spoken_in_them(eye, scheme, opening):
    hands = Hands(opening, eye=eye(1, noise=0.2))
    assert said(hands.show(COLOURS + "WRG", tilt=CORNER))[-1] == Opened(opening, scheme)
    hands.play_in_view("G1 O2 O5" if "O" in scheme else "W3 R3")
    assert hands.referee.status().text.endswith(f"plays on {scheme[hands.position.must_play]}.")


@pytest.mark.parametrize(
    ("eye", "scheme"), [(BlueOppositeWhite, {"Y": "blue", "B": "yellow"}), (PurpleForOrange, {"O": "purple"})]
)
def test_a_solved_cube_that_is_never_turned_over_is_spoken_in_its_own_colours(eye, scheme):
    hands = Hands(SOLVED, eye=eye(1, noise=0.2))
    assert said(hands.show("G", tilt=CORNER)) == [Opened(SOLVED)]
    for move in ("G1", "O2"):
        hands.wait(2.5)
        hands.show(face_of(hands.play(move).landed), 1.5, tilt=CORNER)
    assert (hands.referee.position, hands.referee.status().scheme) == (hands.position, scheme)
    assert set(kinds(hands.heard)) == {Opened, Ruled}
