"""`companion simulate`, and the processes that play for it."""

import json
from threading import Event

import pytest

from companion.playtest import Tally, outcomes, plan


def test_the_figures_are_the_same_on_any_number_of_cores(cli):
    arguments = (
        "simulate",
        "board",
        "--games",
        61,
        "--players",
        "easy,random,random",
        "--rules",
        "pairs=4",
        "--seed",
        7,
    )
    one, three = (cli(*arguments, "--workers", workers, "--json").stdout for workers in (1, 3))
    assert one == three

    tally = Tally(plan("board", ["easy", "random", "random"], {"pairs": "4"}, 61, seed=7))
    for number in reversed(range(61)):
        tally.add(tally.trial.play(number))
    figures = json.loads(one)
    assert figures == json.loads(json.dumps(tally.figures()))
    assert (sum(figures["wins"]), figures["draws"]) == (61, 0)
    low, high = figures["intervals"]["wins"][0]
    assert low < figures["wins"][0] / 61 < high


def test_another_seed_plays_other_games():
    first, second = (plan("cube", ["random"] * 2, {}, 5, seed) for seed in (1, 2))
    assert [first.play(number) for number in range(5)] != [second.play(number) for number in range(5)]


@pytest.mark.parametrize(
    "rules",
    [
        ["--rules", "faces=1,GRIP = fixed"],
        ["--rules", "faces=1", "--rules", "grip=fixed"],
        ["--rules", "faces=1", "grip=fixed"],
    ],
)
def test_rules_and_levels_are_read_as_people_type_them(cli, rules):
    result = cli("simulate", "Cube", "--games", 2, "--players", "Easy, random", *rules, "--workers", 1)
    assert "2 cube games from seed 0, with second-twist=landed grip=fixed third-face=at-once faces=1 " in result.stdout
    assert "Player 1 (easy)" in result.stdout


def test_the_board_s_report_names_the_spaces(cli):
    assert "question mark" in cli("simulate", "board", "--games", 3, "--workers", 1).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cube", "--players", "hard"], "The cube game is for 2 players, not 1"),
        (["board", "--players", "easy," * 5], "The board game is for 2, 3 or 4 players, not 5"),
        (["board", "--players", "hard,expert"], '"expert" is not a level'),
        (["board", "--players", "hard,", "random"], "unexpected extra argument (random)"),
        (["board", "--rules", "faces=2"], '--rules: "faces" is not a house rule'),
        (["board", "--rules", "pairs=9"], "The house rule pairs is"),
        (["board", "--rules", "pairs=4", "--rules", "pairs=5"], "given two values"),
        (["cube", "--games", "0"], "from 1 to 1,000,000 games"),
    ],
)
def test_bad_input_is_named(cli, arguments, cause):
    result = cli("simulate", *arguments, "--json")
    assert result.exit_code and not result.stdout
    assert cause in result.stderr


def test_trials_advance_side_by_side_and_can_be_stopped():
    trials = [plan("cube", ["random"] * 2, {"faces": faces}, 100_000, seed=0) for faces in "12"]
    stop, seen = Event(), []
    for index, outcome in outcomes(trials, 2, stop):
        seen.append((index, outcome))
        if len(seen) == 6:
            stop.set()
    assert seen == [(index, trials[index].play(number)) for number in range(3) for index in range(2)]
