"""Mishaps that could mislead a search, as among thousands of games some fit any one face."""

from dataclasses import replace
from itertools import islice, takewhile

import pytest

from companion.cube.facelets import COLOURS, face_of
from companion.film import plan
from companion.referee import Faulted, Opened, Ruled
from companion.referee.model.hypotheses import Settled
from companion.referee.model.reflecting import twin
from companion.rules.cube import Position
from tests.benchmarks.referee_accuracy import varied_script
from tests.cube_game.stand_ins import random_turns
from tests.support.hands import Hands, kinds, requests
from tests.support.simulation import refereed, simulated_frames, tally


def beginning(seed, turns, **changes):
    """The first turns of a simulated game as they were played, and what was said before the next began."""
    story = plan(script := replace(varied_script(seed, rate=6), **changes))
    frames = takewhile(lambda frame: frame[1] < story.turns[turns].start, simulated_frames(script, story))
    return [played.turn for played in story.turns[:turns]], [event for _, event in refereed(frames)]


def ruled(events):
    return [event.turn for event in events if isinstance(event, Ruled)]


def test_a_face_in_the_middle_of_a_repair_does_not_bring_in_a_game_that_the_earlier_looks_rule_out():
    played, events = beginning(7005, 4)
    assert ruled(events) == played and Faulted in kinds(events)


def test_a_second_look_at_one_face_does_not_bear_out_a_game_that_was_picked_to_fit_it():
    played, events = beginning(20238, 3)
    assert ruled(events) == played


@pytest.mark.parametrize(("seed", "turns"), [(20522, 3), (20501, 6)], ids=["that twist", "that cancel"])
def test_an_odd_slip_after_turns_that_are_still_unruled_is_not_taken_for_two_more(seed, turns):
    played, events = beginning(seed, turns)
    assert ruled(events) == played[: len(ruled(events))] and len(ruled(events)) >= 2


@pytest.mark.parametrize(
    ("seed", "turns"),
    [(21046, 9), (21189, 5), (21222, 5), (21338, 5), (21343, 5)],
    ids=["slip", "moved", "two markers", "odd slip", "moved again"],
)
def test_a_fault_on_a_nearly_solved_cube_is_not_taken_for_legal_turns_on_the_word_of_one_face(seed, turns):
    played, events = beginning(seed, turns)
    assert ruled(events) == played[: len(ruled(events))] and len(ruled(events)) >= 4


def test_a_moved_marker_is_no_other_game_though_none_of_the_turns_before_it_has_been_borne_out():
    played, events = beginning(28044, 6)
    assert ruled(events) == played and Faulted in kinds(events)


def test_a_first_move_on_a_centre_that_is_never_shown_stays_in_doubt_and_is_asked_about_again():
    _, events = beginning(28134, 14)
    assert not ruled(events) and requests(events) == ["Show me red."] * 2


def test_a_fidget_that_undoes_the_last_twist_is_no_move():
    played, events = beginning(20195, 9)
    assert ruled(events) == played


def test_a_marker_that_comes_off_early_is_no_sign_of_other_colours():
    played, events = beginning(7197, 4)
    assert ruled(events) == played and Faulted in kinds(events)


@pytest.mark.parametrize("seed", [60582, 60858])
def test_the_wrong_players_marker_is_no_sign_of_other_colours(seed):
    played, events = beginning(seed, 4)
    assert [event for event in events if isinstance(event, Opened)] == [Opened(played[0].before.colours)]


@pytest.mark.parametrize("seed", [60022, 60643])
def test_a_second_dot_of_the_one_known_kind_is_not_the_others_if_another_colour_has_been_met(seed):
    played, events = beginning(seed, 4)
    assert ruled(events) == played


def test_a_dot_that_seems_to_be_the_wrong_players_does_not_teach_that_it_is_the_right_ones():
    story = plan(script := replace(varied_script(24022, rate=6), most_turns=5))
    count, _ = tally(story, refereed(simulated_frames(script, story)))
    assert (count["turns_right"], count["wrong_rulings"]) == (5, 0)


def test_an_early_fault_is_not_explained_away_by_other_colours_and_twice_the_turns():
    played, events = beginning(8058, 5)
    assert ruled(events) == played


def test_two_dots_that_were_given_to_the_wrong_players_are_known_by_their_likeness_to_the_rest():
    played, events = beginning(8044, 15)
    assert ruled(events)[-14:] == played[1:]


def test_a_slip_out_of_view_is_not_taken_for_two_quick_turns():
    played, events = beginning(7158, 6)
    assert ruled(events) == played and Faulted in kinds(events)


@pytest.mark.parametrize(
    ("seed", "turns"),
    [(7410, 5), (7488, 9), (7455, 4)],
    ids=["while a rival has it", "while the same game may have it", "by a moved marker that mimics it"],
)
def test_a_fault_does_not_settle_whether_the_camera_mirrors(seed, turns):
    played, events = beginning(seed, turns)
    assert ruled(events) in (played, played[:-1])


def test_dots_that_were_learned_before_the_mirror_is_known_do_not_rule_it_out():
    played, events = beginning(40048, 5)
    assert ruled(events) == played[: len(ruled(events))]


@pytest.mark.parametrize("seed", [7712, 40177])
def test_five_faces_in_a_mirror_are_not_read_with_red_for_orange(seed):
    played, events = beginning(seed, 1)
    assert events[0] == Opened(played[0].before.colours)


def test_a_game_that_has_long_been_ruled_as_its_mirror_image_is_put_right():
    played, events = beginning(107000, 15, scrambled=False, mirrored=True)
    assert ruled(events)[-15:] == played and ruled(events)[:9] != played[:9]


def test_a_picture_that_starts_to_mirror_in_the_middle_of_a_game_is_followed():
    hands = Hands()
    hands.show(COLOURS)
    played = list(islice(random_turns(1, hands.position), 6))
    for turn in played:
        hands.eye.mirrored = turn.before.turns >= 3
        hands.wait(3)
        hands.play(str(turn.move))
        hands.show(face_of(turn.landed) + "G", 1.5)
    assert ruled(hands.heard) == played and Faulted not in kinds(hands.heard)


@pytest.mark.parametrize("exchanged", "RBW")
def test_the_twin_of_a_games_twin_is_the_game(exchanged):
    for seed in range(5):
        game = Settled.at(Position(), tuple(islice(random_turns(seed), 40)))
        image = twin(game, exchanged)
        assert image.cube != game.cube
        assert (image.position.result, twin(image, exchanged).position) == (game.position.result, game.position)


def test_two_unseen_turns_are_not_taken_for_one_whose_marker_is_never_shown():
    played, events = beginning(7152, 13)
    assert ruled(events) == played


def test_a_twist_whose_marker_was_not_seen_is_not_ruled_while_the_cube_is_out_of_view():
    hands = Hands()
    hands.show(COLOURS)
    hands.play_in_view("G2")
    hands.wait(3)
    hands.twist("E")
    assert kinds(hands.show("B", 1) + hands.wait(5)) == []
    hands.twist("E'")
    assert kinds(hands.show("BG", 2)) == []
    hands.play_in_view("G1")


def test_the_winning_move_is_ruled_on_the_face_that_told_the_turn_before():
    story = plan(script := varied_script(25062, rate=6))
    events = [event for _, event in refereed(simulated_frames(script, story))]
    assert ruled(events) == [played.turn for played in story.turns]
