"""The search and the levels, against searches that prune nothing."""

import json

import pytest

from companion.engine.cube import LEVELS, best_move, hint, levels
from companion.engine.cube.boards import OVER, board_of, rulebook, winner
from companion.engine.cube.evaluation import WEIGHTS, evaluate, features
from companion.engine.cube.puzzles import generated
from companion.engine.cube.search import WIN, Search
from companion.errors import Refusal
from companion.rules.cube import HouseRules, IllegalMove, Position, legal_moves, other, play
from tests.engine.positions import GIFT_GAME, LOST_GAME, easy_game, forces, nearly_full, turns_of

ODD_RULES = HouseRules("held", "fixed", "after-twists", 2)


def plain_value(board, depth):
    book = rulebook(HouseRules())
    if board[5] == OVER:
        return winner(board[4]) * (WIN - (board[0] | board[1]).bit_count())
    if depth:
        return max(-plain_value(after, depth - 1) for _, after in book.turns(board))
    return max([evaluate(board, 3), *(-plain_value(after, 0) for _, after in book.takes(board))])


def test_the_tables_give_the_weighted_features():
    for turn in easy_game(1):
        board = board_of(turn.before)
        assert evaluate(board, 3) == sum(WEIGHTS[name] * count for name, count in features(board, 3).items())


def test_pruning_changes_no_value():
    for turn in turns_of(GIFT_GAME)[4:8]:
        found = Search(turn.before).best(legal_moves(turn.before), min_depth=3)
        assert found.value == plain_value(board_of(turn.before), found.depth)
        assert found.value == -plain_value(board_of(play(turn.before, found.move).after), found.depth - 1)


@pytest.mark.parametrize("rules", [HouseRules(), ODD_RULES, HouseRules(faces=1)])
def test_forced_results_are_those_of_an_exhaustive_search(rules):
    results = set()
    for turn in [turn for seed in range(3) for turn in easy_game(seed, rules)[-3:] if turn.before.must_play]:
        search, mover = Search(turn.before), turn.before.player
        for move in legal_moves(turn.before):
            after = play(turn.before, move).after
            found = (search.wins(move, 3), search.loses(move, 2))
            assert found == (forces(after, mover, 2), forces(after, other(mover), 1))
            results.add(found)
    assert len(results) == 3


@pytest.mark.parametrize("seed", range(2))
def test_the_last_turns_on_a_full_cube_are_played_perfectly(seed):
    position = nearly_full(seed, empty=4)
    after = play(position, best_move(position)).after
    for player in "XO":
        assert forces(after, player, 3) == forces(position, player, 4)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_legally_and_by_its_seed_under_any_rules(level, monkeypatch):
    monkeypatch.setattr(levels, "HARD_BUDGET", 500)
    position = Position(ODD_RULES)
    while not position.result:
        move = best_move(position, level, seed=7)
        assert move == best_move(position, level, seed=7)
        position = play(position, move).after
    with pytest.raises(IllegalMove, match="The game is over"):
        best_move(position, level)
    assert len({best_move(Position(), level, seed) for seed in range(5)}) > 1


def test_an_unknown_level_is_refused():
    with pytest.raises(Refusal, match="random, easy, medium, hard"):
        best_move(Position(), "expert")


def test_a_search_keeps_to_its_budget():
    search = Search(Position())
    assert search.best(legal_moves(Position()), budget=3000).depth > 2
    assert search.positions < 3100


@pytest.mark.parametrize(
    ("game", "turn", "reason"),
    [
        (LOST_GAME, 17, "It wins the game."),
        (LOST_GAME, 16, "Every move loses against best play, and none holds out longer than this one."),
        (GIFT_GAME, 9, "It takes white."),
    ],
)
def test_a_hint_says_why(game, turn, reason):
    assert reason in hint(turns_of(game)[turn - 1].before).reason


def test_the_reasons_of_hints_are_true(monkeypatch):
    monkeypatch.setattr("companion.engine.cube.hints.HARD_BUDGET", 600)
    checked = set()
    for position in [turn.before for turn in easy_game(0) if turn.before.must_play] + [generated(1).position]:
        found, mover, opponent = hint(position), position.player, other(position.player)
        after = play(position, found.move).after
        if "no face to take" in found.reason or "cannot take a face" in found.reason:
            checked.add("safe")
            assert not any(
                play(after, move).after.faces(opponent) > after.faces(opponent) for move in legal_moves(after)
            )
        if "It takes" in found.reason:
            checked.add("takes")
            assert after.faces(mover) > position.faces(mover)
        if f"win by turn {position.turns + 3}." in found.reason:
            checked.add("wins")
            assert forces(after, mover, 2)
    assert checked == {"safe", "takes", "wins"}


def test_the_command_prints_the_move(cli, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text(f"game: cube\nO: Ben\n{LOST_GAME.removesuffix(' Y3 R4')}")
    printed = json.loads(cli("best", record, "--json").stdout)
    assert (printed["move"], printed["player"], printed["turn"], printed["level"]) == ("Y5", "O", 16, "hard")
    assert cli("best", record).stdout.startswith("Y5  Ben marks the centre of yellow. Every move loses")
    assert json.loads(cli("best", record, "--level", "easy", "--json").stdout)["move"].startswith("Y")


@pytest.mark.parametrize(("moves", "swap"), [("G5", True), ("G1", False), ("G5 swap", False)])
def test_the_command_says_when_the_computer_would_swap(cli, tmp_path, moves, swap):
    record = tmp_path / "game.txt"
    record.write_text(f"game: cube\nrules: opening=swap\n{moves}")
    assert json.loads(cli("best", record, "--level", "easy", "--json").stdout)["swap"] is swap
    assert cli("best", record, "--level", "easy").stdout.endswith("Better still, swap.\n") is swap


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"game: cube\n{LOST_GAME}", "The game is over, so there is no move to make. X wins"),
        ("game: cube\nG5 W5", "line 2: This move must be on green"),
        ("game: board\nplayers: Ana, Ben", "a record of the board game"),
    ],
)
def test_the_command_says_why_there_is_no_move(cli, tmp_path, text, complaint):
    record = tmp_path / "game.txt"
    record.write_text(text)
    result = cli("best", record, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert complaint in result.stderr
