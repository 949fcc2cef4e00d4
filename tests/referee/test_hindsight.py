"""Histories with the right twists and the wrong markers, which only the whole game's looks can put right."""

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, SOLVED, UNMARKED, face_of
from companion.referee import Faulted, Ruled, Withdrawn, cubes
from companion.referee.appearance.kinship import Kinship
from companion.referee.lattice.ledger import Entry, Trail
from companion.referee.model.hypotheses import Settled
from companion.referee.model.rewriting import Leg, Marking, rewritten
from companion.rules.cube import Position
from companion.scan.looks import glances
from tests.cube_game.stand_ins import turns_of
from tests.support.hands import CORNER, Hands, kinds, requests
from tests.support.simulation import Eye


def best_rewriting(believed, played):
    """Of one leg, in which the stickers that were played on have been seen marked, and the rest bare."""
    believed, played = turns_of(believed.split()), turns_of(played.split())
    gains = np.where(cubes.marks_by_sticker(Settled.at(played[-1].after).cube), 8.0, -8.0)
    found = rewritten(Settled.at(Position()), [Leg(SOLVED, [*map(Marking.of, believed)], gains)])
    best = max(found, key=found.get)
    return " ".join(str(turn.move) for turn in best.turns), found[best]


def test_other_moves_with_the_same_twists_are_found():
    moves, lead = best_rewriting("R4 R3 B3", "R4 R1 G1")
    assert (moves, round(lead)) == ("R4 R1 G1", 32)


def test_a_game_that_fits_is_its_own_best_rewriting():
    moves, lead = best_rewriting("G1 O5 O2", "G1 O5 O2")
    assert (moves, round(lead, 6)) == ("G1 O5 O2", 0)


def ruled(hands):
    return [str(event.turn.move) for event in hands.heard if isinstance(event, Ruled)]


def with_two_turns_that_cancel(seconds):
    """Those two are played unseen in that time, and more in view."""
    hands = Hands(SOLVED)
    hands.show("G", tilt=CORNER)
    hands.play("G5")
    hands.show("G", 2, tilt=CORNER)
    hands.play("G4 G6")
    hands.now += seconds
    for move in ["G1", "O2", "O8"]:
        hands.show(face_of(hands.play(move).landed))
    return hands


def test_after_a_gap_nothing_is_ruled_until_turns_that_cancel_would_have_shown():
    hands = with_two_turns_that_cancel(16)
    assert requests(hands.heard) == ["Show me green."]
    hands.show("G", 2)
    assert ruled(hands) == ["G5", "G4", "G6", "G1", "O2", "O8"]


def test_turns_that_cancel_are_put_into_the_log_when_their_markers_show():
    hands = with_two_turns_that_cancel(0)
    assert ruled(hands) == ["G5", "G1", "O2", "O8"]
    hands.show("GRWY", 2, tilt=CORNER)
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)


def test_colours_that_come_round_again_are_no_sign_of_a_gap():
    *earlier, last = turns = turns_of(["G4", "G6", "G1"])
    seen = [SOLVED, *(turn.after.colours for turn in turns)]
    entries = [Entry(None, colours, None, np.zeros(54), 7.0 * k, False) for k, colours in enumerate(seen)]
    trail = Trail(entries, Settled.at(Position(), tuple(earlier)), [Marking.of(last)])
    assert seen[2] == SOLVED and max(leg.blind for leg in trail.legs(21.0)) == 7


def test_a_centre_that_was_played_before_the_first_look_is_not_learned_as_a_logo():
    hands = Hands(SOLVED, eye=Eye(1, dots=True, noise=0.2))
    hands.play("Y5 Y3/R B9")
    hands.now += 16
    hands.show("OYOWBR", 2, tilt=CORNER)
    assert ruled(hands) == ["Y5", "Y3/R", "B9"]


def test_a_first_move_on_the_white_centre_is_told_by_the_next_though_it_was_learned_as_the_logo():
    hands = Hands(SOLVED)
    hands.play("W5")
    hands.show("W", 5)
    for move in ["W1/R", "B1/O", "W7"]:
        hands.wait(1.5)
        hands.show(face_of(hands.play(move).landed), 2, tilt=CORNER)
    assert ruled(hands) == ["W5", "W1/R", "B1/O", "W7"] and Faulted not in kinds(hands.heard)


def test_a_dot_that_passed_for_the_logo_is_known_by_its_likeness_to_the_later_ones():
    hands = Hands(SOLVED, eye=Eye(1, dots=True, noise=0.2))
    hands.play("W5")
    hands.show("W", 3)
    for move in ["W1/R", "B9/O", "Y3", "R7/B"]:
        hands.wait(2.5)
        hands.show(face_of(hands.play(move).landed) + "W", 2, tilt=CORNER)
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)


def test_a_logo_that_now_and_then_reads_as_a_dot_is_not_taken_for_one():
    eye, stickers = Eye(1, dots=True, noise=0.2), np.arange(9)
    marks = np.eye(54, dtype=int)[0]  # X's, on the first corner

    def fit(*on_white):
        looks = [(glances([eye.read("W" * 9, f"X...{mark}....")])[0], stickers) for mark in on_white]
        return Kinship(looks, Calibration()).fit(marks)

    assert fit(*"XXX") < -5 and fit(*"X") == fit(*"X..X.") == 0


def test_a_dot_that_the_logo_makes_unlike_any_other_tells_nothing_of_whose_the_rest_are():
    (look,) = glances([Eye(1, dots=True, noise=0.2).read("W" * 9, "XO..X....")])
    look.dots[4], look.forms[4] = (0.9, 0.1, 0.1), 12 * np.eye(8)[3]
    marks = np.array([1, 2, 0, 0, 1, *[0] * 49])
    assert Kinship([(look, np.arange(9))], Calibration()).fit(marks) == 0


def with_a_centre_taken_for_bare(eye):
    hands = Hands(SOLVED, eye=eye(1, dots=True, noise=0.2))
    hands.show("G", 2, tilt=CORNER)
    centre = hands.play("G5").move.facelet
    hands.marks = UNMARKED
    hands.show("G", 2)
    for move in ["G1", "O6", "O7", "B2", "B7", "R9"]:
        hands.show(face_of(hands.play(move).landed), 3, hidden=[centre])
    assert hands.referee.position.turns == 6
    return hands


def test_a_centre_that_was_taken_for_bare_is_put_into_the_log_when_it_shows_many_turns_later():
    hands = with_a_centre_taken_for_bare(Eye)
    assert Withdrawn in kinds(hands.show("G" + COLOURS * 2, 2))
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)


class FaintOnCentres(Eye):
    def read(self, colours, marks, *others):
        reading = super().read(colours, marks, *others)
        reading.marks[4] = reading.marks[4] if marks[4] == "." else (0.03, 0, 0, 0.97)
        return reading


def test_a_game_that_answers_a_dispute_is_heard_before_it_leads():
    hands = with_a_centre_taken_for_bare(FaintOnCentres)
    hands.show("GG", 1)
    assert hands.referee._account.odds.best.position == hands.position


def test_a_marker_that_is_moved_late_in_a_game_is_a_fault_and_no_other_game():
    hands = Hands(SOLVED)
    hands.show("G", tilt=CORNER)
    for move in ["R4", "R3", "B3"]:
        hands.play(move)
        hands.show(COLOURS, tilt=(0.1, 0.5, 0))
    hands.marks = turns_of(["R4", "R1", "G1"])[-1].after.marks
    assert Withdrawn not in kinds(hands.show(COLOURS, 2, tilt=(0.1, 0.5, 0)))
    assert Faulted in kinds(hands.heard)


def fit_of_dots(marks, shades):
    """Of the history that has those marks on a face whose dots have those of X's, O's or a third colour."""
    (look,) = glances([Eye(1, dots=True, noise=0.2).read("W" * 9, marks)])
    for cell, shade in enumerate(shades):
        look.dots[cell] = {"X": (0.3, 0.8, 0.2), "O": (0.8, 0.4, 0.1), "Z": (0.1, 0.1, 0.9), ".": (0, 0, 0)}[shade]
    owners = np.array([*map(".XO".index, marks), *[0] * 45])
    return Kinship([(look, np.arange(9))], Calibration()).fit(owners)


def test_a_sticker_that_is_just_like_the_other_players_counts_for_more_than_a_third_kind():
    assert fit_of_dots("XOXO.XO..", "XOXO.XO..") == 0
    assert fit_of_dots("XOXO.XO..", "XOXO.OO..") < -5 < -3 <= fit_of_dots("XOXO.XO..", "XOXO.ZO..")


def test_a_first_sticker_that_does_not_show_on_its_centre_is_told_by_the_colours_of_the_rest():
    hands = Hands(SOLVED, eye=Eye(1, dots="RB", noise=0.2))
    hands.show(COLOURS)
    for move in ["Y9/R", "B5", "B1/O", "W1/R", "B1", "R4", "R1"]:
        hands.wait(2)
        hands.show(face_of(hands.play(move).landed) + "B", 1.5)
    hands.show(COLOURS)
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)
