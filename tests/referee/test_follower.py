"""A bare cube, followed through any twists."""

from random import Random

import pytest

from companion.cube.facelets import COLOURS, SOLVED
from companion.referee import Follower
from companion.referee.lattice.beam import Width
from tests.support.hands import CORNER, SCRAMBLED, Hands
from tests.support.simulation import Eye


def following(colours=SOLVED, **eye):
    hands = Hands(colours, eye=Eye(2, **eye), watcher=Follower())
    return hands, hands.referee


@pytest.mark.parametrize("mirrored", [False, True])
def test_each_position_is_said_once_and_in_order(mirrored):
    hands, follower = following(noise=0.5, mirrored=mirrored)
    positions = [SOLVED]
    hands.show("BWG", tilt=CORNER)
    for twist in Random(4).choices(["R", "U", "F'", "L", "D'", "B"], k=12):
        hands.twist(twist)
        positions.append(hands.colours)
        hands.show("G", 0.7, tilt=CORNER)
    assert hands.heard == positions
    assert follower.colours == hands.colours


def test_a_twist_behind_the_cube_is_made_out_from_later_faces():
    hands, _ = following(SCRAMBLED, noise=0.2)
    assert hands.show(COLOURS) == [SCRAMBLED]
    hands.twist("B")
    assert hands.show("G") == []
    behind = hands.colours
    hands.twist("R")
    assert hands.show("GW") == [behind, hands.colours]


def test_no_position_is_said_between_unseen_twists_that_may_have_come_in_either_order():
    hands, _ = following(SCRAMBLED, noise=0.2)
    hands.show(COLOURS)
    hands.twist("R L")
    assert hands.show("GW") == [hands.colours]


def test_a_lost_cube_is_found_again_when_it_is_turned_over():
    hands, follower = following(noise=0.2)
    hands.show("G")
    hands.colours = SCRAMBLED
    assert hands.show(COLOURS) == [SCRAMBLED]
    assert follower.holding == ("B", "W")


def test_a_lost_cube_is_called_lost_and_nothing_is_announced_until_it_is_found():
    hands, follower = following(noise=0.2)
    hands.show("G")
    hands.colours = SCRAMBLED
    assert (hands.show("GR"), follower.is_lost) == ([], True)
    hands.colours = SOLVED[:27] + SCRAMBLED[27:]  # a face or two of the cube that it knew prove nothing now
    assert (hands.show("GW"), follower.is_lost) == ([], True)
    hands.colours = SOLVED
    hands.show(COLOURS, tilt=CORNER)
    assert (follower.colours, follower.is_lost) == (SOLVED, False)


def test_a_position_that_is_passed_a_second_time_is_said_a_second_time():
    hands, _ = following(SCRAMBLED, noise=0.2)
    hands.show(COLOURS)
    hands.twist_in_view("R", "G")
    again = hands.colours
    assert hands.twist_in_view("R'", "G") == [SCRAMBLED]
    passed = hands.twist_in_view("R", "G", rest=0.1) + hands.twist_in_view("U", "G")
    assert passed == [again, hands.colours]


def test_a_lost_cube_is_pieced_together_while_it_is_twisted_with_one_corner_in_view():
    hands, follower = following(noise=0.2)
    hands.show("G")
    hands.colours, passed = SCRAMBLED, {SOLVED}
    for twist in Random(1).choices(["R", "U", "F", "L", "D", "B"], k=40):
        hands.twist_in_view(twist, "G", tilt=CORNER)
        passed.add(hands.colours)
    assert (follower.colours, follower.is_lost) == (hands.colours, False)
    assert set(hands.heard) <= passed


def test_a_half_turn_behind_the_cube_is_put_in_when_a_cell_shows_it_several_twists_later(monkeypatch):
    monkeypatch.setattr("companion.referee.lattice.bare._WIDTH", Width(40, 1, 1))  # so that the rival is not kept
    hands, follower = following(SCRAMBLED, noise=0.2)
    hands.show(COLOURS)
    hands.twist("B B")
    hands.twist_in_view("F F", "G")
    hands.twist_in_view("R", "G")
    hands.twist_in_view("U", "G", rest=1.5)
    hands.twist_in_view("L", "G", rest=1.5)
    assert (follower.colours, follower.is_lost) == (hands.colours, False)
