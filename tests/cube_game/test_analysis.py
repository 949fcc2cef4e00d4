"""The short search, against a plain one that prunes nothing."""

from companion.rules.cube import Move, Position, analysis, legal_moves, other, play
from companion.rules.cube.analysis import DEPTH, WIN, advise
from tests.cube_game.stand_ins import SHORT_GAME, random_turns, turns_of


def plain_value(position, depth):
    player = position.player
    if position.result in ("X", "O"):
        return (WIN + depth) * (1 if position.result == player else -1)
    if position.result or not depth:
        return position.faces(player) - position.faces(other(player))
    return max(-plain_value(play(position, move).after, depth - 1) for move in legal_moves(position))


def test_pruning_changes_no_value_and_the_best_move_reaches_it():
    for seed in range(4):
        for turn in list(random_turns(seed))[-3:]:
            advice = advise(turn.before, turn.move, depth=2)
            value = plain_value(turn.before, 2)
            assert advise(turn.before, depth=2).value == value
            assert -plain_value(play(turn.before, advice.best).after, 1) == advice.value
            assert (advice.mistake is None) == (advice.best == turn.move)
            assert advice.value == value or min(abs(value), abs(advice.value)) >= WIN


def test_the_full_depth_agrees_too():
    position = turns_of(SHORT_GAME)[5].after
    advice = advise(position)
    assert (advice.depth, advice.value) == (DEPTH, plain_value(position, DEPTH))


def test_a_turn_that_twists_a_face_to_the_opponent_is_marked():
    turn = turns_of(SHORT_GAME)[9]
    advice = advise(turn.before, turn.move)
    assert (advice.mistake, advice.reply) == ("gave-face", None)
    assert play(turn.before, advice.best).after.faces("X") == turn.before.faces("X") < turn.after.faces("X")


def test_a_turn_that_lets_the_opponent_take_a_face_is_marked_with_their_reply():
    turn = turns_of(SHORT_GAME)[7]
    advice = advise(turn.before, turn.move)
    assert advice.mistake == "gave-face"
    assert (turn.after.faces("X"), play(turn.after, advice.reply).after.faces("X")) == (0, 1)


def test_a_missed_win_is_marked_and_a_win_is_not():
    last = turns_of(SHORT_GAME)[-1]
    assert advise(last.before, last.move).mistake is None
    missed = [advise(last.before, move) for move in legal_moves(last.before)[:4]]
    assert "missed-win" in {advice.mistake for advice in missed}
    assert all(advice.value >= WIN for advice in missed)
    assert advise(last.after) is None


def test_past_its_budget_the_search_says_that_it_looked_less_far(monkeypatch):
    monkeypatch.setattr(analysis, "BUDGET", 50)
    assert advise(Position(), Move.parse("G5")).depth == DEPTH - 1
