"""One situation at a time: a cube in the hand, shown to the referee face by face."""

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, SOLVED, VIEWS, face_of
from companion.cube.twists import Twist
from companion.referee import Asked, Faulted, Found, Lost, Opened, Repaired, Ruled, Withdrawn
from companion.referee.policy.arrows import arrow
from companion.referee.policy.certainty import is_sure
from companion.referee.policy.status import SHOW_CORNER
from companion.rules.cube import Move, Position, play
from tests.support.hands import CORNER, NAMED, SCRAMBLED, Hands, kinds, requests, said
from tests.support.simulation import QUAD, Eye


@pytest.fixture
def hands():
    hands = Hands()
    assert hands.show(COLOURS) == [Opened(SCRAMBLED)]
    return hands


def test_a_placed_corner_shows_both_ways_and_then_the_twist_left(hands):
    hands.referee.names = {"X": "Ana", "O": "Ben"}
    hands.mark("G1", "X")
    assert hands.show("G") == []
    status = hands.referee.status()
    assert [" ".join(map(str, way)) for way in status.due] == ["L' B", "U B'"]
    assert status.text == (
        "Ana twists. A, with white on top: column up, then row left. Or B, with red on top: column down, then row left."
    )
    (up_from, up_to), (left_from, left_to) = np.round(status.arrows).tolist()
    assert up_to == left_to and up_from[0] == up_to[0] < left_from[0] and left_from[1] == left_to[1] < up_from[1]
    assert status.labels == (("A", status.arrows[0][0]), ("B", status.arrows[1][0]))
    assert status.holding == ("G", "W")
    hands.twist("L'")
    assert hands.show("W", seconds=10) == [Asked("One twist left. Row left.", kind="reminder")]
    assert hands.referee.status().due == ((NAMED["B"],),)


def test_an_arrow_on_the_turning_face_follows_its_top_row():
    tail, head = arrow(Twist("G"), QUAD, np.array(VIEWS["G", "R"]))
    assert np.round([tail, head]).tolist() == [[125, 125], [225, 125]]
    assert arrow(Twist("B"), QUAD, np.array(VIEWS["G", "R"])) is None


def test_the_twists_tell_a_move_whose_marker_is_never_seen(hands):
    turn = hands.play("G1")
    assert hands.show("WRY") == [Ruled(turn, ())]


def test_the_twists_alone_are_not_enough_of_players_who_have_held_up_every_marker(hands):
    hands.play_in_view("G2 G4 G6")
    hands.wait(3)
    turn = hands.play("G1")
    others = [face for face in COLOURS if face != face_of(turn.landed)]
    assert said(hands.show(others)) == []
    assert requests(hands.show(others[0], 6)) == ["Show me orange."]
    assert [event.turn for event in said(hands.show(face_of(turn.landed)))] == [turn]


def test_those_players_need_not_show_a_marker_again_that_was_seen_before_its_twists(hands):
    hands.play_in_view("G2 G4 G6")
    hands.wait(3)
    hands.mark("G1", "O")
    hands.show("G")
    turn = hands.play("G1")
    others = [face for face in COLOURS if face != face_of(turn.landed)]
    assert [event.turn for event in said(hands.show(others))] == [turn]


def test_no_ruling_while_several_moves_fit_and_no_request_until_the_players_stop(hands):
    hands.play("G2")  # on a free choice, each of the four faces around this layer has two moves that turn it
    assert hands.show("RWO") == []
    (request,) = hands.show("O", seconds=5)
    assert (request.kind, request.face in "GYB") == ("request", True)
    assert hands.show("G", seconds=3, hidden=[hands.marks.index("X")]) == [Lost(pytest.approx(12.7, abs=0.1))]
    assert kinds(hands.show("G")) == [Ruled, Found]


@pytest.mark.parametrize(
    ("twists", "text", "repair"),
    [
        ("M", "That twist went the wrong way.", 2),
        ("M' M'", "That twist was made twice.", 1),
        ("E", "The wrong layer was turned.", 2),
    ],
)
def test_a_wrong_twist_is_explained_and_mended_one_step_at_a_time(hands, twists, text, repair):
    hands.mark("G2", "X")
    hands.twist(twists)
    (fault,) = said(hands.show(face_of(hands.marks.index("X")) + "WR", 2))
    assert (fault.kind, fault.text, len(fault.repair)) == ("wrong-rotation", text, repair)
    events = []
    for step in fault.repair:
        # Once the cube is as a legal turn leaves it half way, the step is its due twist.
        status = hands.referee.status()
        assert step.twist == (status.repair[0].twist if status.phase == "fault" else status.due[0][0])
        hands.do(step)
        events += hands.show("WG")
    assert kinds(events) == [Repaired, Ruled]
    assert str(said(events)[-1].turn.move) == "G2"


def test_no_turn_is_sure_on_the_first_moment_that_favours_it(hands):
    hands.show(face_of(hands.play("O1").landed), tilt=CORNER)
    account = hands.referee._account
    assert [is_sure(account, account.odds.best, waited, 0) for waited in (0.2, 0.4)] == [False, True]


def test_a_turn_whose_last_twist_is_made_again_is_not_said_to_lack_a_marker(hands):
    hands.play_in_view("G2")
    hands.twist("M'")
    (fault,) = said(hands.show("WGYB", 1.5))
    assert (fault.kind, fault.text) == ("wrong-rotation", "The last twist was made twice.")


def test_a_marker_that_is_stuck_over_the_others_is_named_and_peeled_off(hands):
    hands.play_in_view("G2")
    hands.wait(3)
    hands.mark("G2", "O")
    hands.twist("M'")
    (fault,) = said(hands.show("GW", 2))
    assert (fault.kind, fault.text) == ("occupied", "That cell had X's marker already.")
    hands.twist("M")
    hands.mark("G2", "X")
    assert kinds(hands.show("GW", 2)) == [Repaired]


def test_each_later_step_of_a_repair_is_spoken_once(hands):
    hands.referee.names = {"X": "Ana", "O": "Ben"}
    hands.play_in_view("G2")
    hands.mark("R2", "O")
    hands.twist("S'")
    (fault,) = hands.show("R", 3)
    assert [step.text for step in fault.repair] == [
        "With red toward you and white on top, turn the middle column down.",
        f"Take Ben's O off {hands.referee._wording.cell(hands.position.colours, Move.parse('R2').facelet)}.",
    ]
    hands.do(fault.repair[0])
    assert hands.show("R", 5) == [Asked(fault.repair[1].text, kind="reminder")]


@pytest.mark.parametrize("centre_was_played", [True, False])
def test_a_marker_that_also_fits_an_unseen_turn_is_no_fault_until_that_is_ruled_out(hands, centre_was_played):
    hands.play_in_view("G2")
    hands.mark("G5", "O" if centre_was_played else ".")
    hands.mark("G1", "X")
    hands.twist("L' B")
    hands.wait(7)
    assert hands.show("O", seconds=6) == [Asked("Show me green.", "G")]
    events = said(hands.show("GO", 2))
    if centre_was_played:
        assert [(str(event.turn.move), event.retraced) for event in events] == [("G5", True), ("G1", False)]
    else:
        assert [event.text for event in events] == ["That is X's marker, and it is O's turn."]


def test_there_is_no_time_for_an_unseen_turn_in_a_moment_out_of_view(hands):
    hands.play_in_view("G2")
    hands.mark("G1", "X")
    hands.twist("L' B")
    assert [fault.kind for fault in hands.show("O", 2)] == ["wrong-player"]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_wrong_twist_that_mirrors_a_right_one_is_settled_by_a_corner_view(mirrored):
    hands = Hands(SOLVED, eye=Eye(1, noise=0.2, mirrored=mirrored))
    hands.show("WG")
    hands.mark("W7" if mirrored else "W9", "X")
    hands.twist("L D'" if mirrored else "R' D'")
    landing = face_of(hands.marks.index("X"))
    assert hands.show(landing, seconds=5) == [Asked(SHOW_CORNER)]
    events = hands.show("GB", tilt=CORNER) + hands.show(landing, seconds=2)
    assert kinds(events) == [Ruled if mirrored else Faulted]


def test_a_fault_is_not_mended_by_looking_elsewhere(hands):
    hands.play_in_view("G5 G2")
    hands.mark("G5", ".")
    (fault,) = hands.show("G", 3)
    assert [step.text for step in fault.repair] == ["Put an X on the green centre."]
    assert hands.show("BYBRBOBY" * 2) == []
    hands.do(fault.repair[0])
    assert hands.show("G") == [Repaired()]


def test_a_twist_that_the_landing_face_hid_is_caught_on_another(hands):
    hands.play_in_view("G5")
    hands.mark("G1", "O")
    hands.twist("L' B R")  # the landing face is orange, which R does not touch
    assert kinds(hands.show("O")) == [Ruled]
    *_, fault = said(hands.show("WG", 5))
    assert [str(step.twist) for step in fault.repair] == ["R'"]


@pytest.mark.parametrize("told", [False, True], ids=["its own ruling", "a ruling that it was told of"])
def test_a_marker_moved_off_a_centre_withdraws_that_ruling(hands, told):
    hands.play_in_view("G5")
    if told:
        hands.referee.follow(hands.position, play(Position(colours=SCRAMBLED), Move.parse("G5")))
    hands.mark("G5", ".")
    hands.mark("G2", "X")
    hands.twist("M'")
    assert kinds(hands.show("G", 3)) == [Withdrawn, Ruled]
    assert hands.referee.position == play(Position(colours=SCRAMBLED), Move.parse("G2")).after


def test_an_undone_turn_is_taken_back_on_the_cube_and_not_ruled_again(hands):
    before = hands.position
    hands.play_in_view("G1")
    hands.referee.follow(before)
    assert said(hands.show("OW", 3)) == []
    steps = hands.referee.status().repair
    assert (hands.referee.status().phase, [str(step.twist or step.action) for step in steps]) == (
        "undoing",
        ["B'", "L", "remove"],
    )
    for done, step in enumerate(steps, 1):
        hands.do(step)
        assert said(hands.show("WG")) == []
        assert hands.referee.status().repair == steps[done:]
    hands.position = before
    hands.play_in_view("G1")


def test_undoing_a_ruling_that_the_cube_never_bore_out_asks_for_nothing(hands):
    hands.referee.follow(play(hands.position, Move.parse("G1")).after)
    hands.referee.follow(hands.position)
    assert said(hands.show("G")) == []
    assert hands.referee.status().phase == "waiting"


def test_only_the_planned_move_is_allowed(hands):
    hands.referee.planned = Move.parse("G2")
    start = hands.position
    hands.play("G8")
    (fault,) = said(hands.show("G", 3))
    assert fault.kind == "wrong-move"
    for step in fault.repair:
        hands.do(step)
    hands.position = start
    hands.play("G2")
    assert kinds(hands.show("G", 2)) == [Repaired, Ruled]


def test_a_rescan_says_which_faces_are_left_and_when_it_is_satisfied(hands):
    hands.referee.rescan()
    assert hands.show("WRG") == []
    assert (hands.referee.status().phase, hands.referee.status().text) == ("checking", "Show me yellow, orange, blue.")
    assert [event.kind for event in hands.show("YOB")] == ["satisfied"]
    assert hands.referee.status().text == "X plays on any face."


def test_a_long_time_out_of_sight_draws_one_request(hands):
    assert len(requests(hands.wait(100))) == 1
    assert [event.kind for event in hands.show(COLOURS)] == ["satisfied"]
