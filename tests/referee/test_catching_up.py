"""Openings, gaps, restarts and joining late: the ways in which the referee finds a game that it did not see."""

import json
from itertools import islice

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, SOLVED, UNMARKED, face_of
from companion.referee import Faulted, Found, Lost, Opened, Referee, Repaired, Ruled, cubes
from companion.referee.appearance.memory import recalled, remembered
from companion.referee.model.games import fitting_games
from companion.referee.model.hypotheses import Settled, Twisting
from companion.referee.model.retrace import Retracing, backward
from companion.referee.model.run_up import run_up
from companion.rules.cube import HouseRules, Position
from tests.cube_game.stand_ins import SHORT_GAME, random_turns, turns_of
from tests.scan.test_fitting import BESIDE_WHITE
from tests.support.gaps import GappyGame
from tests.support.hands import CORNER, SCRAMBLED, Hands, kinds, requests, said
from tests.support.simulation import Eye

LATE_GAP = "B7/O W8 W5 W1/R B2 B3/O Y4 Y8 Y3/R B7 R3/B Y3/R B7 Y3 W8 W4 W9 Y5 Y3/R B8 B9/O G7/R R3 B1/O B9/O R8"


def moves(seed, count):
    return " ".join(str(turn.move) for turn in islice(random_turns(seed), count))


def retraced(start, cube):
    retracing = Retracing(Settled.at(start), cube)
    retracing.advance(10**6)
    return retracing


def late_gap():
    game = Settled.at(Position(), tuple(turns_of(LATE_GAP.split())))
    return game.before(12), game


def after_the_late_gap():
    base, goal = late_gap()
    hands = Hands(SOLVED)
    hands.referee.follow(base.position)
    hands.colours, hands.marks = goal.position.colours, goal.position.marks
    return hands


def turned_over(hands):
    return hands.show(COLOURS, tilt=(0.1, 0.55, 0)) + hands.show("G", 3)


def test_a_solved_cube_opens_at_a_glance():
    assert Hands(SOLVED).show("G", 0.7) == [Opened(SOLVED)]


def test_a_cube_that_is_scrambled_after_that_glance_opens_again():
    hands = Hands(SOLVED)
    hands.show("G")
    hands.colours = SCRAMBLED
    assert said(hands.show(COLOURS)) == [Opened(SCRAMBLED)]


def test_no_game_opens_on_one_of_more_cubes_than_a_scan_lists():
    hands = Hands()
    hands.show("RGYOBR", hidden=BESIDE_WHITE)
    assert hands.referee._account.odds.lost > 0.99
    assert said(hands.show("WRG")) == [Opened(SCRAMBLED)]


def test_markers_that_go_on_before_a_scrambled_cube_is_known_are_turns_to_work_out():
    hands = Hands()
    assert hands.show("WRG") == []
    hands.play("G1 O2")
    opened, *rulings = said(turned_over(hands) + turned_over(hands))
    assert (opened, [str(ruled.turn.move) for ruled in rulings]) == (Opened(SCRAMBLED), ["G1", "O2"])


@pytest.mark.parametrize("dots", [False, True], ids=["printed", "dots"])
def test_a_game_joined_late_is_rebuilt_with_its_won_faces(dots):
    hands = Hands(SOLVED, eye=Eye(1, dots, noise=0.2))
    hands.play(" ".join(SHORT_GAME[:12]))
    opened, *rulings = said(turned_over(hands))
    assert opened == Opened(SOLVED)
    assert [ruled.retraced for ruled in rulings] == [True] * 11 + [False]
    assert hands.referee.position == hands.position and hands.position.faces("X") == 2


def test_a_game_too_far_on_is_read_and_asked_about_until_the_markers_are_off():
    hands = Hands(SOLVED)
    hands.play(moves(3, 19))
    assert said(turned_over(hands)) == []
    status = hands.referee.status()
    assert (status.phase, status.colours, status.marks) == ("asking", hands.colours, hands.marks)
    hands.marks = UNMARKED
    assert said(hands.show("GW")) == [Opened(hands.colours)]


def test_a_rematch_waits_for_the_old_markers_to_come_off():
    hands = Hands(SOLVED)
    hands.play(" ".join(SHORT_GAME))
    hands.position = Position(colours=hands.colours)
    hands.referee.follow(hands.position)
    assert said(turned_over(hands)) == []
    assert hands.referee.status().text == "Take the markers off to start a new game."
    hands.marks = UNMARKED
    assert said(hands.show("GW")) == []
    hands.play_in_view("G1")


def test_a_fault_inside_a_gap_is_reported_as_that_with_the_shortest_way_on():
    hands = Hands()
    hands.show(COLOURS)
    hands.play("G1 O2 O9 G4 G3")
    hands.twist("R")
    hands.now += 40
    assert kinds(turned_over(hands)) == [Lost]
    fault, found = said(turned_over(hands))
    assert found == Found()
    assert (fault.kind, [str(step.twist) for step in fault.repair]) == ("wrong-position", ["R'"])
    hands.twist("R'")
    assert kinds(hands.show("GW")) == [Repaired] + [Ruled] * 5
    assert hands.referee.position == hands.position


def test_a_cube_that_is_far_off_is_read_afresh_and_led_back():
    hands = Hands()
    hands.show(COLOURS)
    hands.play_in_view("G2")
    hands.twist("R U F L D")
    assert kinds(turned_over(hands)) == [Lost]
    fault, found = said(turned_over(hands))
    assert found == Found()
    assert (type(fault), len(fault.repair), hands.referee.status().colours) == (Faulted, 5, hands.colours)
    for step in fault.repair:
        hands.do(step)
    assert said(hands.show("GW")) == [Repaired()]


def test_after_a_restart_one_look_is_enough_and_dots_are_remembered():
    hands = Hands(eye=Eye(1, dots=True, noise=0.2))
    hands.show(COLOURS)
    hands.play_in_view("B1 R2")
    hands.show(COLOURS + "R")
    stored = json.loads(json.dumps(remembered(hands.referee.calibration)))
    hands.referee = Referee(None, recalled(stored, {}))
    assert all(kind.colour is not None for kind in hands.referee.calibration.markers.kinds.values())
    hands.referee.follow(hands.position)
    assert hands.referee.status().phase == "checking"
    assert [event.kind for event in hands.show("R")] == ["satisfied"]
    hands.play_in_view("R5 R1")
    assert requests(hands.heard) == []


@pytest.mark.parametrize("stored", [None, "", {"format": 2}, {"format": 1, "palette": [[1]]}])
def test_a_memory_that_cannot_be_read_is_done_without(stored):
    assert recalled(stored, {}) is None


@pytest.mark.parametrize("seed", [2, 5, 7])
def test_games_with_gaps_end_right(seed):
    count = GappyGame(seed, latest_gap=4).run(after_gap=2)
    assert (count["games_right"], count["wrong_rulings"], count["false_alarms"]) == (1, 0, 0)


@pytest.mark.parametrize("rules", [HouseRules(), HouseRules("held", "fixed", "after-twists")], ids=["usual", "other"])
def test_retracing_finds_the_turns_that_were_played(rules):
    for seed in range(12):
        turns = list(islice(random_turns(seed, Position(rules, SCRAMBLED)), seed % 4, 1 + seed))
        retracing = retraced(turns[0].before, Settled.at(turns[-1].after).cube)
        assert turns[-1].after in [history.position for history in retracing.histories]
        assert retracing.is_exhaustive and retracing.progress == pytest.approx(1)


@pytest.mark.parametrize("seed", range(4))
def test_the_run_up_to_a_cube_has_each_position_on_the_way(seed):
    *turns, last = list(islice(random_turns(seed), 24))[14:]
    found = run_up(Settled.at(turns[0].before), Settled.at(last.after).cube, cubes.UNDISGUISED)
    assert len(found) > 3
    assert all(cubes.pack(turn.after.colours, UNMARKED) in each for turn, each in zip(turns[::-1], found, strict=False))


def test_twelve_turns_late_in_a_game_are_retraced_though_the_choice_of_face_is_free():
    base, goal = late_gap()
    assert [history.position for history in retraced(base.position, goal.cube).histories] == [goal.position]


def test_a_retracing_that_gives_up_accuses_nobody(monkeypatch):
    monkeypatch.setattr("companion.referee.model.retrace._MOST_MOVES", 50)
    hands = after_the_late_gap()
    assert Faulted not in kinds(turned_over(hands)) and hands.referee.status().phase == "asking"


def test_a_rescan_drops_the_work_on_the_scan_before_it(monkeypatch):
    monkeypatch.setattr("companion.referee.model.retrace._MOVES_A_FRAME", 1)
    hands = after_the_late_gap()
    turned_over(hands)
    assert hands.referee.status().progress is not None
    hands.referee.rescan()
    hands.wait(0.5)
    assert hands.referee.status().progress is None


def test_retracing_stops_in_the_middle_of_a_turn():
    *earlier, last = islice(random_turns(0), 5)
    placed = cubes.marked(Settled.at(last.before).cube, last.move.facelet, "X")
    (history,) = retraced(Position(), placed).histories
    assert isinstance(history, Twisting) and list(history.turns) == earlier


def test_a_short_game_is_traced_back_to_its_scrambled_opening():
    turns = tuple(islice(random_turns(1, Position(colours=SCRAMBLED)), 4))
    assert turns in [history.turns for history in backward(Settled.at(turns[-1].after).cube, HouseRules())]


def test_one_face_that_fits_a_shorter_history_is_not_enough_after_a_long_gap():
    hands = Hands()
    hands.show(COLOURS)
    last = hands.play("G1 O2 O9")
    hands.now += 60
    assert said(hands.show(face_of(last.landed), 3)) == []
    assert kinds(hands.show(COLOURS)) == [Ruled] * 3


def test_a_shorter_history_with_the_same_twists_is_not_borne_out_by_two_faces():
    """Of eight unseen turns, six leave only their markers, on faces that the next turns do not show."""
    assert GappyGame(2044).run(after_gap=4)["games_right"]


def test_one_face_that_is_as_it_was_before_a_gap_does_not_close_it():
    count = GappyGame(5078).run(after_gap=2)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


def test_a_game_that_began_before_the_camera_did_is_not_borne_out_by_one_face():
    count = GappyGame(17180).run(after_gap=3)
    assert (count["games_right"], count["wrong_rulings"], count["false_alarms"]) == (1, 0, 0)


def test_a_scan_that_mixes_faces_from_before_and_after_a_turn_does_not_lose_the_game():
    assert GappyGame(17228).run(after_gap=5)["games_right"]


def test_a_game_is_found_again_after_so_many_looks_that_no_other_has_any_chance_left():
    assert GappyGame(19063).run()["games_right"]


def test_a_turn_that_is_half_made_is_no_excuse_for_a_face_after_a_long_gap():
    count = GappyGame(24037).run(after_gap=3)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


def test_a_last_turn_that_shows_on_no_face_in_view_is_asked_about():
    game = GappyGame(22406)
    count, (request, ruling) = game.run(), game.hands.heard[-2:]
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)
    assert (request.face, str(ruling.turn.move)) == ("O", "O6")


@pytest.mark.parametrize("seed", [19084, 19090], ids=["after a gap", "at the start"])
def test_one_turn_that_fits_the_last_face_is_not_ruled_over_the_faces_before_it(seed):
    count = GappyGame(seed).run(after_gap=1)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


@pytest.mark.parametrize("seed", [22068, 22119], ids=["as a fault", "on a face that was seen while it was lost"])
def test_turns_that_a_history_lacks_after_a_gap_are_not_passed_over(seed):
    count = GappyGame(seed).run(after_gap=2)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


def test_a_face_that_is_shown_in_many_lights_does_not_crowd_the_others_out_of_a_scan():
    hands = Hands()
    hands.show("WRGY")
    lamp = hands.eye.lamp
    for tint in [*np.eye(3), *(1 - np.eye(3))]:
        hands.eye.lamp = lamp * (1 - 0.45 * tint)
        hands.show("Y")
    hands.eye.lamp = lamp
    assert said(hands.show("OB")) == [Opened(SCRAMBLED)]


def test_the_one_face_that_is_from_before_the_last_turns_is_asked_for_by_name():
    game = GappyGame(22237)
    assert game.run(after_gap=3)["games_right"]
    assert "Show the white face." in requests(game.hands.heard)


def test_a_request_that_is_not_met_is_made_again():
    hands = Hands(SOLVED)
    hands.show("G", tilt=CORNER)
    hands.colours = SCRAMBLED
    *_, request = requests(hands.show("G", 20))
    assert [requests(hands.show("G", 15)) for _ in range(2)] == [[], [request]]


def test_four_unseen_turns_are_made_out_from_the_faces_that_the_next_turns_land_on():
    hands, turns = Hands(), list(islice(random_turns(6, Position(colours=SCRAMBLED)), 8))
    hands.show(COLOURS)
    hands.play_in_view(str(turns[0].move))
    hands.play(" ".join(str(turn.move) for turn in turns[1:5]))
    hands.now += 25
    for turn in turns[5:]:
        hands.wait(3)
        hands.show(face_of(hands.play(str(turn.move)).landed))
    assert [event.turn.after for event in hands.heard if isinstance(event, Ruled)] == [turn.after for turn in turns]
    assert requests(hands.heard) == []


def test_the_search_of_every_game_lists_as_many_as_the_rules_allow():
    tried = []

    def nothing_fits(listed):
        tried.append(len(listed))
        return np.full(len(listed), np.inf)

    assert list(fitting_games(Settled.at(Position()), nothing_fits, 59_760)) == [[], [], []]
    assert tried == [78, 888, 9960]


def test_the_search_of_every_game_finds_the_one_that_was_played_through_won_faces():
    turns = turns_of(SHORT_GAME)
    for start in range(len(turns) - 3):
        played = np.frombuffer(Settled.at(turns[start + 2].after).cube, np.uint8)
        misfits = lambda listed: np.where((listed == played).all(1), 0, np.inf)  # noqa: B023, E731
        _, _, found = islice(fitting_games(Settled.at(turns[start].before), misfits, 500_000), 3)
        assert turns[start + 2].after in [game.position for game, _ in found]


def test_two_unseen_turns_whose_twists_cancel_are_found_without_a_wrong_ruling():
    count = GappyGame(5005).run(after_gap=4)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


def test_a_marker_that_a_scan_imagined_does_not_choose_between_games_with_other_scores():
    count = GappyGame(12084).run(after_gap=6)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


def test_players_who_stop_after_a_gap_on_a_face_that_has_not_changed_are_asked_for_another():
    hands = Hands()
    hands.show(COLOURS)
    hands.play_in_view("G2")
    hands.play("G4 G5")
    hands.now += 17
    assert requests(hands.show("W", 6))


def test_a_doubt_that_comes_of_a_gap_is_asked_about_before_the_likelier_game_is_taken():
    """Two of the unseen turns cancel, and the three that follow do not show their markers."""
    count = GappyGame(14062).run(after_gap=4)
    assert (count["games_right"], count["wrong_rulings"]) == (1, 0)


def test_players_who_always_think_away_from_the_camera_need_show_only_the_landing_face():
    hands = Hands()
    hands.show(COLOURS)
    for number, turn in enumerate(islice(random_turns(1, hands.position), 6)):
        hands.now += 30
        hands.play(str(turn.move))
        events = hands.show(face_of(turn.landed) + COLOURS * (number < 2))
        assert [event.turn for event in said(events)] == [turn]


def test_a_turn_and_the_reply_to_it_can_be_taken_back_on_the_cube_unseen():
    hands, turns = Hands(), list(islice(random_turns(0, Position(colours=SCRAMBLED)), 8))
    hands.show(COLOURS)
    for turn in turns:
        hands.wait(3)
        hands.show(face_of(hands.play(str(turn.move)).landed) * 2)
    hands.wait(10)
    hands.position = turns[-2].before
    for turn in islice(random_turns(1, hands.position), 3):
        hands.wait(3)
        hands.show(face_of(hands.play(str(turn.move)).landed) + "G")
        turns.append(turn)
    hands.show(COLOURS)
    assert [event.turn.after for event in hands.heard if isinstance(event, Ruled)] == [turn.after for turn in turns]
