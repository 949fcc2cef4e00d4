"""A referee that has lost the game says so, and thanks the players only when it has it."""

from itertools import islice

import pytest

from companion.cube.facelets import COLOURS, SOLVED, face_of
from companion.referee import Asked, Found, Lost, Referee, Ruled, cubes
from companion.referee.model.hypotheses import Faulty, Settled
from companion.referee.policy.bearings import LOST_AFTER
from companion.rules.cube import Position
from tests.cube_game.stand_ins import random_turns, turns_of
from tests.support.hands import SCRAMBLED, Hands, kinds


@pytest.fixture
def hands():
    hands = Hands()
    hands.show(COLOURS)
    hands.play_in_view("G1 O2")
    return hands


def swap_cube(hands):
    *_, other = islice(random_turns(3, Position(colours=SOLVED)), 9)
    hands.colours, hands.marks = other.after.colours, other.after.marks


def thanks(events):
    return [event for event in events if isinstance(event, Asked) and event.kind == "satisfied"]


def test_another_cube_is_called_lost_after_ten_seconds_and_the_games_own_found(hands):
    swap_cube(hands)
    swapped = hands.now
    assert kinds(hands.show("GRGRG")) == []
    (lost,) = [event for event in hands.show("RG") if isinstance(event, Lost)]
    assert swapped < lost.since < swapped + 2 and hands.now - lost.since >= LOST_AFTER
    assert (kinds(hands.show("RGRG")), hands.referee.status().phase) == ([], "lost")
    hands.colours, hands.marks = hands.position.colours, hands.position.marks
    assert kinds(hands.show("GRW")) == [Found]
    assert hands.referee.status().phase == "waiting"


def test_time_out_of_view_does_not_count_but_a_video_that_ends_astray_says_so(hands):
    assert hands.referee.finish() == []
    swap_cube(hands)
    hands.show("GR")
    assert kinds([*hands.wait(30), *hands.show("G")]) == []
    assert kinds(hands.referee.finish()) == [Lost]


def test_after_a_restart_it_thanks_nobody_for_a_cube_that_is_ahead_and_catches_up_as_play_goes_on():
    hands, turns = Hands(), list(islice(random_turns(1, Position(colours=SCRAMBLED)), 10))
    hands.referee = Referee()
    hands.referee.follow(turns[2].after, turns[2])
    hands.play(" ".join(str(turn.move) for turn in turns[:4]))
    for turn in turns[4:]:
        hands.play(str(turn.move))
        hands.show(face_of(turn.landed), 2)
        if hands.referee.status().show == "W":  # a centre was played there, and must be seen
            hands.show("W")
        assert not thanks(hands.heard) or hands.referee.position == hands.position
    assert [event.turn for event in hands.heard if isinstance(event, Ruled)] == turns[3:]


def test_a_rescan_of_a_cube_that_is_not_the_logs_gets_no_thanks(hands):
    hands.referee.rescan()
    hands.twist("R")
    assert thanks(hands.show(COLOURS)) == []


def test_a_repair_may_pass_through_a_cube_that_lacks_a_marker_of_each_player():
    base = Settled.at(Position(), tuple(turns_of(["G5", "G2"])))
    bare = Faulty.of(base, cubes.pack(base.position.colours, "." * 54), "missing-marker")
    onward = {cubes.marks_of(row.tobytes()).strip(".") for branch in bare.branches for row in branch.rows[0]}
    assert {"X", "O"} <= onward
