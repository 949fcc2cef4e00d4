"""A player leaves the board game, and the others play on."""

import json
from random import Random

import pytest

from companion.engine.board import choose
from companion.rules.board import DealtGame
from companion.table.board.state import history
from companion.table.exports import EXPORTS
from companion.table.imports import import_file
from tests.board.players import NAMES, after, new_game, refusal_code, stacked_game, tap, view

THREE = (("Ana", 0), ("Ben", 10), ("Cy", 20))


def test_their_hand_goes_to_the_pile_their_pairs_stay_laid_and_the_turn_passes_them_by():
    position = after("pair Ben K/concede Ben/roll 1 1+0", THREE)
    ben = position.players[1]
    assert (ben.pieces, ben.houses, ben.hand, position.pile, position.mover) == ((), (), 0, 38, 2)
    assert refusal_code(lambda: after("pair Ben K/concede Ben/pair Ana K/pair Cy K", THREE)) == "third-pair"


@pytest.mark.parametrize("line", ["pair Ben", "concede Ben", "set Ben turn", "set Ben pieces 1 2 3"])
def test_one_who_has_conceded_is_out(line):
    assert refusal_code(lambda: after(f"concede Ben/{line}", THREE)) == "conceded"


@pytest.mark.parametrize(
    ("who", "mover", "awaited"), [("Ana", 1, []), ("Ben", 0, ["toll", "draw"]), ("Cy", 0, ["ask", "draw"])]
)
def test_what_was_due_to_them_or_from_them_lapses(who, mover, awaited):
    position = after(f"set Ana pieces 6 0 0/set Ben pieces 7 7 7/set Cy houses 7/roll 1 1+0/concede {who}", THREE)
    assert (position.mover, [duty.kind for duty in position.duties]) == (mover, awaited)


def test_the_last_one_left_wins(cli, tmp_path):
    (path := tmp_path / "game.txt").write_text("game: board\nplayers: Ana@0, Ben Ito@20\npair Ana\nConcede ana")
    last = json.loads(cli("check", path, "--json").stdout.splitlines()[-1])
    assert (last["result"], last["pile"], last["pieces"]["Ana"], last["houses"]["Ana"]) == ("Ben Ito", 44, [], [])


def test_a_phone_concedes_only_for_itself_and_cannot_take_back_a_look_at_every_hand(tables):
    game = stacked_game(tables)
    assert refusal_code(lambda: tap(tables, game, "concede Ana", seat=1)) == "forbidden"
    game = tap(tables, game, "concede Ben", seat=1)
    assert (view(game)["spoken"], view(game, 1)["may_ask_undo"]) == ("Ben concedes. Ana wins!", True)
    assert tables.undo(game.id, game.revision).state.cards == game.opening.cards


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_computer_plays_on_with_every_card_accounted_for(tables, elsewhere, level):
    game, chance = tap(tables, tables.create("board", new_game("dealt", NAMES[:3])), "concede Ana"), Random(1)
    assert import_file(elsewhere, EXPORTS["record"].write(game).encode(), "").game.state.position == game.state.position
    assert EXPORTS["csv"].write(game).splitlines()[-1].count(",,,") == 1
    dealt = DealtGame(game.state.position, game.state.cards, plays=tuple(history(game)))
    while not (position := dealt.position).winner:
        assert position.chooser != 0 and position.pile == len(dealt.cards.pile)
        dealt = dealt.after(choose(dealt.seen_by(position.chooser), level, die=chance.randint(1, 6)), chance)
