"""The house rule `opening`, in the rules, records, the computer and the referee."""

import json

import pytest

from companion.cube.facelets import SOLVED
from companion.engine.cube import LEVELS, best_move
from companion.referee import Faulted, Repaired
from companion.rules.cube import HouseRules, Move, Position, legal_moves, play
from companion.table import players
from companion.table.cube import computer
from companion.table.exports import EXPORTS
from companion.table.imports import import_file
from tests.board.players import refusal_code
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game
from tests.support.hands import Hands, kinds, said
from tests.support.simulation import Eye

NO_CENTRE, SWAP = HouseRules(opening="no-centre"), {"opening": "swap"}


def act(tables, game, **action):
    return tables.act(game.id, game.revision, action)


def test_only_the_first_marker_is_kept_off_the_centres():
    assert len(legal_moves(Position(NO_CENTRE))) == 72
    assert Move.parse("G5") in legal_moves(play(Position(NO_CENTRE), Move.parse("G2")).after)
    assert {best_move(Position(NO_CENTRE), level).cell for level in LEVELS}.isdisjoint({5})


@pytest.mark.parametrize(
    ("rule", "body", "last"),
    [
        ("no-centre", "G5", {"event": "fault", "kind": "opening"}),
        ("swap", "1. G5 Swap 2. G2", {"event": "turn", "player": "O"}),
        ("swap", "G5 swap swap", {"kind": "swap"}),
        ("swap", "swap", {"kind": "swap"}),
        ("swap", "G5 G2 swap", {"kind": "swap"}),
        ("any", "G5 swap", {"kind": "swap"}),
    ],
)
def test_a_typed_record(cli, tmp_path, rule, body, last):
    (path := tmp_path / "game.txt").write_text(f"game: cube\nrules: opening={rule}\n{body}")
    assert json.loads(cli("check", path, "--json").stdout.splitlines()[-1]).items() >= last.items()


def test_after_a_swap_the_second_player_has_x_and_its_result(tables, elsewhere):
    game = act(tables, tapped_game(tables, SHORT_GAME[:1], rules=SWAP), type="swap")
    spoken = [row["spoken"] for row in game.kind.view(game, None)["log"]]
    assert spoken == ["Ben plays on blue, or swaps.", "Ben swaps, and takes over X. Ana plays on blue."]
    for move in SHORT_GAME[1:]:
        game = act(tables, game, type="move", move=move)
    assert (game.summary.players, players.players(tables.store)["ben"].results()) == (("Ana", "Ben"), {"won": 1})
    assert "X: Ana\nO: Ben\n" in EXPORTS["record"].write(game)
    for form in ("record", "json"):
        assert import_file(elsewhere, EXPORTS[form].write(game).encode(), "").game.summary == game.summary
    assert tables.rematch(game.id).summary.players == ("Ben", "Ana")


@pytest.mark.parametrize(("move", "marker"), [("G5", "X"), ("G2", "O")])
def test_the_computer_takes_over_a_centre_and_never_offers_one(tables, move, marker):
    game = tapped_game(tables, [move], rules=SWAP, computer={"level": "medium"})
    assert refusal_code(lambda: act(tables, game, type="swap")) == "not-your-turn"
    state = computer.take_turn(tables, game).state
    assert (state.computer.player, state.is_computers_turn) == (marker, False)
    assert best_move(Position(HouseRules(opening="swap")), "medium").cell != 5


@pytest.mark.parametrize("dots", [False, True])
def test_the_referee_calls_a_first_marker_on_a_centre_and_goes_on_once_it_is_off(dots):
    hands = Hands(SOLVED, NO_CENTRE, Eye(1, dots, noise=0.2))
    hands.show("WRGYOB")
    hands.mark("G5", "X")
    (fault,) = said(hands.show("G", 4))
    assert (type(fault), fault.kind) == (Faulted, "opening")
    hands.do(*fault.repair)
    hands.wait(3)
    assert kinds(hands.show("G", 2)) == [Repaired]
    hands.play("G2 G5")
    assert [event.turn.move.cell for event in said(hands.show("GWRG", 2))] == [2, 5]
