"""The board game's own routes: the shared die, the computer's seat, and the way to a rematch."""

from random import Random

import pytest

from companion.table import Viewer
from companion.table.board import BoardKind, computer
from companion.table.registry import KINDS
from tests.board.players import NAMES, imported, joined, new_game, random_request, refusal_code, tap, view
from tests.board.test_secrets import with_other_secrets


def post(device, tables, route):
    return device.post(f"/api/board/1/{route}", json={"revision": tables.game(1).revision}).json


def against(level, cards="dealt", **request):
    """Ben is the computer."""
    game = new_game(cards) | request
    game["players"][1]["computer"] = level
    return game


def test_a_thrown_die_is_shared_and_lasts_until_its_turn_is_played(client, tables):
    imported(tables)
    die = post(client, tables, "die")["view"]["die"]
    game = tap(tables, tables.game(1), "pair Ben")
    assert (view(game)["die"], post(client, tables, "die")["code"]) == (die, "stale")
    game = tap(tables, game, f"roll {die} {die}+0")
    assert view(game)["die"] is None
    assert view(tables.undo(game.id, game.revision))["die"] == die


def test_a_seat_throws_the_die_only_in_its_own_turn(app, client, tables):
    tables.create("board", new_game("dealt"))
    assert post(joined(app, client, 1, 1), tables, "die")["code"] == "not-your-turn"
    thrown = post(joined(app, client, 1, 0), tables, "die")["view"]["die"]
    assert view(tables.game(1), 1)["caption"] == f"Ana rolls {thrown}."


@pytest.mark.parametrize("request_", [against("hard", "real"), against("fiendish"), against("")])
def test_the_computer_needs_a_level_and_a_dealt_game(tables, request_):
    assert refusal_code(lambda: tables.create("board", request_)) == "players"


def test_nobody_joins_plays_for_or_quietly_undoes_the_computer(app, client, tables):
    game = tables.create("board", against("easy", first=1))
    assert [each["seat"] for each in client.get("/api/games/1/invitations").json["invitations"]] == [1, None]
    assert refusal_code(lambda: tap(tables, game, "roll 1 1+0")) == "not-your-turn"
    phone = joined(app, client, 1, 1)
    shown = post(phone, tables, "computer")
    assert (shown["turns"], tuple(shown["view"]["hand"])) == (1, tables.game(1).state.cards.hands[1])
    assert (shown["can_undo"], shown["view"]["may_ask_undo"]) == (False, True)
    assert "main piece to" in shown["view"]["spoken"]
    assert phone.post("/api/board/1/computer", json={"revision": 0}).json["code"] == "stale"


def test_the_computer_plays_a_whole_game_on_what_its_seat_sees(client, tables, monkeypatch):
    chance = Random(2)
    monkeypatch.setitem(KINDS, "board", BoardKind(chance))
    game = tables.create("board", against("hard", draw_and_toll="may", rules={"ask": "held", "pairs": "4"}))
    assert post(client, tables, "computer")["code"] == "not-your-turn"
    while not (game := tables.game(1)).state.position.winner:
        if game.state.computer:
            twin = with_other_secrets(game, 1, chance)
            assert computer.next_request(game, Random(0)) == computer.next_request(twin, Random(0))
            assert "code" not in post(client, tables, "computer")
        else:
            tables.act(1, game.revision, random_request(game.state, chance), Viewer(0))
    assert "hard" in tables.rematch(1).state.settings.computers


def test_a_rematch_takes_each_phone_to_its_own_players_new_seat(app, client, guest, tables, monkeypatch):
    monkeypatch.setitem(KINDS, "board", BoardKind(chance := Random(0)))
    tables.create("board", new_game("dealt", NAMES))
    chance.seed(5)  # so that another player starts
    phones = {name: joined(app, client, 1, seat) for seat, name in enumerate(NAMES)}
    shared = joined(app, client, 1, None)
    assert shared.get("/board/1/rematch").status_code == 404
    assert client.post("/api/games/1/rematch").json["players"] != list(NAMES)
    for name, phone in [*phones.items(), (None, shared)]:
        assert phone.get("/api/games/1").json["live"] == {"rematch": 2}
        assert phone.get("/board/1/rematch", follow_redirects=True).request.path == "/board/2"
        shown = phone.get("/api/games/2").json
        assert shown["seat"] == (name and shown["players"].index(name))
    assert guest.get("/board/1/rematch").status_code == 403
    tables.delete(2)
    assert shared.get("/api/games/1").json["live"] is None
