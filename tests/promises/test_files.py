"""Whatever a release has stored or exported opens whole in every later one."""

import json
from dataclasses import replace

import pytest

from calibration import profiles
from companion.table.exports import describe, whole_game
from companion.table.imports import import_path
from tests.promises.client import FIXTURES, outline
from tests.promises.test_programs import changes

EXPORTS = sorted((FIXTURES / "exports").glob("*.json"))
each_game = pytest.mark.parametrize("export", EXPORTS, ids=lambda path: path.stem)


def original(tables, export):
    return tables.game(int(export.name[0]))


def told(game):
    return [(replace(each.entry, data={}, has_picture=False), each.what) for each in game.transitions]


def as_json(value):
    return json.loads(json.dumps(value))


@each_game
def test_a_stored_game_replays_as_it_did_and_the_file_is_unchanged(tables, data_folder, export):
    then = json.loads(export.read_bytes())
    assert changes(outline(then), outline(as_json(whole_game(original(tables, export))))) == []
    assert (data_folder / "games.sqlite3").read_bytes() == (FIXTURES / "games.sqlite3").read_bytes()


@each_game
@pytest.mark.parametrize("suffix", [".txt", ".json"])
def test_a_record_and_a_json_export_import_to_the_stored_position(tables, elsewhere, export, suffix):
    game, stored = import_path(elsewhere, export.with_suffix(suffix)).game, original(tables, export)
    assert (game.summary, game.state.position) == (stored.summary, stored.state.position)
    assert game.opening.position.rules == stored.opening.position.rules
    assert import_path(tables, export.with_suffix(suffix)).game.id == stored.id


@pytest.mark.parametrize("export", EXPORTS[:2], ids=lambda path: path.stem)
def test_a_cube_games_json_export_imports_with_its_date_faults_and_take_backs(tables, elsewhere, export):
    (game, warnings, _), stored = import_path(elsewhere, export), original(tables, export)
    assert describe(game) == describe(stored) | {"id": game.id}
    assert told(game) == told(stored)
    assert ["pictures" in warning for warning in warnings] == [True] * bool(tables.store.pictures(stored.id))


def test_a_dealt_game_goes_on_with_the_same_cards(tables):
    game = tables.game(4)
    assert game.state.cards.hands == (("2D", "4C", "7H", "QD"), ("3H", "9C", "QC"))
    assert tables.act(4, game.revision, {"lines": ["roll 1 1+0"]}).summary.turns == game.summary.turns + 1


def test_the_rematch_of_a_dealt_game_takes_draws_and_tolls_as_it_did(tables):
    assert tables.rematch(4).state.settings.optional is tables.game(4).state.settings.optional is False


def test_a_profile_loads(data_folder):
    calibration = profiles.load(data_folder / profiles.FOLDER, "kitchen")
    assert calibration.palette.colours[1][::-1].tolist() == pytest.approx([0.67, 0.1, 0.14])
    assert len(calibration.markers.expected) == 2
