"""Whole games on cubes of unusual colours."""

from dataclasses import replace

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, SOLVED, face_of
from companion.referee import Opened, Ruled, Withdrawn
from companion.referee.appearance import costs
from companion.referee.lattice.scanning import is_plainly_solved
from companion.scan.assembly import assemble
from companion.scan.looks import glances
from tests.support.hands import CORNER, SCRAMBLED, SQUARE_ON, Hands, kinds, said
from tests.support.simulation import Eye


class BlueOppositeWhite(Eye):
    opposite = "B"

    def read(self, colours, *others):
        exchanged = {"Y": self.opposite, self.opposite: "Y"}
        return super().read([exchanged.get(colour, colour) for colour in colours], *others)


class GreenOppositeWhite(BlueOppositeWhite):
    opposite = "G"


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
    hands.play_in_view("G1 O2 O5" if "O" in scheme else "W3 R3", 2.5)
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


@pytest.mark.parametrize(
    ("eye", "tilt", "scheme"),
    [(GreenOppositeWhite, CORNER, {"G": "yellow", "Y": "green"}), (PurpleForOrange, SQUARE_ON, {"O": "purple"})],
)
def test_a_solved_cube_that_is_turned_over_tells_colours_that_no_single_look_could(eye, tilt, scheme):
    hands = Hands(SOLVED, eye=eye(1, noise=0.2))
    assert said(hands.show(COLOURS + "WRG", tilt=tilt))[-1] == Opened(SOLVED, scheme)


class Undecided(Eye):
    """Of two opposite colours, the namer leans a little to the wrong one."""

    def __init__(self, colours):
        super().__init__(1, noise=0.2, mirrored=True)
        self.pair = [COLOURS.index(colour) for colour in colours]

    def read(self, *others):
        names = (reading := super().read(*others)).names
        names[:, self.pair] = names[:, self.pair] @ [[0.47, 0.53], [0.53, 0.47]]
        return reading


@pytest.mark.parametrize("pair", ["RO", "GB", "WY"])
def test_a_game_that_was_ruled_as_its_mirror_image_is_put_right_once_the_colours_are_learned(pair):
    hands = Hands(SOLVED, eye=Undecided(pair))
    hands.show("G")
    for move in ("W2", "W1/R", "B9/O", "Y8", "Y9/R", "B1/O"):
        hands.wait(2.5)
        hands.show(face_of(hands.play(move).landed), 2)
    hands.show(COLOURS)
    assert Withdrawn in kinds(hands.heard)
    assert hands.referee.position == hands.position


class TealForBlue(Eye):
    """Under a warm lamp the namer calls blue green, unless the face has a true green too."""

    def read(self, colours, *others):
        reading, is_blue = super().read(colours, *others), np.array(colours)[:, None] == "B"
        teal = np.array([0, 0, 0.97, 0, 0, 0.03])
        return replace(reading, names=np.where(is_blue & ("G" not in colours), teal, reading.names))


def test_a_plain_face_that_a_warm_lamp_misnames_is_not_taken_for_a_mirror():
    hands = Hands(SOLVED, eye=TealForBlue(1, noise=0.2))
    hands.show("B", tilt=CORNER)
    for move in ("B1", "R2"):
        hands.wait(2.5)
        hands.show(face_of(hands.play(move).landed), 2, tilt=CORNER)
    hands.show("G", 2, tilt=CORNER)
    assert (kinds(hands.heard), hands.referee.position) == ([Opened, Ruled, Ruled], hands.position)


def test_a_true_green_is_harder_to_take_for_blue_than_a_teal_however_many_cells_have_each():
    def cost_of_blue(cells, green):
        names = np.array([[0, 0, green, 0, 0, 1 - green]] * cells + [[1, 0, 0, 0, 0, 0]] * (9 - cells)) + 0.002
        return costs.hues(names, costs.BY_NAMER)[:cells, COLOURS.index("B")].sum()

    assert cost_of_blue(9, 0.8) == 0 < cost_of_blue(1, 0.97) == pytest.approx(cost_of_blue(9, 0.97))
    assert cost_of_blue(6, 1.0) > cost_of_blue(3, 0.95) + 0.8


class ScarletForRed(Eye):
    """The namer calls a bright red orange, except the shaded rim around a sticker."""

    def read(self, colours, marks, *others):
        reading = super().read(colours, marks, *others)
        is_bright = [[colour == "R" and mark == "."] for colour, mark in zip(colours, marks, strict=True)]
        return replace(reading, names=np.where(is_bright, [0, 0.05, 0, 0, 0.95, 0], reading.names))


def test_one_cell_that_is_named_rightly_does_not_make_the_rest_of_a_misnamed_face_count():
    hands = Hands(SOLVED, eye=ScarletForRed(1, noise=0.2))
    hands.show("G")
    hands.wait(2.5)
    hands.play("R5")
    hands.show("R", 2, tilt=CORNER)
    assert all(event.turn.after == hands.position for event in hands.heard if isinstance(event, Ruled))
    assert hands.referee._account.odds.best.position == hands.position


def test_one_face_of_a_solved_cube_in_two_lights_is_not_two_colours():
    eye = Eye(1, noise=0.1)
    looks = {colour: glances([eye.read(colour * 9, "." * 9)])[0] for colour in COLOURS}
    found = assemble(list(looks.values()))
    assert is_plainly_solved(found) and not is_plainly_solved(replace(found, doubt="Show the red face."))
    assert is_plainly_solved(replace(found, doubt="It may be in a mirror.", doubts_only_mirror=True))
    # A scan that has had blue twice, once in the shade, puts some other colour opposite white.
    renamed = replace(found, calibration=replace(found.calibration, scheme={"Y": "purple"}))
    for third, is_plain in (
        (looks["B"], False),
        (None, False),
        (replace(looks["B"], names=np.full((9, 6), 1 / 6)), True),
    ):
        assert is_plainly_solved(replace(renamed, faces=(*found.faces[:3], third, *found.faces[4:]))) == is_plain
