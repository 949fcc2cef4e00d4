"""Backup and restore: everything comes back, nothing is doubled, and nothing that is here is lost."""

import json
import re
import shutil
import sqlite3
import threading
import tracemalloc
import unicodedata
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from calibration import profiles
from companion.store import Store
from companion.table import Tables
from companion.table.entries import Remark
from tests.board.players import imported

FIXTURES = Path(__file__).parents[2] / "fixtures"
PROFILE = (FIXTURES / "profile-format-1.json").read_bytes()
CORRECTION = {"lines": ["set Ana turn"]}


@pytest.fixture
def data_folder(data_folder):
    return shutil.copytree(FIXTURES / "first-release", data_folder)


@pytest.fixture
def backup(cli, tmp_path):
    result = cli("backup", tmp_path / "backup.zip", "--json")
    assert json.loads(result.stdout) == {"file": str(tmp_path / "backup.zip"), "games": 5, "profiles": 1}
    return tmp_path / "backup.zip"


@pytest.fixture
def elsewhere(tmp_path, monkeypatch, backup):
    """After the backup is made, commands work on another computer's empty folder."""
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "elsewhere"))
    return tmp_path / "elsewhere"


def everything(folder):
    with Store(folder) as store:
        games = [(game, store.load(game.id), store.pictures(game.id)) for game in store.games()]
    return games, {file.name: file.read_bytes() for file in folder.glob("profiles/*")}


def restored(cli, path):
    return json.loads(cli("restore", path, "--json").stdout)


def test_a_new_computer_gets_everything_and_a_second_restore_adds_nothing(cli, backup, data_folder, elsewhere):
    assert cli("restore", backup).stdout.startswith("Restored 5 games and 1 profile.")
    assert everything(elsewhere) == everything(data_folder)
    assert restored(cli, backup) == {
        "games": {"added": {}, "continued": [], "present": [1, 2, 3, 4, 5], "damaged": []},
        "profiles": [],
        "damaged_profiles": [],
    }
    assert everything(elsewhere) == everything(data_folder)


def test_a_backup_of_format_1_still_restores(cli, data_folder, elsewhere):
    cli("restore", FIXTURES / "backup-format-1.zip")
    assert everything(elsewhere) == everything(data_folder)


def test_an_unpacked_or_repacked_backup_and_a_bare_store_restore_too(cli, backup, data_folder, elsewhere, tmp_path):
    shutil.unpack_archive(backup, tmp_path / "unpacked")
    repacked = shutil.make_archive(tmp_path / "repacked", "zip", tmp_path, "unpacked")
    games, saved = everything(data_folder)
    for path, wanted in ((tmp_path / "unpacked", saved), (repacked, saved), (data_folder / "games.sqlite3", {})):
        cli("restore", path)
        assert everything(elsewhere) == (games, wanted)
        shutil.rmtree(elsewhere)


def zipped_as(encode, folder, path):
    """By a program that writes each name as `encode` gives it, and does not say in what alphabet."""

    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return encode(self.filename), 0

    with zipfile.ZipFile(path, "w") as archive:
        for file in folder.rglob("*.*"):
            archive.writestr(Unmarked(file.relative_to(folder.parent).as_posix()), file.read_bytes())
    return path


ZIP_PROGRAMS = {
    "zip": str.encode,
    "macOS": lambda name: unicodedata.normalize("NFD", name).encode(),
    "PowerShell": lambda name: name.replace("/", "\\").encode(),
    "Explorer": lambda name: name.encode("cp866", "replace"),
}


@pytest.mark.parametrize("program", ZIP_PROGRAMS)
@pytest.mark.parametrize("version", [1, 2])
def test_profiles_keep_their_names_when_a_backup_is_zipped_again(cli, elsewhere, tmp_path, program, version):
    original = FIXTURES / "second-release" / "backup.zip"
    if version == 2:
        cli("restore", original)
        cli("backup", original := tmp_path / "new.zip")
        shutil.rmtree(elsewhere)
    shutil.unpack_archive(original, tmp_path / "Übung")
    (tmp_path / "Übung" / "profiles" / "._kitchen.json").write_bytes(b"attributes")
    result = cli("restore", zipped_as(ZIP_PROGRAMS[program], tmp_path / "Übung", tmp_path / "again.zip"))
    names = profiles.names(elsewhere / profiles.FOLDER)
    if (program, version) == ("Explorer", 1):  # nothing says what its bytes mean
        assert (result.exit_code, names, "restore the unpacked folder" in result.stdout) == (1, ["kitchen"], True)
    else:
        assert (result.exit_code, names) == (0, ["Küche", "kitchen", "кухня"])


def test_the_folder_above_a_backup_restores_unless_it_holds_several(cli, backup, data_folder, elsewhere, tmp_path):
    shutil.unpack_archive(backup, tmp_path / "downloads" / "may")
    cli("restore", tmp_path / "downloads")
    assert everything(elsewhere) == everything(data_folder)
    shutil.unpack_archive(backup, tmp_path / "downloads" / "june")
    assert "several backups, such as june/ and may/" in cli("restore", tmp_path / "downloads").stderr


def test_a_data_folder_that_was_copied_in_the_middle_of_a_write_restores(cli, data_folder, elsewhere, tmp_path):
    before = everything(data_folder)
    with closing(sqlite3.connect(data_folder / "games.sqlite3", isolation_level=None)) as sql:
        sql.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM entries; UPDATE games SET setup = zeroblob(99999)")
        copy = shutil.copytree(data_folder, tmp_path / "copy")
    files = {file: file.read_bytes() for file in copy.glob("games*")}
    assert len(files) == 2
    for path in (copy, copy / "games.sqlite3", shutil.make_archive(tmp_path / "copy", "zip", copy)):
        assert (cli("restore", path).exit_code, everything(elsewhere)[0]) == (0, before[0])
        shutil.rmtree(elsewhere)
    assert {file: file.read_bytes() for file in files} == files


def test_junk_among_the_profiles_is_named_left_out_and_never_held(cli, backup, elsewhere):
    junk = {f"profiles/junk {number}.json": bytes(1_000_000 if number else 9) for number in range(20)}
    rezipped(backup, {"backup.json": '{"format": 1}'} | junk)
    tracemalloc.start()
    result = cli("restore", backup)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result.exit_code, peak < 2_000_000, profiles.names(elsewhere / profiles.FOLDER)) == (1, True, ["1"])
    assert re.fullmatch(
        r'Damaged in the backup, and left out: profiles "junk 0", .* and 12 more.', result.stdout.splitlines()[-1]
    )


def test_games_that_are_here_keep_their_numbers(cli, backup, elsewhere):
    with Store(elsewhere) as store:
        own = imported(Tables(store), "roll 4 1+3")
        assert restored(cli, backup)["games"]["added"] == {"1": 6, "2": 2, "3": 3, "4": 4, "5": 5}
        assert store.load(1).entries == own.entries
    assert restored(cli, backup)["games"]["present"] == [6, 2, 3, 4, 5]


def test_play_on_two_computers_is_joined_or_kept_twice(cli, backup, data_folder, elsewhere, monkeypatch):
    cli("restore", backup)
    with Store(data_folder) as here, Store(elsewhere) as there:
        for store, game_id, note in ((there, 1, "later"), (here, 2, "later"), (here, 3, "here"), (there, 3, "there")):
            Tables(store).note(game_id, Remark(note), b"\xff\xd8")
        cli("backup", backup)
        monkeypatch.setenv("COMPANION_DATA", str(data_folder))
        assert restored(cli, backup)["games"] == {
            "added": {"3": 6},
            "continued": [1],
            "present": [2, 4, 5],
            "damaged": [],
        }
        assert (here.load(1), here.pictures(1)) == (there.load(1), there.pictures(1))
        assert [here.load(game).entries[-1].data["text"] for game in (2, 3, 6)] == ["later", "here", "there"]
        assert restored(cli, backup)["games"]["added"] == {}


def test_a_changed_profile_is_kept_beside_the_restored_one(cli, backup, data_folder):
    (kitchen := data_folder / profiles.FOLDER / "kitchen.json").write_text("calibrated again")
    assert [restored(cli, backup)["profiles"] for _ in range(2)] == [["kitchen restored 1"], []]
    assert kitchen.read_text() == "calibrated again"
    assert profiles.load(kitchen.parent, "kitchen restored 1").palette


def test_a_backup_made_during_play_holds_a_whole_moment(cli, tables, tmp_path):
    game_id, stop = imported(tables).id, threading.Event()

    def play():
        while not stop.wait(0.002):
            tables.act(game_id, tables.game(game_id).revision, CORRECTION)

    (player := threading.Thread(target=play)).start()
    try:
        for attempt in range(5):
            cli("backup", tmp_path / f"{attempt}.zip")
    finally:
        stop.set()
        player.join()
    for attempt in range(5):
        assert restored(cli, tmp_path / f"{attempt}.zip")["games"]["present"] == [1, 2, 3, 4, 5, game_id]


@pytest.mark.parametrize("length", [0, 1, 5000])
def test_a_store_that_is_cut_off_is_set_aside_for_the_restored_one(cli, backup, data_folder, length):
    before, store = everything(data_folder), data_folder / "games.sqlite3"
    store.write_bytes(stump := store.read_bytes()[:length])
    assert "is damaged" in cli("backup", backup).stderr
    assert "is kept as" in cli("restore", backup).stderr
    assert everything(data_folder) == before
    assert [file.read_bytes() for file in data_folder.glob("damaged-*")] == [stump]


def test_a_damaged_game_is_restored_beside_itself_and_is_left_out_of_a_restore(cli, backup, data_folder, tmp_path):
    with closing(sqlite3.connect(data_folder / "games.sqlite3", isolation_level=None)) as sql:
        sql.execute("DELETE FROM entries WHERE game = 2 AND revision = 3")
    assert restored(cli, backup)["games"]["added"] == {"2": 6}
    cli("backup", backup)
    result = cli("restore", backup)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "Damaged in the backup, and left out: game 2.")


def rezipped(backup, members):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | members
    with zipfile.ZipFile(backup, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-300]), "is not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:900] + bytes(9) + path.read_bytes()[909:]), "is damaged"),
        (lambda path: path.write_text("game: cube"), "a single game's file is imported"),
        (lambda path: path.unlink(), "No such file"),
        (lambda path: rezipped(path, {"games.sqlite3": None}), "is not a backup"),
        (lambda path: rezipped(path, {"games.sqlite3": ""}), "is not a backup"),
        (lambda path: rezipped(path, {"backup.json": '{"format": 3}'}), "from a newer release"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(cli, backup, elsewhere, spoil, message):
    spoil(backup)
    result = cli("restore", backup)
    assert (result.exit_code, str(backup) in result.stderr, message in result.stderr) == (1, True, True)
    assert not elsewhere.exists()


def test_only_games_and_profiles_come_out_of_a_backup(cli, backup, elsewhere):
    strays = ["profiles/../stray.json", "profiles/..\\stray.json", "camera.json", "host.key"]
    manifest = json.dumps({"format": 2, "profiles": ["kitchen", "../stray"]})
    rezipped(backup, dict.fromkeys([*strays, "profiles/2.json"], PROFILE) | {"backup.json": manifest})
    cli("restore", backup)
    assert sorted(file.name for file in elsewhere.rglob("*")) == ["games.sqlite3", "kitchen.json", "profiles"]


def test_a_backup_is_named_by_its_date_and_overwrites_no_other_file(cli, data_folder, tmp_path):
    cli("backup", tmp_path)
    assert len(list(tmp_path.glob("companion-backup-2*.zip"))) == 1
    assert "is no backup" in cli("backup", data_folder / "games.sqlite3").stderr
    assert len(everything(data_folder)[0]) == 5
