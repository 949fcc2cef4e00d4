"""Nothing lost: whatever goes wrong gets one clear sentence, and the file keeps what it had."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.errors import Refusal
from companion.store import Entry, Store, StoreError, Summary
from companion.table import Tables
from tests.board.players import imported

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "store-format-1" / "games.sqlite3"
COLUMNS = ("kind", "setup", "started", "revision", "players", "turns")
SUMMARY = Summary(("Ana", "Ben"), 0, None)


@pytest.fixture
def stored(data_folder):
    """A copy of the format 1 store, in the data folder."""
    data_folder.mkdir(exist_ok=True)
    return Path(shutil.copy(FORMAT_1, data_folder))


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute(statement)


def test_a_store_of_format_1_still_opens(stored):
    with Store() as store:
        tables = Tables(store)
        assert [game.summary for game in store.games()] == [
            Summary(("Ana", "Ben"), 2, None),
            Summary(("Zoë", "Ben Ito"), 3, None),
        ]
        tracked, dealt = tables.game(1), tables.game(2)
        assert [entry.type for entry in tracked.entries[-4:]] == ["action", "undo", "redo", "note"]
        assert tracked.kind.write_record(tracked).endswith("ask Ben Ito hit K\npair Zoë K\nskip\n")
        assert store.picture(1, tracked.revision).startswith(b"\xff\xd8")
        assert dealt.state.cards.hands == (("5S", "6D", "10C", "JH"), ("3D", "4C", "8H", "QD"))
        assert tables.act(1, tracked.revision, {"lines": ["draw"]}).state.position.waiting == "roll"


def test_an_entry_must_follow_the_stored_revision(tables):
    game_id = tables.store.create("any", {}, SUMMARY, [Entry("note", {}, 1)])
    with pytest.raises(Refusal, match="moved on"):
        tables.store.append(game_id, Entry("note", {}, 1), SUMMARY)
    assert tables.store.stamp(game_id)[1] == 1


def test_entries_cannot_be_rewritten(stored):
    with pytest.raises(sqlite3.IntegrityError, match="never change"):
        run_sql(stored, "UPDATE entries SET data = '{}'")


def test_the_list_comes_in_pages_and_ids_are_never_reused(tables):
    store = tables.store
    for _ in range(5):
        store.create("any", {}, SUMMARY)
    store.delete(5)
    assert store.create("any", {}, SUMMARY) == 6
    assert [[game.id for game in store.games(2, before)] for before in (None, 4, 2)] == [[6, 4], [3, 2], [1]]


def test_a_deleted_game_leaves_nothing_in_the_file(stored):
    with Store() as store:
        store.delete(1)
    assert b"Ben Ito" not in stored.read_bytes()


def test_a_full_disk_refuses_the_turn_and_play_goes_on_once_there_is_room(tables, client):
    game = imported(tables)
    limit_pages = tables.store._database._connection.execute
    limit_pages("PRAGMA max_page_count = 1")  # SQLite takes this as the file's present size
    for revision in range(200):
        reply = client.post(
            f"/api/games/{game.id}/actions", json={"revision": revision, "action": {"lines": ["set Ben turn"]}}
        )
        if reply.status_code != 200:
            break
    assert (reply.status_code, reply.json["code"]) == (503, "disk-full")
    assert "free some space" in reply.json["error"]
    assert tables.game(game.id).revision == len(tables.store.load(game.id).entries) == revision
    limit_pages("PRAGMA max_page_count = 100000")
    assert tables.act(game.id, revision, {"lines": ["roll 1 1+0"]}).summary.turns == 1


def test_a_read_only_store_can_be_read_and_says_why_it_cannot_be_written(stored, cli, tmp_path):
    # File permissions do not stop root. A write version above 2 in the header makes the file read-only for everyone.
    before = bytearray(stored.read_bytes())
    before[18] = 3
    stored.write_bytes(before)
    assert cli("export", 1, "-o", tmp_path / "game.txt").exit_code == 0
    (tmp_path / "game.txt").write_text("game: cube")
    assert f"{stored} cannot be written" in cli("import", tmp_path / "game.txt").stderr
    assert stored.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"Not a database. " * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
        (lambda path: path.write_bytes(b"S"), "is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "from a newer release"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "belongs to another program"),
    ],
    ids=["overwritten", "cut off", "one byte", "emptied", "newer", "foreign"],
)
@pytest.mark.parametrize("command", [("games",), ("serve", "--no-browser", "--port", 0)], ids=["games", "serve"])
def test_a_store_that_cannot_be_used_is_named_and_left_alone(stored, cli, spoil, message, command):
    spoil(stored)
    before = stored.read_bytes()
    result = cli(*command)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {stored} ")
    assert message in result.stderr
    assert stored.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM entries WHERE game = 1 AND revision = 2", "UPDATE games SET setup = '{}' WHERE id = 1"],
)
def test_one_damaged_game_does_not_hide_the_others(stored, damage):
    run_sql(stored, damage)
    with Store() as store:
        with pytest.raises(StoreError, match="is damaged"):
            Tables(store).game(1)
        assert Tables(store).game(2).summary.turns == 2


@pytest.mark.parametrize(
    "damage",
    [
        *(f"UPDATE games SET {column} = 'x' WHERE id = 1" for column in COLUMNS),
        *(f"UPDATE games SET {column} = CAST(x'22ff22' AS TEXT) WHERE id = 1" for column in (*COLUMNS, "result")),
        "UPDATE games SET players = '[]' WHERE id = 1",
        "UPDATE games SET players = x'00' WHERE id = 1",
        "UPDATE games SET setup = '{}' WHERE id = 1",
        "DELETE FROM entries WHERE game = 1 AND revision = 2",
        "INSERT OR REPLACE INTO entries VALUES (1, 2, 'action', '{', '', NULL, NULL)",
    ],
)
def test_a_damaged_game_is_listed_as_damaged_and_can_be_deleted(stored, cli, client, damage):
    run_sql(stored, damage)
    assert ["damaged" in line for line in cli("games").stdout.splitlines()] == [False, True]
    assert [(game["id"], game["damaged"]) for game in client.get("/api/games").json["games"]] == [(2, False), (1, True)]
    assert client.delete("/api/games/1").json == {"deleted": 1}
    assert [json.loads(line)["id"] for line in cli("games", "--json").stdout.splitlines()] == [2]


def test_decoding_one_game_holds_up_no_other(stored, monkeypatch):
    with Store() as store, ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr("companion.store.log._log", lambda *_: pool.submit(store.stamp, 2).result(30))
        assert store.load(1) == store.stamp(2)


def test_programs_that_start_together_share_one_new_store(data_folder):
    def add_a_game(_):
        with Store(data_folder) as store:
            return store.create("any", {}, SUMMARY)

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(add_a_game, range(6))) == [1, 2, 3, 4, 5, 6]
    assert [file.name for file in data_folder.iterdir()] == ["games.sqlite3"]


def test_flipped_bytes_never_cause_a_traceback(stored, cli):
    intact, chance, refused = stored.read_bytes(), Random(1), 0
    in_use = [offset for offset, byte in enumerate(intact) if byte]
    for _ in range(100):
        damaged = bytearray(intact)
        for offset in chance.sample(in_use, 2):
            damaged[offset] = chance.randrange(256)
        stored.write_bytes(damaged)
        refused += max(cli(*command).exit_code for command in (["games"], ["export", 1], ["export", 2, "--json"]))
        assert stored.read_bytes() == damaged
    assert refused > 20


def test_a_data_folder_that_cannot_be_made(cli, data_folder):
    data_folder.write_text("a file is in the way")
    assert cli("games").stderr.startswith(f"Error: The data folder {data_folder} cannot be made")
