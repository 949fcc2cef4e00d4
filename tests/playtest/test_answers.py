"""The four sentences, their notes, and the ranking."""

import json
from collections import Counter

import pytest

from companion.playtest import Study, Tally, cube, plan
from companion.playtest.intervals import mean_change_interval
from companion.playtest.outcome import Outcome, lead_changes
from companion.rules.cube import Move, Position, play


def played(tallies):
    for tally in tallies:
        for number in range(tally.trial.games):
            tally.add(tally.trial.play(number))


def test_intervals_and_leads_at_known_values():
    assert mean_change_interval(Counter({0: 5000, 2: 5000}), Counter({2: 10_000})) == pytest.approx(
        (0.98, 1.02), abs=1e-3
    )
    assert lead_changes([[0, 0], [1, 0], [1, 1], [2, 1], [2, 3], [3, 3]]) == 1


def test_each_verdict_points_the_right_way_and_a_level_that_disagrees_is_named():
    study = Study(plan("cube", ["easy"] * 2, {}, 1000, 0), [{}, {"faces": "2"}])
    a, a_first, a_second, b, b_first, b_second, other_a, other_b = study.tallies
    assert [each.trial.players[0] for each in (a_first, a_second, other_a)] == ["easy", "random", "medium"]
    shares = {a: 8, b: 5, a_first: 9, a_second: 1, b_first: 6, b_second: 4, other_a: 5, other_b: 8}
    for tally, share in shares.items():
        for number in range(tally.trial.games):
            turns = (30 if tally in (a, other_a) else 20) + number % 7
            tally.add(Outcome(int(number % 10 >= share), turns, Counter(), opening="edge", lead_changes=number % 2))
    report = study.report()
    assert [(each["real"], each["text"].rpartition(", ")[2]) for each in report["verdicts"]] == [
        (True, "so B is fairer."),
        (True, "so A is longer."),
        (True, "so skill counts for more in A."),
        (False, "which could be luck."),
    ]
    assert "easy beats random in 90% of games under A and 60% under B" in report["verdicts"][2]["text"]
    assert "the verdict changes for fairness (A is fairer)" in report["notes"][0]


@pytest.mark.parametrize(("level", "is_unused"), [("medium", True), ("random", False)])
def test_it_says_when_the_players_never_use_the_rule(level, is_unused):
    study = Study(plan("board", [level] * 2, {}, 4, 0), [{}, {"ask": "held"}])
    played(study.tallies)
    assert study.report()["notes"][0].startswith("These players never ask for a rank that they lack") == is_unused


def test_games_that_differ_only_by_how_the_cube_lies_are_not_distinct():
    def fingerprint(*moves):
        position = Position()
        for move in moves:
            position = play(position, Move.parse(move)).after
        return cube._fingerprint(position)

    assert fingerprint("G2", "G1") == fingerprint("R2/Y", "R1/Y") != fingerprint("G2", "G3")


def test_variety_and_a_forced_first_move_change_the_openings():
    def openings(**how):
        played([tally := Tally(plan("cube", ["medium"] * 2, {"faces": "1"}, 10, 0, **how))])
        return set(tally.figures()["openings"])

    assert (openings(variety=0), openings(first_move="edge")) == ({"centre"}, {"edge"})
    assert len(openings(variety=0.5)) > 1


def test_against_keeps_the_keys_of_one_set_and_adds_the_answer(cli):
    common = ("simulate", "cube", "--games", 4, "--workers", 1, "--rules", "faces=1")
    alone, compared = (
        json.loads(cli(*common, *more, "--json").stdout) for more in ((), ("--against", "opening=swap,faces=1"))
    )
    assert (compared.items() >= alone.items(), compared["against"]["rules"]["opening"]) == (True, "swap")
    assert "Closeness (within luck): The lead changes" in cli(*common, "--against", "Default").stdout
    assert "could be for --rules or for --against" in cli(*common, "grip=fixed", "--against", "faces=2").stderr


def test_every_value_of_each_rule_is_ranked(cli):
    lines = cli("simulate", "cube", "--games", 4, "--workers", 1, "--rank").stdout.splitlines()
    assert (len(lines[1:-2]), sum(line.startswith("opening=") for line in lines)) == (8, 2)
