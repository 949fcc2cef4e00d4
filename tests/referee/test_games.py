"""Whole seeded games, from simulated readings and from rendered film."""

from dataclasses import replace
from itertools import takewhile
from typing import get_args

import cv2
import pytest

from companion.film import Script, film, plan, shots
from companion.film.script import Fault, Habit
from companion.referee import Faulted, Repaired, Ruled
from companion.rules.cube import HouseRules
from tests.support.simulation import refereed, simulated_frames, tally
from vision.tracker import FaceTracker


def assert_flawless(story, events):
    count, _ = tally(story, events)
    assert (count["games_right"], count["wrong_rulings"], count["false_alarms"]) == (1, 0, 0)
    assert count["faults_named"] == count["faults"]


def simulate(script):
    story, events = plan(script), refereed(simulated_frames(script), script.rules)
    assert_flawless(story, events)
    return story, [event for _, event in events]


@pytest.mark.parametrize("fault", get_args(Fault))
def test_each_fault_is_named_once_and_its_repair_is_seen(fault):
    unseen = 0.0 if fault == "wrong-player" else 0.3  # out of view it may be two turns, and the referee would ask
    script = Script(0, mishaps=(fault,), most_turns=7, out_of_view=unseen, rate=6)
    script = replace(script, scrambled=fault == "after-centre")  # its game shows too few colours to rule out a mirror
    scripts = (replace(script, seed=seed) for seed in range(100))
    _, events = simulate(next(script for script in scripts if plan(script).faults))
    assert [type(event) for event in events if isinstance(event, Faulted | Repaired)] == [Faulted, Repaired]


@pytest.mark.parametrize("habit", get_args(Habit))
def test_each_habit_is_forgiven(habit):
    script = Script(2, mishaps=(habit,), most_turns=8, rate=6)
    story, _ = simulate(script)
    assert story.beats != plan(replace(script, mishaps=())).beats


@pytest.mark.parametrize(
    "changes",
    [
        {"markers": "dot", "scrambled": True},
        {"mirrored": True, "most_turns": 8},
        {"mirrored": True, "scrambled": True, "most_turns": 8},
        {"rules": HouseRules("held", "fixed", "after-twists", 1)},
    ],
    ids=str,
)
def test_whole_games(changes):
    story, _ = simulate(Script(5, rate=4, **changes))
    assert story.turns[-1].turn.after.result or "most_turns" in changes


@pytest.mark.parametrize(
    ("changes", "turned"),
    [
        ({"mirrored": True, "markers": "pen", "body": "white"}, False),
        ({"size": (360, 480), "light": "swinging", "markers": "dot"}, False),
        ({"light": "switched", "body": "stickerless"}, True),
    ],
    ids=["mirrored", "portrait and swinging exposure", "on its side and a lamp switched on"],
)
def test_any_camera_gives_the_same_log_at_six_frames_a_second(changes, turned):
    script, tracker = replace(Script(15, most_turns=5, rate=6, size=(480, 360)), **changes), FaceTracker()
    images = (cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE) if turned else image for image in film(script))
    assert_flawless(plan(script), refereed((tracker.read(image, k / 6), k / 6) for k, image in enumerate(images)))


def test_a_camera_behind_players_who_ignore_it_rules_each_turn_before_the_next():
    moves = ("G1", "O2", "O9", "G4")
    script = Script(3, moves=moves, out_of_view=0, seat="facing", size=(400, 300), mirrored=True)
    story, tracker = plan(script), FaceTracker()
    shown = takewhile(lambda shot: shot.seconds < story.turns[-1].start, shots(script))
    events = refereed((tracker.read(shot.image, shot.seconds), shot.seconds) for shot in shown)
    rulings = [(seconds, event.turn) for seconds, event in events if isinstance(event, Ruled)]
    assert [turn for _, turn in rulings] == [played.turn for played in story.turns[:-1]]
    # The first may wait for the colours to show that the picture is mirrored.
    assert all(seconds < after.start for (seconds, _), after in zip(rulings[1:], story.turns[2:], strict=True))
