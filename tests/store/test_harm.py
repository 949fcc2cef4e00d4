"""No command writes over a file of the user's, leaves a copy of the games behind, or leaves them open to others."""

import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.store import Store
from companion.store.scratch import scratch_folder
from tests.board.players import imported

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
WRITERS = [["backup"], ["markers"], *(["export", 1, "--format", form, "-o"] for form in ("record", "json", "csv"))]


@pytest.mark.parametrize("command", WRITERS, ids=str)
def test_a_command_replaces_its_own_kind_of_file_and_no_other(cli, tables, tmp_path, command):
    imported(tables)
    (own := tmp_path / "own").touch()
    assert [cli(*command, own).exit_code for _ in range(2)] == [0, 0]
    with zipfile.ZipFile(photos := tmp_path / "photos.zip", "w") as archive:
        archive.writestr("holiday.jpg", b"\xff\xd8")
    (thesis := tmp_path / "thesis.pdf").write_bytes(b"%PDF-1.4")
    (settings := tmp_path / "settings.json").write_text('{"format": 1}')
    for file in (photos, thesis, settings, tables.store.folder / "games.sqlite3"):
        before, result = file.read_bytes(), cli(*command, file)
        assert (result.exit_code, "was left as it is" in result.stderr, file.read_bytes()) == (1, True, before)


def test_a_backup_to_which_something_was_added_is_not_replaced(cli, tmp_path):
    cli("backup", backup := tmp_path / "backup.zip")
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr("notes.txt", "mine")
    assert "is no backup" in cli("backup", backup).stderr


@pytest.mark.parametrize(("command", "last_step"), [("backup", "Store.games"), ("restore", "Store.secrets")])
def test_a_killed_command_leaves_no_copy_of_the_games(cli, tables, tmp_path, command, last_step):
    imported(tables)
    for folder in ("temporary", "stick"):
        (tmp_path / folder).mkdir()
    cli("backup", backup := tmp_path / "stick" / "backup.zip")
    program = f"""
import os, pathlib, sys
from companion.cli import main
from companion.store import Store
def die(*_, **__):
    print(len(list(pathlib.Path(os.environ["TMPDIR"]).rglob("games.sqlite3"))), flush=True)
    os._exit(9)
{last_step} = die
main()
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path / "temporary")}
    # Whatever clears up shares the standard error, so this returns only once that has ended too.
    killed = subprocess.run([sys.executable, "-c", program, command, backup], env=environment, capture_output=True)
    assert (killed.returncode, killed.stdout.strip()) == (9, b"1")
    assert [*(tmp_path / "temporary").iterdir(), *backup.parent.iterdir()] == [backup]


def test_what_a_power_cut_left_is_deleted_later_and_what_is_in_use_is_not(tmp_path):
    with scratch_folder(tmp_path) as in_use:
        (left := in_use.with_name(f"{in_use.name}-old")).mkdir()
        os.utime(left, (0, 0))
        with scratch_folder(tmp_path):
            assert (in_use.exists(), left.exists()) == (True, False)


@pytest.mark.parametrize("length", [1, 5000])
def test_a_damaged_store_is_closed_before_it_is_renamed_as_windows_demands(
    cli, data_folder, tmp_path, monkeypatch, length
):
    cli("backup", backup := tmp_path / "backup.zip")
    (store := data_folder / "games.sqlite3").write_bytes(store.read_bytes()[:length])
    still_open, connect, rename = {}, sqlite3.connect, Path.rename

    class Watched(sqlite3.Connection):
        def close(self):
            still_open.pop(self, None)
            super().close()

    def watched(path, **options):
        still_open[connection := connect(path, factory=Watched, **options)] = path
        return connection

    def as_on_windows(path, target):
        if path in still_open.values():
            raise PermissionError(13, "The file is being used by another process")
        return rename(path, target)

    monkeypatch.setattr(sqlite3, "connect", watched)
    monkeypatch.setattr(Path, "rename", as_on_windows)
    assert json.loads(cli("restore", backup, "--json").stdout)["games"]["damaged"] == []


@posix
def test_only_its_owner_can_read_a_data_folder_that_was_made_by_hand_or_a_backup(cli, data_folder, tmp_path):
    data_folder.mkdir()
    data_folder.chmod(0o755)
    cli("backup", backup := tmp_path / "backup.zip")
    assert [path.stat().st_mode & 0o777 for path in (data_folder, backup)] == [0o700, 0o600]


@posix
def test_a_folder_that_is_everybodys_stays_so_and_is_not_served(cli, data_folder):
    data_folder.mkdir()
    data_folder.chmod(0o1777)
    Store(data_folder).close()
    assert "Other accounts can read" in cli("--no-browser", "--port", 0).stderr
    assert data_folder.stat().st_mode & 0o7777 == 0o1777
