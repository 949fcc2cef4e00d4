"""What is learned from a look, and how far it is trusted."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.likeness import Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import ORANGE, RED, TYPICAL
from companion.cube.facelets import COLOURS, SOLVED, UNMARKED
from companion.referee import cubes
from companion.referee.appearance.costs import BY_NAMER
from companion.referee.appearance.sightings import Sighting
from companion.referee.appearance.views import Appearance
from companion.referee.observing.moments import Moment
from companion.referee.poses import MIRRORED
from companion.scan.looks import glances
from tests.support.simulation import Eye

CUBE = cubes.pack(SOLVED, UNMARKED)


def look_at(colour, start, light=1.0):
    (look,) = glances([Eye(1, noise=0).read(colour * 9, "." * 9)])
    measured = np.tile(TYPICAL[COLOURS.index(colour)] * light, (9, 1))
    return replace(look, colours=measured * (1 + start / 1e4), start=start, end=start + 1)


def learn(appearance, look, cube):
    sighting = Sighting(look, look.names, np.ones((9, 3)), BY_NAMER)
    pose = (sighting.miscoloured(cube).sum(1) + MIRRORED).argmin()
    appearance.learn([sighting], cube, np.eye(len(MIRRORED))[pose], np.zeros(54), np.ones(54, bool))


def turn_over(appearance, start, lights):
    for number, colour in enumerate(COLOURS):
        learn(appearance, look_at(colour, start + 2.0 * number, lights.get(colour, 1.0)), CUBE)


def named(appearance, look):
    (sighting,) = appearance.judge(Moment(look.end, looks=[look])).current
    return sighting.names[0]


def test_a_palette_from_one_look_at_each_colour_cannot_overrule_the_namer():
    appearance = Appearance(Calibration())
    turn_over(appearance, 0.0, {"R": np.array([1.5, 0.6, 0.4]), "O": np.array([1, 0.45, 0.85])})
    red = look_at("R", 20.0)
    assert appearance.calibration.names(red)[0, ORANGE] > 0.95
    assert named(appearance, red)[RED] > 0.45


def test_one_from_several_looks_at_each_has_the_last_word():
    appearance = Appearance(Calibration())
    for number in range(5):
        turn_over(appearance, 12.0 * number, {})
    misnamed = replace(look_at("R", 70.0), names=look_at("O", 70.0).names)
    assert named(appearance, misnamed)[RED] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("colour", "measured"), [("G", (0.05, 0.68, 0.01)), ("R", (0.35, 0.02, 0.72))])
def test_a_white_dot_is_white_on_a_plain_face_whatever_its_makers_shade(colour, measured):
    look = replace(look_at(colour, 0.0), colours=np.tile(measured, (9, 1)), dots=np.tile(TYPICAL[0], (9, 1)))
    assert Calibration().stickers(look).colours[0] == pytest.approx([1, 1, 1], abs=0.05)


def test_a_white_face_still_tells_the_lamp():
    lamp = np.array([0.6, 0.9, 1.1])
    assert Calibration().white_on(look_at("W", 0.0, lamp)) == pytest.approx(TYPICAL[0] * lamp, abs=0.02)


@pytest.mark.parametrize(
    ("cell", "was_plain", "faint_on_white", "is_learned"),
    [(4, True, 0, False), (4, False, 0, True), (4, True, 3, True), (0, True, 0, True)],
    ids=["gone from its centre", "never seen there", "missed elsewhere too", "told by a twist"],
)
def test_a_marker_that_has_come_off_a_centre_is_not_learned_as_faint(cell, was_plain, faint_on_white, is_learned):
    kind = Likeness(20, colour=np.full(3, 0.1), faintness=faint_on_white * np.eye(6)[0])
    appearance = Appearance(Calibration(markers=Markers({"X": kind, "O": Likeness()})))
    appearance.marked_centres = frozenset("G" * was_plain)
    green, look = COLOURS.index("G"), look_at("G", 0.0)
    cube = cubes.pack(SOLVED, ("." * (9 * green + cell) + "X").ljust(54, "."))
    learn(appearance, look, cube)
    assert (appearance.calibration.markers.kinds["X"].faintness[green] > 0.5) == is_learned
