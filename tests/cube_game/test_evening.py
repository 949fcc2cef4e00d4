"""Conceding, the next players, hints, and a game's title, place and note."""

import json
from datetime import datetime

import numpy as np
import pytest

from calibration.likeness import Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import TYPICAL, Palette
from companion.cube.facelets import SOLVED
from companion.live.session import Session
from companion.referee.appearance.memory import remembered
from companion.table import players
from companion.table.cube import REFEREE, computer
from companion.table.cube.entries import Opening
from companion.table.details import details_of
from companion.table.entries import Details
from companion.table.exports import EXPORTS
from companion.table.imports import import_file
from tests.board.players import new_game, refusal_code
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game
from tests.engine.quick import quick_search  # noqa: F401


def concede(tables, game, player):
    return tables.act(game.id, game.revision, {"type": "concede", "player": player})


@pytest.mark.parametrize("moves", [0, 3])
def test_a_concession_is_a_result_that_is_recorded_and_can_be_undone(tables, elsewhere, moves):
    before = tapped_game(tables, SHORT_GAME[:moves])
    game = concede(tables, before, "X")
    assert game.kind.view(game, None)["log"][-1]["spoken"] == "Ana concedes, and Ben wins."
    assert players.players(tables.store)["ben"].results() == {"won": 1}
    record = EXPORTS["record"].write(game)
    assert record.endswith("concede X\n# Result: Ben won\n")
    assert import_file(elsewhere, record.encode(), "").game.state.position == game.state.position
    assert refusal_code(lambda: concede(tables, game, "O")) == "ended"
    assert tables.undo(game.id, game.revision).state == before.state


@pytest.mark.parametrize(
    ("body", "last"),
    [
        ("1. G5 2. Concede, o.", {"event": "concede", "result": "X", "must_play": None}),
        ("G5 concede X G2", {"event": "fault", "kind": "ended"}),
        ("G5 concede Ben", {"event": "fault", "kind": "unreadable"}),
    ],
)
def test_a_typed_concession(cli, tmp_path, body, last):
    (path := tmp_path / "game.txt").write_text(f"game: cube\n{body}")
    assert json.loads(cli("check", path, "--json").stdout.splitlines()[-1]).items() >= last.items()


def test_nobody_concedes_for_the_computer(tables):
    assert refusal_code(lambda: concede(tables, tapped_game(tables, [], computer={}), "O")) == "forbidden"


def test_the_next_players_get_the_rules_the_cube_and_both_stickers_without_an_owner(tables, client, referee):
    kinds = {player: Likeness(9, colour=np.array(colour)) for player, colour in (("X", [0, 0, 1]), ("O", [1, 0, 0]))}
    learned = remembered(Calibration(Palette(TYPICAL / 2), Markers(kinds)))
    game = tables.create("cube", {"players": ["Ana", "Ben"], "mode": "camera", "rules": {"faces": 2}, "hints": True})
    concede(tables, tables.act(game.id, 0, Opening(SOLVED, learned=learned), REFEREE), "O")
    assert client.post("/api/games/1/rematch", json={"players": ["Cy", "cy"]}).json["code"] == "name"
    state = tables.game(client.post("/api/games/1/rematch", json={"players": ["Cy", "Ana"]}).json["id"]).state
    assert (state.names, state.position.rules.faces, state.allows_hints) == ({"X": "Cy", "O": "Ana"}, 2, True)
    Session(tables, 2, None, referee)
    markers = referee.calibration.markers
    assert referee.calibration.palette.colours == pytest.approx(TYPICAL / 2, abs=1e-3)
    assert (np.array(markers.expected).tolist(), markers.kinds["X"].looks) == ([[0, 0, 1], [1, 0, 0]], 0)
    assert client.get("/api/players").json == {"names": ["Cy", "Ana", "Ben"]}


@pytest.mark.usefixtures("quick_search")
def test_between_people_there_is_no_advice_before_the_end_unless_it_was_turned_on(tables, client):
    def statuses(game):
        return {client.get(f"/api/cube/{game.id}/{route}").status_code for route in ("advice", "analysis")}

    game = tapped_game(tables, SHORT_GAME[:2])
    assert client.post("/api/cube/1/hint", json={"revision": 2}).json["code"] == "no-hint"
    assert (statuses(game), game.state.may_be_hinted) == ({422}, False)
    assert statuses(concede(tables, game, "X")) == statuses(tapped_game(tables, ["G5"], hints=True)) == {200}


def test_a_turn_that_is_tried_again_counts_for_nobody(tables):
    game = tapped_game(tables, SHORT_GAME)
    practice = computer.branch(tables, game, 12, "easy")
    assert tables.act(practice.id, 12, {"type": "move", "move": SHORT_GAME[12]}).summary.result == "Ana won"
    assert {name: each.results() for name, each in players.players(tables.store).items()} == {
        "ana": {"won": 1},
        "ben": {"lost": 1},
    }


@pytest.mark.parametrize(("now", "day"), [("2026-05-31 19:30", 31), ("2026-06-01 01:15", 31), ("2026-06-01 09:00", 1)])
def test_tonight_runs_on_past_midnight(now, day):
    assert players.start_of_tonight(datetime.fromisoformat(now)).day == day


@pytest.mark.parametrize("form", ["record", "json"])
@pytest.mark.parametrize(("kind", "setup"), [("cube", {}), ("board", new_game("dealt"))])
def test_a_title_a_place_and_a_note_go_with_the_game(tables, elsewhere, client, kind, setup, form):
    tables.create(kind, setup)
    typed = {"title": " Final #2: <b>Küche</b>, ", "place": "Ana's\nflat", "note": "X: won # again\r\n\r\ngame: board"}
    client.post("/api/games/1/details", json=typed)
    said = Details("Final #2: <b>Küche</b>,", "Ana's flat", "X: won # again\ngame: board")
    assert client.get("/api/games").json["games"][0]["title"] == said.title
    assert "Final #2: &lt;b&gt;" in client.get(f"/{kind}/1/review").text
    imported = import_file(elsewhere, client.get(f"/api/games/1/export/{form}").data, "")
    assert details_of(imported.game) == said
    assert not import_file(tables, EXPORTS[form].write(tables.game(1)).encode(), "").is_new
