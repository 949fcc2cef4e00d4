"""Stickers that are hard to see, on simulated readings."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.likeness import Cells, Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import TYPICAL, Palette
from companion.cube.facelets import COLOURS, SOLVED, face_of, with_facelet
from companion.referee import Faulted, Referee, Repaired, Ruled, cubes
from companion.referee.appearance.costs import BY_PALETTE
from companion.referee.appearance.learning import Learner
from companion.referee.appearance.marks import judged_marks
from companion.referee.appearance.memory import recalled, remembered
from companion.referee.appearance.sightings import Sighting
from companion.referee.lattice.beam import Beam
from companion.referee.policy.asking import TWINS
from companion.rules.cube import legal_moves
from companion.scan.looks import glances
from tests.cube_game.stand_ins import SHORT_GAME
from tests.support.hands import CORNER, SQUARE_ON, Hands, kinds, said
from tests.support.simulation import Eye


def opened(**eye):
    hands = Hands(SOLVED, eye=Eye(1, noise=0.3, **eye))
    hands.show(COLOURS)
    return hands


def played(hands, moves):
    """Each is followed by its landing face and two others."""
    turns = []
    for number, move in enumerate(moves):
        turns.append(hands.play(move))
        hands.wait(2)
        hands.show(face_of(turns[-1].landed) + (COLOURS * 2)[number % 6 : number % 6 + 2])
    return turns


def ruled(hands):
    return [event.turn.after for event in said(hands.heard)[1:]]


@pytest.mark.parametrize(
    "eye",
    [{"dots": "RB"}, {"dots": "BR"}, {"dots": "WY", "large": "X"}],
    ids=["each first played on its own colour", "each first played on the other's", "one that hides its cell"],
)
def test_stickers_of_the_cubes_own_colours_need_no_set_up(eye):
    hands = opened(**eye)
    turns = played(hands, SHORT_GAME[:7])
    assert ruled(hands) == [turn.after for turn in turns]


def test_a_player_who_runs_out_of_stickers_may_go_on_with_a_third_kind():
    hands = opened(dots=True)
    hands.eye.shades["Z"] = np.array([0.1, 0.5, 0.95])  # nearer to O's pink than to X's black
    turns = played(hands, SHORT_GAME[:6])
    turns.append(hands.play(SHORT_GAME[6]))
    hands.marks = with_facelet(hands.marks, turns[-1].landed, "Z")
    hands.wait(2)
    hands.show(face_of(turns[-1].landed) + COLOURS)
    assert Faulted not in kinds(hands.heard) and ruled(hands) == [turn.after for turn in turns]


def test_two_kinds_that_are_alike_are_named_once_and_go_by_the_order_of_turns():
    hands = opened(dots="GG")
    turns = played(hands, SHORT_GAME[:8])
    hands.show(COLOURS)
    assert ruled(hands) == [turn.after for turn in turns]
    assert hands.heard.count(TWINS) == 1


def test_a_centre_whose_sticker_does_not_show_is_ruled_with_the_turn_after():
    hands = opened(dots="WB")
    played(hands, [*SHORT_GAME[:8], "W5"])
    assert hands.referee.position.turns == 8
    played(hands, ["W2"])
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)


def test_a_repair_ends_though_the_sticker_that_came_off_could_not_be_seen():
    hands = opened(dots="GO")
    played(hands, SHORT_GAME[:4])
    hands.mark("W6", "X")  # green on green, and on the wrong face
    hands.twist("S")
    fault = next(event for event in hands.show("WRGYOBWR") if isinstance(event, Faulted))
    assert [step.action for step in fault.repair] == ["twist", "remove"]
    assert "cannot see just what" in fault.text
    hands.twist("S'")
    hands.mark("W6", ".")
    assert kinds(hands.wait(3) + hands.show("WRGR")) == [Repaired]


@pytest.mark.parametrize(("mark", "kind"), [("O", "wrong-player"), (".", "missing-marker")])
def test_a_sticker_that_should_show_is_still_held_to_the_rules(mark, kind):
    hands = opened(dots="GO")
    played(hands, SHORT_GAME[:4])
    if mark == ".":
        facelet = next(f for f, each in enumerate(hands.marks) if each == "X" and hands.colours[f] != "G")
    else:
        facelet = next(f for f in range(54) if face_of(f) == hands.position.must_play and hands.marks[f] == ".")
    hands.marks = hands.marks[:facelet] + mark + hands.marks[facelet + 1 :]
    assert [event.kind for event in said(hands.show(face_of(facelet) * 2, 4))] == [kind]


def test_a_gap_is_retraced_after_a_restart_though_some_markers_do_not_show():
    hands = opened(dots="RB")
    played(hands, SHORT_GAME[:4])
    hands.referee = Referee(None, recalled(remembered(hands.referee.calibration), {}))
    hands.referee.follow(hands.position)
    hands.play(" ".join(SHORT_GAME[4:11]))
    assert set(kinds(hands.show(COLOURS * 2, tilt=(0.1, 0.55, 0)))) >= {Ruled}
    assert hands.referee.position == hands.position


class Emblazoned(Eye):
    """Sees something printed on one centre, which reads as a sticker, and perhaps as another colour."""

    def __init__(self, centre, seems, bare):
        super().__init__(1, noise=0.3)
        self.centre, self.seems, self.bare = centre, seems, bare

    def read(self, colours, marks, seconds=0.0, hidden=()):
        is_printed = colours[4] == self.centre
        face = super().read([*colours[:4], self.seems, *colours[5:]] if is_printed else colours, marks, seconds, hidden)
        if is_printed:
            face.marks[4], face.forms[4] = (self.bare, 0, 0, 1 - self.bare), 20 * np.eye(8)[0]
        return face


@pytest.mark.parametrize("emblem", [("R", "R", 0.07), ("W", "R", 0.001)], ids=["on red", "hiding the white"])
def test_an_emblem_on_a_centre_is_no_move(emblem):
    hands = Hands(SOLVED, eye=Emblazoned(*emblem))
    hands.show(COLOURS + emblem[0] * 3)
    turns = played(hands, SHORT_GAME[:5])
    assert ruled(hands) == [turn.after for turn in turns]


@pytest.mark.parametrize("first", [["G5", "G1"], ["G1"]], ids=["after an unseen centre", "as the first move"])
def test_stickers_are_learned_before_it_is_known_whose_they_are(first):
    hands = opened(dots=True)
    turns = [hands.play(move) for move in first]
    hands.wait(4)
    hands.show("O" * 2)
    turns.append(hands.play("O2"))
    hands.wait(2)
    hands.show("OO")
    kinds_learned = hands.referee.calibration.markers.kinds.values()
    assert all(kind.looks for kind in kinds_learned) and ruled(hands) == []
    hands.show("GG")
    assert ruled(hands) == [turn.after for turn in turns]
    x, o = (kind.colour.mean() for kind in hands.referee.calibration.markers.kinds.values())
    assert x < o  # X's are the black ones


def test_the_cell_from_which_the_first_sticker_was_taken_back_may_go_to_the_other_player():
    hands = Hands(eye=Eye(1, dots=True, noise=0.3))
    hands.show(COLOURS)
    hands.mark("G2", "X")
    hands.show("G", 3)
    hands.mark("G2", ".")
    hands.show("GG", 3)
    turns = played(hands, ["G5", "G2"])
    assert ruled(hands) == [turn.after for turn in turns]
    x, o = hands.referee.calibration.markers.kinds.values()
    assert x.colour.max() < 0.3 < o.colour.min()  # X's are the black ones
    assert hands.referee._account.odds.view.anchor


def odds_on_green_centre(marks, calibration, marked_centres=""):
    (look,) = glances([Eye(1, dots=True, noise=0.1).read("G" * 9, marks)])
    look.marks[4] = (0.005, 0, 0, 0.995) if marks[4] != "." else look.marks[4]
    bare, *marked = judged_marks(look, calibration.names(look), calibration, set(marked_centres), 0, False)[4]
    return max(marked) / bare


def test_a_picture_that_has_been_plain_on_a_centre_outlasts_a_look_that_misses_it():
    assert odds_on_green_centre("." * 9, Calibration()) < 0.5 < odds_on_green_centre("." * 9, Calibration(), "G")


def test_the_first_sticker_is_seen_on_a_centre_that_was_plain():
    calibration = opened(dots=True).referee.calibration
    assert COLOURS.index("G") in calibration.centres.plain and odds_on_green_centre("....X....", calibration) > 3


class LogoChanges(Eye):
    """Takes whatever is on the white centre for a logo, but sees another shape there once it has a sticker."""

    def read(self, colours, marks, seconds=0.0, hidden=()):
        face = super().read(colours, marks, seconds, hidden)
        if colours[4] == "W":
            face.marks[4], face.forms[4] = (0.9, 0, 0, 0.1), 12 * np.eye(8)[int(marks[4] != ".")]
        return face


def test_a_sticker_on_a_logo_is_seen_by_the_change_that_it_makes():
    hands = Hands(SOLVED, eye=LogoChanges(1, dots=True, noise=0.3))
    hands.show(COLOURS)
    played(hands, [*SHORT_GAME[:8], "W5"])
    hands.show("W")
    assert hands.referee.position == hands.position


def test_a_first_sticker_that_looks_different_in_another_light_is_still_its_owners():
    hands = opened(dots=True)
    first = played(hands, SHORT_GAME[:1])
    hands.show("R")
    hands.eye.shades["X"] = np.array([0.2, 0.9, 0.6])
    hands.show(face_of(first[0].landed) * 3, 4)
    assert ruled(hands) == [first[0].after]


class LogoBlind(Eye):
    """Takes whatever is on the white centre for a logo."""

    def read(self, colours, marks, seconds=0.0, hidden=()):
        return super().read(colours, [*marks[:4], "." if colours[4] == "W" else marks[4], *marks[5:]], seconds, hidden)


def test_looks_at_a_sticker_that_passes_for_a_logo_do_not_add_up_to_a_fault():
    hands = Hands(SOLVED, eye=LogoBlind(1, dots=True, noise=0.3))
    hands.show(COLOURS)
    played(hands, [*SHORT_GAME[:8], "W5"])
    hands.wait(2)
    hands.play("W2")
    hands.show("WWW", 1.5)
    assert Faulted not in kinds(hands.heard)


@pytest.mark.parametrize("tilt", [SQUARE_ON, CORNER], ids=["alone", "beside two others"])
def test_a_dot_that_hides_a_whole_centre_is_seen_by_its_colour(tilt):
    hands = opened(dots="WY", large="X")
    turns = [*played(hands, SHORT_GAME[:6]), hands.play("B5")]
    hands.wait(3)
    hands.show("BB", 2, tilt=tilt)
    assert ruled(hands) == [turn.after for turn in turns]


def test_a_large_dot_is_expected_to_lend_a_cell_its_own_colour():
    by_colour = Likeness(5, colour=TYPICAL[COLOURS.index("O")], hiding=0.4).hides(TYPICAL)
    assert by_colour[COLOURS.index("O")] >= 0.4 and by_colour[COLOURS.index("G")] <= 0.1


def test_an_orange_dot_is_no_more_a_red_dots_twin_than_another_kind():
    red, orange = np.array([0.16, 0.16, 0.93]), np.array([[0.12, 0.6, 1.1]])
    markers = Markers().with_kind("X", Likeness(2, colour=red, under=red))
    _, as_x, as_o = markers.evidence(np.array([0.05]), Cells(np.eye(3)[[2]], np.zeros((1, 8)), orange, orange))[0]
    assert as_o >= 0.99 * as_x


def test_a_sticker_that_passes_for_a_logo_is_worked_out_from_the_turns_after():
    hands = Hands(SOLVED, eye=LogoBlind(1, dots=True, noise=0.3))
    hands.show(COLOURS)
    played(hands, [*SHORT_GAME[:8], "W5", "W2"])
    played(hands, [str(next(move for move in legal_moves(hands.position) if move.cell != 5))])
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)


@pytest.mark.parametrize("is_shown", [True, False])
def test_players_who_show_each_landing_face_would_have_shown_a_first_move_on_a_centre(is_shown):
    hands, turns = Hands(eye=Eye(1, noise=0.3, dots=True)), []
    hands.show(COLOURS)
    hands.wait(5)
    for move in ("G9/R", "Y4", "Y2", "Y7"):
        turns.append(hands.play(move))
        hands.wait(2)
        hands.show(face_of(turns[-1].landed) if is_shown else "RB")
    assert hands.referee._account.odds.best.turns == tuple(turns)
    assert ruled(hands) == [turn.after for turn in turns if is_shown]


def test_a_centre_that_was_the_last_face_shown_before_a_long_thought_is_not_discounted(monkeypatch):
    discounts, hands = [], opened(dots=True)
    monkeypatch.setattr(Beam, "discount", lambda _, *discount: discounts.append(discount))
    hands.play("G5")
    hands.show("G")
    hands.wait(8)
    hands.play("G9/R")
    hands.show("YY")
    hands.show(face_of(hands.play("Y4").landed) * 2)
    assert (hands.referee._account.odds.best.position, discounts) == (hands.position, [])


def test_a_first_look_that_was_misread_does_not_tint_the_kind():
    kind, green = Likeness(), np.array([0.2, 0.7, 0.35])
    for colour in (np.array([0.9, 0.2, 0.9]), green, green):
        kind = kind.seen_as(Cells(np.eye(3)[2], np.zeros(8), colour, np.zeros(3)), 0)
    assert kind.looks == 2 and np.allclose(kind.colour, green)


def test_a_dot_that_has_only_ever_passed_for_a_cell_of_its_own_colour_is_learned_to_be_of_that():
    eye = Eye(1, dots="RY", noise=0.1, large="X")
    colours = "WGBWGYOOW"
    look, places = glances([eye.read(colours, "X........")])[0], np.array([COLOURS.index(each) for each in colours])
    known = Calibration(Palette(eye.palette * eye.lamp)).with_markers(look, places, "X........")
    assert known.missed[:, 0].argmax() == known.hidden[:, 1].argmax() == COLOURS.index("R")
    assert recalled(remembered(known), {}).missed == pytest.approx(known.missed, abs=0.01)


def test_a_cell_of_the_wrong_colour_is_a_sign_of_a_large_sticker():
    reading = Eye(1, noise=0.1).read("RWWWWWWWW", "." * 9)
    sighting = Sighting(glances([reading])[0], reading.names, np.ones((9, 3)), BY_PALETTE, np.array([0, 0.3, 0.3]))
    odd, *others = sighting.markedness(COLOURS.index("W"))
    assert odd > 2 and others == pytest.approx([0] * 8)


@pytest.mark.parametrize(("marks", "is_known"), [("." * 54, True), ("." * 53 + "X", False)], ids=["before", "after"])
def test_a_print_like_a_marker_that_is_first_seen_after_play_began_is_not_known_to_be_the_logo(marks, is_known):
    (look,) = glances([Eye(1, noise=0.1).read("W" * 9, "." * 9)])
    look.marks[4] = 0.15, 0, 0, 0.85
    sighting = Sighting(replace(look, end=look.start + 1), look.names, np.ones((9, 3)), BY_PALETTE)
    cube, learner = cubes.pack(SOLVED, marks), Learner(Calibration())
    poses = np.eye(len(sighting.facelets))[sighting.miscoloured(cube).sum(1).argmin()]
    learner.learn([sighting], cube, poses, np.zeros(54), np.ones(54, bool))
    assert learner.calibration.centres.known and learner.calibration.centres.knows_logo == is_known
