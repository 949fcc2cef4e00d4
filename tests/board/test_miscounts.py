"""Corrections, the one die, late pairs, and what the log says was taken back."""

from dataclasses import replace
from random import Random

import pytest

from companion.rules.board import Ask, Draw, House, Pair, Roll, SetPieces, Toll, opening, play, splits
from companion.rules.board.position import HOUSE_RULES, SPACES
from companion.table import TABLE_PHONE
from companion.table.board.entries import Throw
from companion.table.exports import EXPORTS
from companion.table.imports import import_file
from tests.board.players import after, imported, record_lines, refusal_code, stacked_game, tap, view


def hands(game):
    position = game.state.position
    return [player.hand for player in position.players], position.pile


@pytest.mark.parametrize(
    ("setup", "roll", "true", "expected"),
    [
        ("set Ben houses 5", "roll 5 2+3", "4 2 2", ([6, 6], 38)),
        ("set Ben houses 4 5", "roll 5 2+3", "4 2 2", ([5, 6], 37)),
        ("set Ben houses 9", "roll 4 4+0", "4 4 9", ([6, 6], 38)),
        ("", "roll 4 4+0", "4 4 7", ([6, 6], 40)),
        ("set Ben houses 3", "roll 5 2+3", "4 3 1", ([5, 6], 39)),
    ],
    ids=["off a house", "house to house", "unmoved onto a house", "unmoved onto a draw", "the other helper"],
)
def test_a_correction_costs_only_what_the_true_landing_does(tables, elsewhere, setup, roll, true, expected):
    game = tap(tables, tap(tables, imported(tables, setup), roll), f"set Ana landed {true}")
    assert (hands(game), view(game)["awaits"]) == (expected, "Ben to roll.")
    assert import_file(elsewhere, EXPORTS["record"].write(game).encode(), "").game.state.position == game.state.position


def crowded(chance):
    """Three players, with pieces and houses thick on the spaces ahead of the first."""
    rules = {name: chance.choice(values) for name, values in HOUSE_RULES.items()} | {"pairs": "6", "house": "earner"}
    position = opening([("Ana", 0), ("Ben", 10), ("Cy", 20)], rules)
    for seat in range(3):
        houses = tuple(House(chance.randrange(12)) for _ in range(2))
        position = position.with_player(
            seat, pieces=tuple(chance.choices(range(12 if seat else 6), k=3)), houses=houses
        )
    return position.with_player(0, hand=12)


def settled(position, most=99):
    """Each duty ends in a way that depends only on where it is."""
    while position.duties and (most := most - 1) >= 0:
        duty = position.duties[0]
        move = (
            Ask(duty.opponents[0], duty.space % 2 == 0)
            if duty.kind == "ask"
            else Toll()
            if duty.kind == "toll"
            else Draw()
        )
        position = play(position, move)
        if duty.space % 3 and (move == Draw() or getattr(move, "hit", False)) and len(position.players[0].houses) < 5:
            position = play(position, Pair(0))
    return position


def test_a_miscount_and_its_correction_equal_the_right_roll():
    def table(position):
        players = [(each.hand, each.pieces, sorted(house.space for house in each.houses)) for each in position.players]
        return players, position.mover, position.turns

    for seed in range(1500):
        chance = Random(seed)
        start = crowded(chance)
        wrong, right = (Roll(die, chance.choice(splits(start, die))) for die in chance.choices(range(1, 7), k=2))
        truth = play(start, right)
        corrected = play(
            settled(play(start, wrong), chance.randrange(5)), SetPieces(0, truth.players[0].pieces, "recounted")
        )
        if not set(play(start, wrong).duties) & {
            replace(duty, piece=piece) for duty in truth.duties for piece in range(3)
        }:
            assert corrected == truth, seed
        assert table(settled(corrected)) == table(settled(truth)), seed
        assert all(space in range(SPACES) for space in corrected.players[0].pieces)


def test_with_dealt_cards_the_very_card_comes_back_and_only_the_host_may_do_it(tables):
    before = tap(tables, stacked_game(tables, draw_and_toll="always"), "set Ben houses 5", "set Ana pieces 0 2 0")
    game = tap(tables, before, "roll 5 5+0")
    assert game.state.cards != before.state.cards
    correction = {"lines": ["set Ana landed 4 6 0"]}
    assert refusal_code(lambda: tables.act(game.id, game.revision, correction, TABLE_PHONE)) == "needs-agreement"
    game = tables.act(game.id, game.revision, correction)
    assert (game.state.cards.hands, sorted(game.state.cards.pile)) == (
        before.state.cards.hands,
        sorted(before.state.cards.pile),
    )
    assert view(game)["spoken"].endswith("Ana returns the card to the pile. Ana gets the toll back.")
    assert game.kind.resumed(game).shuffle_due


def test_a_record_from_before_keeps_the_toll_that_it_was_played_with():
    assert after("set Ben houses 5/roll 5 2+3/toll/set Ana landed 4 2 2").players[0].hand == 5


def test_another_number_than_the_die_shows_is_logged_as_an_override(tables):
    game = tables.note(imported(tables, "set Ben houses 6").id, Throw(1, 0, 5))
    game = tap(tables, tap(tables, game, "roll 6 3+3"), waive=0)
    roll = view(game)["log"][-1]["moves"][0]
    assert (roll["override"], roll["text"]) == (True, "Ana overrides the die's 5 with 6, and splits 3 + 3.")
    game = tap(tables, tables.note(game.id, Throw(2, 1, 1)), "roll 1 1+0")
    assert not view(game)["log"][-1]["moves"][0]["override"]


def test_late_pairs_leave_a_toll_to_be_waived(tables):
    game = tap(tables, imported(tables, "set Ben houses 4 2"), "roll 4 2+2")
    game = tap(tables, tap(tables, tap(tables, game, "pair Ben"), waive=0), "pair Ana K@0")
    game = tap(tables, game, waive=1)
    assert record_lines(game)[1:] == ["roll 4 2+2", "skip", "toll", "skip", "pair Ben", "pair Ana K @0"]
    assert hands(game)[0] == [3, 4]
    assert view(tables.undo(game.id, game.revision))["waivable"] == ["Ben", "Ben"]


def test_a_dealt_pair_that_is_noticed_late_can_build_on_the_corner(tables):
    game = imported(tables, "roll 1 1+0/roll 2 1+1/draw")
    assert view(game)["late_pairs"] == [[0], [20, 22]]
    assert refusal_code(lambda: tap(tables, game, "pair Ben @40")) == "override"
    assert tap(tables, game, "pair Ben @20").state.position.players[1].houses == (House(20),)


def test_a_move_that_is_put_back_is_no_longer_shown_as_taken_back(tables):
    game = tap(tables, tap(tables, stacked_game(tables, draw_and_toll="always"), "roll 1 1+0"), "roll 2 1+1")
    for change, shown in ((tables.undo, 1), (tables.redo, 0), (tables.undo, 1)):
        game = change(game.id, game.revision)
        assert sum(len(turn["taken_back"]) for turn in view(game)["log"]) == shown
