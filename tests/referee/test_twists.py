"""Layers that are seen to turn: how they are told, and what the referee makes of them."""

from dataclasses import replace

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, SOLVED, face_of
from companion.cube.twists import TWISTS
from companion.referee import Asked, Faulted, Ruled, poses
from companion.referee.appearance import costs
from companion.referee.lattice.weighing import poses_to_try
from companion.referee.observing.turning import Turning
from tests.cube_game.stand_ins import SHORT_GAME
from tests.support.hands import CORNER, Hands, kinds, said
from vision.encoding import MOTIONS, motion_code
from vision.outlines import SPOTS
from vision.synth.solid import rotation


def told(angles, layer=1):
    turning, motions = Turning(), (np.eye(MOTIONS)[motion_code(0, layer, np.radians(angle))] for angle in angles)
    chances = (turning.see(0.9 * motion + 0.1 / MOTIONS, 1.0, 1 / 15) for motion in motions)
    return [int(each.argmax()) for each in chances if each is not None and each.max() > 0.7]


@pytest.mark.parametrize(
    ("angles", "turnings"),
    [
        ([0, 20, 45, 70, 90, 90], [4]),
        ([0, -20, -70, -90, -90], [5]),
        ([0, *range(0, 91, 8), 90, 90], [4]),
        ([0, 20, 45, 70, 90, 110, 135, 160, 180, 180], [4, 4]),
        ([0, *[20] * 30, 0, 0, 0], []),
    ],
    ids=["a twist", "a flick the other way", "a slow one", "a half turn", "a layer left askew"],
)
def test_a_twist_is_told_once_with_its_layer_and_way(angles, turnings):
    assert told(angles) == turnings


def test_what_the_camera_sees_turn_moves_the_spots_as_the_twist_moves_the_facelets():
    for (index, twist), pose in zip(enumerate(TWISTS * 8), np.arange(144) * 7 % poses.POSES, strict=True):
        index %= len(TWISTS)
        place, is_left_handed = divmod(poses.TURNINGS[index, pose], 2)
        axis, layer = divmod(place, 3)
        turned = SPOTS @ rotation(np.eye(3)[axis] * np.pi / 2 * (1 - 2 * is_left_handed)).T
        moved = np.where(np.rint(1.4 * SPOTS[:, [axis]]) == layer - 1, turned, SPOTS)
        spots = np.square(moved[:, None] - SPOTS).sum(2).argmin(1)
        stayed, carried = (before.tolist().index(pose) for before in poses.BEFORE[:, index])
        assert poses.FACELETS[stayed, spots].tolist() == [twist.carry(facelet) for facelet in poses.FACELETS[pose]]
        layer_itself = (moved != SPOTS).any(1)  # which stands still for a tracker that goes round with it
        assert poses.FACELETS[carried, layer_itself].tolist() == list(
            map(twist.carry, poses.FACELETS[pose, layer_itself])
        )


def test_a_mirror_that_is_unlikely_is_still_tried():
    held = poses.spread(1e-6)
    assert poses.MIRRORED[poses_to_try([], held)].any()


@pytest.fixture
def hands():
    hands = Hands()
    hands.show(COLOURS)
    hands.play_in_view("G5")
    hands.show("G", 4)
    return hands


def test_a_move_behind_the_cube_is_ruled_from_its_twists(hands):
    hands.show("B", 1.5)
    hands.mark("G1", "O")
    (ruled,) = said(hands.twist_in_view("L' B", "B", rest=2.5))
    assert (str(ruled.turn.move), ruled.retraced) == ("G1", False)


def test_a_wrong_twist_that_leaves_the_face_in_view_looking_right_is_never_ruled_legal(hands):
    hands.mark("G1", "O")
    hands.show("G")
    assert kinds(hands.twist_in_view("L' B R", "O", rest=3)) == []
    assert Faulted in kinds(hands.show("WG", 5))


def test_a_twist_that_no_face_bears_out_is_no_fault(hands):
    """Seen square on, a face that turns looks like a cube that rolls."""
    assert said(hands.twist_in_view("F", "G", rest=5)) == []


@pytest.mark.parametrize(("sureness", "moves"), [(0.3, []), (1.0, ["G2"])], ids=["clutter", "a face"])
def test_a_turn_is_not_ruled_from_nothing_but_a_side_that_may_be_clutter(hands, monkeypatch, sureness, moves):
    hands.show("R", 3)
    colours, see = list(hands.colours), hands.referee.see
    colours[46:53:3] = colours[7:0:-3]  # the blue side as the middle layer of G2 leaves it
    hands.colours = "".join(colours)

    def see_with_that_side(faces, seconds):
        red, blue = faces
        return see([red, replace(blue, sureness=sureness)], seconds)

    monkeypatch.setattr(hands.referee, "see", see_with_that_side)
    assert [str(event.turn.move) for event in said(hands.twist_in_view("", "R", 6, (0, -0.6, 0)))] == moves


def test_a_look_counts_for_no_more_than_the_chance_that_it_is_of_a_face():
    assert costs.quality(1.0, 0.3, 1.0) == pytest.approx(0.3 * costs.quality(1.0, 1.0, 1.0))


def test_a_face_is_not_won_until_the_marker_is_seen_and_that_face_is_asked_for_by_name():
    hands = Hands(SOLVED)
    hands.show("GRW", tilt=CORNER)
    hands.play(" ".join(SHORT_GAME[:9]))
    hands.referee.follow(hands.position)
    hands.show(COLOURS)
    turn = hands.play(SHORT_GAME[9])
    assert turn.after.won != turn.before.won
    landing = face_of(turn.landed)
    others = [face for face in COLOURS if face != landing]
    assert said(hands.show(others)) == []
    assert [event.face for event in hands.show(others[0], 5) if isinstance(event, Asked)] == [landing]
    assert kinds(hands.show(landing)) == [Ruled]
