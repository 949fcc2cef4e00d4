"""The `backup` and `restore` commands. Both work while the server runs."""

import os
import sys
import tempfile
import zipfile
from dataclasses import asdict
from pathlib import Path

import click

from companion.cli.output import emit, json_option
from companion.errors import Refusal
from companion.store import Store, data_folder, restoring
from companion.store.backup import backup_name, counted, open_backup, write_backup


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".", metavar="[FILE|FOLDER]")
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Save every game and camera profile in one zip file."""
    if file.is_dir():
        file /= backup_name()
    if file.exists() and not zipfile.is_zipfile(file):
        raise Refusal("exists", f"{file} exists and is no backup, so it was left as it is; choose another name.")
    if not file.parent.is_dir():
        raise Refusal("not-found", f"There is no folder {file.parent}.")
    # An earlier backup of this name gives way only to a whole one.
    with Store() as store, tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        with Path(scratch, file.name).open("wb") as partial:
            games, profiles = write_backup(store, partial)
            partial.flush()
            os.fsync(partial.fileno())
        Path(partial.name).replace(file)
    text = f"Saved {counted(games, 'game')} and {counted(profiles, 'profile')} in {file}."
    emit(as_json, {"file": str(file), "games": games, "profiles": profiles}, text)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def restore(file: Path, as_json: bool) -> None:
    """Add the games and profiles of a backup that are missing here. Nothing is deleted or overwritten."""
    with open_backup(file, str(file)) as opened:
        if aside := restoring.set_aside_if_damaged(data_folder()):
            click.echo(f"The store was damaged, and is kept as {aside}.", err=True)
        with Store() as store:
            restored = restoring.restore(opened, store)
    emit(as_json, asdict(restored), "\n".join(restored.sentences()))
    if restored.games.damaged:
        sys.exit(1)
