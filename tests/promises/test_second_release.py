"""Every format as commit 22886cb wrote it, with each kind of log entry, opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from calibration import profiles
from companion.live.choice import usual_camera
from companion.referee.appearance.memory import recalled
from companion.table.entries import Remark
from companion.table.exports import EXPORTS, whole_game
from companion.table.imports import import_path
from tests.cube_game.stand_ins import DEMO_MOVES
from tests.live.test_reports import replayed
from tests.promises.client import FIXTURES
from tests.promises.test_programs import changes
from vision.cameras import Camera

RELEASE = FIXTURES.with_name("second-release")
each_game = pytest.mark.parametrize("export", sorted(RELEASE.glob("exports/*.json")), ids=lambda path: path.stem)


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    return shutil.copytree(RELEASE, tmp_path / "data")


def store_format(folder):
    with closing(sqlite3.connect(folder / "games.sqlite3")) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0]


def unworded(value):
    """Without its sentences, and with each list as an object, to whose items keys may then be added."""
    if isinstance(value, list):
        return {"length": len(value)} | dict(enumerate(map(unworded, value)))
    if isinstance(value, dict):
        return {key: unworded(item) for key, item in value.items() if key not in ("text", "spoken")}
    return value


@each_game
def test_a_stored_game_is_told_and_exported_as_it_was(tables, export):
    then, game = json.loads(export.read_bytes()), tables.game(int(export.name[0]))
    assert changes(unworded(then["review"]), unworded(json.loads(json.dumps(whole_game(game)))["review"])) == []
    if "log" in then:
        now = json.loads(EXPORTS["json"].write(game, tables.store))
        assert changes(then["log"] | {"format": 2}, now["log"]) == []


@each_game
@pytest.mark.parametrize("suffix", [".txt", ".json"])
def test_an_export_imports_to_the_stored_position_and_is_known_at_home(tables, elsewhere, export, suffix):
    game, stored = import_path(elsewhere, export.with_suffix(suffix)).game, tables.game(int(export.name[0]))
    assert (game.summary, game.state.position) == (stored.summary, stored.state.position)
    if stored.summary.turns:
        assert import_path(tables, export.with_suffix(suffix)).game.id == stored.id


def test_the_store_is_raised_to_format_2_by_its_first_change_and_not_before(tables, data_folder, cli, tmp_path):
    before = [tables.store.load(game.id) for game in tables.store.games()]
    cli("backup", tmp_path)
    cli("restore", RELEASE / "backup.zip")
    assert (data_folder / "games.sqlite3").read_bytes() == (RELEASE / "games.sqlite3").read_bytes()
    tables.note(tables.create("cube", {}).id, Remark("A change."))
    assert (store_format(RELEASE), store_format(data_folder)) == (1, 2)
    assert [tables.store.load(log.id) for log in before] == before


def test_its_backup_restores_every_game_picture_and_profile(tables, elsewhere, cli, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(elsewhere.store.folder))
    assert cli("restore", RELEASE / "backup.zip").stdout.startswith("Restored 7 games and 3 profiles.")
    for game in tables.store.games():
        here, there = ((each.store.load(game.id), each.store.pictures(game.id)) for each in (tables, elsewhere))
        assert here == there


def test_its_profile_learned_looks_camera_and_report_open(tables, data_folder, monkeypatch):
    monkeypatch.setattr("companion.live.choice.list_cameras", lambda: [Camera("4", "Desk camera")])
    assert usual_camera(data_folder) == Camera("4", "Desk camera")
    assert profiles.load(data_folder / profiles.FOLDER, "kitchen").scheme == {"O": "purple"}
    kinds = recalled(tables.game(1).transitions[2].what.learned, {}).markers.kinds.values()
    assert [kind.styles.tolist() for kind in kinds] == [[1, 0, 0], [0, 1, 0]]
    assert [step.what.move for step in replayed(RELEASE / "report.zip", tables).steps[1:]] == DEMO_MOVES[:2]
