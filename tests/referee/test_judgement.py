"""One situation at a time: a cube in the hand, shown to the referee face by face."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, NET_TOP, SOLVED, UNMARKED, VIEWS, face_of, with_facelet
from companion.cube.twists import TWISTS, Twist, twisted
from companion.referee import Asked, Faulted, Opened, Referee, Repaired, Ruled, Withdrawn
from companion.referee.arrows import arrow
from companion.referee.mirroring import SHOW_CORNER
from companion.rules.cube import Move, Position, play
from tests.support.simulation import QUAD, Eye
from tests.support.stills import CORNER_VIEW
from vision.synth.solid import Pose, rotation

SCRAMBLED = twisted(SOLVED, Random(8).choices(TWISTS, k=30))
NAMED = {str(twist): twist for twist in TWISTS}


class Table:
    def __init__(self, colours=SCRAMBLED, mirrored=False):
        self.colours, self.marks = colours, UNMARKED
        self.referee, self._eye, self._now = Referee(), Eye(1, noise=0.2, mirrored=mirrored), 0.0
        assert self.show(COLOURS) == [Opened(colours)]

    def show(self, faces, seconds=1.2, hidden=()):
        events = []
        for face in faces:
            self._eye.regrip()
            for tick in range(-3, round(8 * seconds)):
                self._now += 1 / 8
                reading = self._eye.look_at(self.colours, self.marks, (face, NET_TOP[face]), hidden=hidden)
                events += self.referee.see([reading] if tick >= 0 else [], self._now)
        return events

    def show_corner(self):
        pose, events = Pose(rotation(np.array(CORNER_VIEW)), np.array([320, 240]), 200), []
        for _ in range(8):
            self._now += 1 / 8
            readings = []
            for side, face in enumerate("WRG"):
                quad = pose.quad(side)
                quad = (quad * (-1, 1) + (640, 0))[[1, 0, 3, 2]] if self._eye.mirrored else quad
                reading = self._eye.look_at(self.colours, self.marks, (face, NET_TOP[face]))
                readings.append(replace(reading, quad=quad, track=-side))
            events += self.referee.see(readings, self._now)
        return events

    def mark(self, move, mark):
        self.marks = with_facelet(self.marks, Move.parse(move).facelet, mark)

    def twist(self, names):
        twists = [NAMED[name] for name in names.split()]
        self.colours, self.marks = twisted(self.colours, twists), twisted(self.marks, twists)

    def play(self, move):
        turn = play(self.referee.position, Move.parse(move))
        self.colours, self.marks = turn.after.colours, turn.after.marks
        (ruled,) = self.show(face_of(turn.landed))
        assert ruled.turn.after == turn.after

    def do(self, step):
        if step.twist:
            self.twist(str(step.twist))
        else:
            self.marks = with_facelet(self.marks, step.facelet, step.player if step.action == "add" else ".")


def kinds(events):
    return [type(event) for event in events if not isinstance(event, Asked)]


@pytest.fixture
def table():
    return Table()


def test_a_placed_corner_shows_both_ways_and_then_the_twist_left(table):
    table.mark("G1", "X")
    assert table.show("G") == []
    status = table.referee.status()
    assert {" ".join(map(str, way)) for way in status.due} == {"L' B", "U B'"}
    assert np.round(status.arrows).tolist() == [[[125, 225], [125, 125]], [[225, 125], [125, 125]]]
    table.twist("L'")
    assert table.show("W", seconds=10) == [Asked("One twist left.")]
    assert table.referee.status().due == ((NAMED["B"],),)


def test_an_arrow_on_the_turning_face_follows_its_top_row():
    tail, head = arrow(Twist("G"), QUAD, np.array(VIEWS["G", "R"]))
    assert np.round([tail, head]).tolist() == [[125, 125], [225, 125]]
    assert arrow(Twist("B"), QUAD, np.array(VIEWS["G", "R"])) is None


def test_no_ruling_until_the_new_marker_is_seen(table):
    table.mark("G1", "X")
    table.twist("L' B")
    assert table.show("WRY") == [Asked("Show me orange.", "O")]
    assert table.show("O", seconds=3, hidden=[table.marks.index("X")]) == []
    assert kinds(table.show("O")) == [Ruled]


@pytest.mark.parametrize(
    ("twists", "text", "repair"),
    [
        ("M", "That twist went the wrong way.", 2),
        ("M' M'", "That twist was made twice.", 1),
        ("E", "The wrong layer was turned.", 2),
    ],
)
def test_a_wrong_twist_is_explained_and_mended_one_step_at_a_time(table, twists, text, repair):
    table.mark("G2", "X")
    table.twist(twists)
    (fault,) = [event for event in table.show(face_of(table.marks.index("X")) + "WR", 2) if isinstance(event, Faulted)]
    assert (fault.kind, fault.text, len(fault.repair)) == ("wrong-rotation", text, repair)
    events = []
    for step in fault.repair:
        status = (
            table.referee.status()
        )  # once the cube is as a legal turn leaves it half way, the step is its due twist
        assert step.twist == (status.repair[0].twist if status.phase == "fault" else status.due[0][0])
        table.do(step)
        events += table.show("WG")
    assert kinds(events) == [Repaired, Ruled]
    assert str(events[-1].turn.move) == "G2"


def test_a_turn_shown_too_briefly_is_ruled_when_the_next_is_seen(table):
    first = play(table.referee.position, Move.parse("G1"))
    second = play(first.after, Move.parse("O2"))
    table.colours, table.marks = first.after.colours, first.after.marks
    assert table.show("O", seconds=0.25) == []
    table.colours, table.marks = second.after.colours, second.after.marks
    assert [event.turn.after for event in table.show("O")] == [first.after, second.after]


def test_a_fault_that_also_fits_an_unseen_centre_names_the_face_that_would_clear_it(table):
    table.play("G2")
    table.mark("G1", "X")
    table.twist("L' B")
    (fault,) = table.show("O", seconds=3)
    assert fault.text == "That is X's marker, and it is O's turn. If not, show me green."
    table.mark("G5", "O")
    assert kinds(table.show("GO")) == [Repaired, Ruled, Ruled]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_wrong_twist_that_mirrors_a_right_one_is_settled_by_a_corner_view(mirrored):
    table = Table(SOLVED, mirrored)
    table.mark("W7" if mirrored else "W9", "X")
    table.twist("L D'" if mirrored else "R' D'")
    assert table.show(face_of(table.marks.index("X")), seconds=3) == [Asked(SHOW_CORNER)]
    events = table.show_corner() + table.show(face_of(table.marks.index("X")), seconds=2)
    assert kinds(events) == [Ruled if mirrored else Faulted]


def test_a_fault_is_not_mended_by_looking_elsewhere(table):
    table.play("G5")
    table.play("G2")
    table.mark("G5", ".")
    (fault,) = table.show("G", 3)
    assert [step.text for step in fault.repair] == ["Put an X on the green centre."]
    assert table.show("BYBRBOBY" * 2) == []
    table.do(fault.repair[0])
    assert table.show("G") == [Repaired()]


def test_a_ruling_is_withdrawn_when_another_face_shows_a_twist_that_the_first_hid(table):
    table.play("G5")
    table.mark("G1", "O")
    table.twist("L' B R")  # the landing face is orange, which R does not touch
    assert kinds(table.show("O")) == [Ruled]
    events = table.show("WG", 5)
    assert kinds(events)[-1] == Faulted
    assert [str(step.twist) for step in events[-1].repair] == ["R'"]


def test_a_marker_moved_off_a_centre_withdraws_that_ruling(table):
    table.play("G5")
    table.mark("G5", ".")
    table.mark("G2", "X")
    table.twist("M'")
    events = table.show("G", 3)
    assert kinds(events) == [Withdrawn, Ruled]
    assert table.referee.position == play(Position(colours=SCRAMBLED), Move.parse("G2")).after


def test_a_cube_that_is_far_off_is_scanned_again_and_led_back(table):
    table.play("G2")
    table.twist("R U F L D")
    events = table.show(COLOURS * 3, 1.5)
    assert any("lost track" in event.text for event in events if isinstance(event, Asked))
    assert (events[-1].kind, len(events[-1].repair)) == ("wrong-position", 5)
    assert table.referee.status().colours == table.colours
    for step in events[-1].repair:
        table.do(step)
    assert table.show("GW") == [Repaired()]


def test_after_a_restart_nothing_is_ruled_until_the_cube_has_been_seen(table):
    table.play("G2")
    position, table.referee = table.referee.position, Referee()
    table.referee.follow(position)
    assert table.show("WRG") == []
    assert table.referee.status().phase == "checking"
    assert table.show("YOB") == []
    table.play("G5")


def test_a_cube_with_markers_on_does_not_open_a_game(table):
    table.play("G2")
    table.referee = Referee()
    assert table.show(COLOURS) == [Asked("Take the markers off, then show the cube again.")]
    table.marks = UNMARKED
    assert table.show(COLOURS) == [Opened(table.colours)]
