from random import Random

import pytest

from companion.cube.validity import problems
from companion.rules.cube import HouseRules, IllegalMove, Move, Position, legal_moves, play


def marked(x=(), o=()):
    return "".join("X" if f in x else "O" if f in o else "." for f in range(54))


def after(moves, position=None):
    position = position or Position()
    for move in moves.split():
        position = play(position, Move.parse(move)).after
    return position


def sequences(position, depth):
    moves = legal_moves(position)
    return len(moves) if depth == 1 else sum(sequences(play(position, move).after, depth - 1) for move in moves)


@pytest.mark.parametrize(("depth", "count"), [(1, 78), (2, 888), (3, 9_960), (4, 108_432)])
def test_move_counts(depth, count):
    assert sequences(Position(), depth) == count


@pytest.mark.parametrize(
    ("second_twist", "expected"),
    [
        ("landed", ["L' B", "M'", "R B'", "E'", "", "E", "L B'", "M", "R' B"]),
        ("held", ["L' U", "M'", "R U'", "E'", "", "E", "L D'", "M", "R' D"]),
    ],
)
def test_the_twists_of_each_cell_of_green(second_twist, expected):
    position = Position(HouseRules(second_twist=second_twist))
    assert [" ".join(map(str, play(position, Move("G", cell, "W")).twists)) for cell in range(1, 10)] == expected


@pytest.mark.parametrize(
    ("moves", "rules", "code"),
    [
        ("G5 W1", {}, "wrong-face"),
        ("G5 G5", {}, "occupied"),
        ("G1/B", {}, "wrong-top"),
        ("G2/R G1/R", {"grip": "fixed"}, "wrong-grip"),
    ],
)
def test_illegal_moves_have_their_own_codes(moves, rules, code):
    with pytest.raises(IllegalMove) as refusal:
        after(moves, Position(HouseRules(**rules)))
    assert refusal.value.code == code


def test_a_spent_line_wins_nothing_where_it_is_carried():
    position = after("G1", Position(HouseRules("held"), marks=marked(x=(21, 24))))  # up to white, which then turns
    assert position.marks[:9].count("X") == 3
    assert position.won == (("G", "X"),)
    turn = play(Position(marks=marked(x=(19, 22))), Move.parse("G8"))
    assert [verdict.outcome for verdict in turn.placed + turn.twisted] == ["scored", "spent"]


def test_a_twist_can_score_for_the_opponent():
    position = after("G2", Position(marks=marked(o=(3, 5, 22))))  # green's centre comes up between two on white
    assert dict(position.won) == {"G": "O"}
    assert position.must_play is None


def test_the_mover_takes_a_face_on_which_both_have_a_line():
    turn = play(Position(marks=marked(x=(21, 23), o=(18, 19, 20))), Move.parse("G5"))
    assert {verdict.player: verdict.outcome for verdict in turn.placed} == {"X": "scored", "O": "contested"}


@pytest.mark.parametrize(("third_face", "twists"), [("at-once", 0), ("after-twists", 2)])
def test_the_third_face(third_face, twists):
    position = Position(HouseRules(third_face=third_face), marks=marked(x=(19, 20)), won=(("W", "X"), ("R", "X")))
    turn = play(position, Move.parse("G1"))
    assert (len(turn.twists), turn.after.result) == (twists, "X")


@pytest.mark.parametrize("first", "XO")
def test_three_all_goes_to_whoever_scored_first(first):
    won = tuple(zip("WRYO", "XOXO" if first == "X" else "OXOX", strict=True))
    assert after("G5", Position(marks=marked(x=(21, 23), o=(45, 46, 47)), won=won)).result == first


@pytest.mark.parametrize("seed", range(30))
def test_random_games_end_with_a_real_cube_and_every_marker(seed):
    rng, position = Random(seed), Position()
    while moves := legal_moves(position):
        turn = play(position, rng.choice(moves))
        assert turn.after.marks[turn.landed] == position.player
        assert turn.after.won[: len(position.won)] == position.won
        position = turn.after
    assert position.result
    assert problems(position.colours) == []
    assert 54 - position.marks.count(".") == position.turns
