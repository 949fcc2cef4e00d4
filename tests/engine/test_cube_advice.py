"""Verdicts on played moves, and puzzles, against exhaustive search."""

import pytest

from companion.engine.cube.advice import advise
from companion.engine.cube.puzzles import attempt, generated, missed_in
from companion.rules.cube import IllegalMove, Move, Position, legal_moves, other, play
from tests.engine.positions import LOST_GAME, easy_game, forces, turns_of

BUDGET = 1000


def test_when_everything_loses_it_says_so_and_offers_the_longest_defence():
    position = turns_of(LOST_GAME)[15].before
    advice = advise(position, Move.parse("Y3"))
    assert (str(advice.best), advice.mistake, str(advice.reply)[0]) == ("Y5", "lost-sooner", "R")
    assert (advice.prospect.is_lost, advice.prospect.last_turn, advice.played.last_turn) == (True, 21, 17)
    holding = [str(move) for move in legal_moves(position) if not forces(play(position, move).after, "X", 3)]
    assert holding == ["Y5"]
    assert advise(position, advice.best).mistake is None


def test_verdicts_at_the_ends_of_games_are_those_of_an_exhaustive_search():
    mistakes = set()
    for turn in [turn for seed in range(8) for turn in easy_game(seed)[-3:] if turn.before.must_play]:
        advice, mover, opponent = advise(turn.before, turn.move, BUDGET), turn.before.player, turn.after.player
        better = play(turn.before, advice.best).after
        mistakes.add(advice.mistake)
        assert (advice.mistake is None) == (advice.best == turn.move)
        for prospect, after in ((advice.prospect, better), (advice.played, turn.after)):
            soon = prospect.last_turn is not None and prospect.last_turn <= after.turns + 2
            assert forces(after, mover, 2) == (soon and prospect.is_won)
            assert forces(after, opponent, 2) == (soon and prospect.is_lost)
        if advice.mistake and advice.played.is_lost:
            assert advice.mistake == ("lost-sooner" if advice.prospect.is_lost else "gave-game")
    assert {None, "gave-game", "lost-sooner"} <= mistakes


def test_a_turn_that_had_a_win_and_loses_gave_the_game_away():
    verdicts = {
        advise(turn.before, move, BUDGET).mistake
        for turn in (easy_game(seed)[-1] for seed in range(12))
        if turn.after.result == turn.before.player
        for move in legal_moves(turn.before)[:6]
        if forces(play(turn.before, move).after, turn.after.player, 1)
    }
    assert verdicts == {"gave-game"}


def test_a_win_that_is_let_slip_without_losing_is_a_missed_win():
    puzzle = generated(9)
    verdicts = [advise(puzzle.position, move, BUDGET) for move in legal_moves(puzzle.position)]
    assert {advice.best for advice in verdicts if advice.mistake} == {*puzzle.solutions}
    assert "missed-win" in {advice.mistake for advice in verdicts}
    assert not any(advice.played.last_turn for advice in verdicts if advice.mistake == "missed-win")


def test_a_move_is_judged_the_same_by_any_of_its_names():
    assert advise(Position(), Move.parse("G5/R"), BUDGET).best == Move.parse("G5/R")
    with pytest.raises(IllegalMove):
        advise(turns_of("G5")[0].after, Move.parse("W5"))


def test_a_turn_that_lets_the_opponent_take_a_face_is_marked_with_their_reply():
    turn = turns_of(LOST_GAME)[5]
    advice = advise(turn.before, turn.move, BUDGET)
    assert advice.mistake == "gave-face"
    assert (turn.after.faces("X"), play(turn.after, advice.reply).after.faces("X")) == (0, 1)


@pytest.mark.parametrize("number", [1, 3])
def test_a_win_in_two_has_one_solution_and_no_quicker_one(number):
    puzzle = generated(number)
    position, mover = puzzle.position, puzzle.position.player
    turns = [play(position, move) for move in legal_moves(position)]
    assert not forces(position, mover, 1)
    assert tuple(turn.move for turn in turns if forces(turn.after, mover, 2)) == puzzle.solutions
    assert [turn.move for turn in turns if attempt(puzzle, turn).is_right] == [puzzle.solutions[0]]
    assert generated(number) == puzzle


def test_an_only_defence_is_the_only_move_that_does_not_lose():
    puzzle = generated(2)
    position, opponent = puzzle.position, other(puzzle.position.player)
    holding = [move for move in legal_moves(position) if not forces(play(position, move).after, opponent, 3)]
    assert (puzzle.goal, holding) == ("only-defence", [*puzzle.solutions])


def test_a_game_gives_a_puzzle_only_where_it_was_missed():
    puzzle = generated(1)
    turns = [play(puzzle.position, move) for move in legal_moves(puzzle.position)]
    assert missed_in(turns) == [None if turn.move in puzzle.solutions else puzzle for turn in turns]
