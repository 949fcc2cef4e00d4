"""The `backup` and `restore` commands. Both work while the server runs."""

import os
import sys
from dataclasses import asdict
from pathlib import Path

import click

from companion.cli.output import emit, json_option, require_replaceable
from companion.errors import Refusal
from companion.rules.record import counted
from companion.store import Store, data_folder
from companion.store.backup import backup_name, is_only_a_backup, write_backup
from companion.store.folder import set_aside_if_damaged
from companion.store.scratch import scratch_folder
from companion.store.unpacking import open_backup
from companion.table import restoring


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".", metavar="[FILE|FOLDER]")
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Save every game and camera profile in one zip file."""
    if file.is_dir():
        file /= backup_name()
    if file.exists() and not file.is_file():
        raise Refusal("exists", f"{file} is not a file; choose another name.")
    require_replaceable(file, "backup", is_only_a_backup)
    if not file.parent.is_dir():
        raise Refusal("not-found", f"There is no folder {file.parent}.")
    # An earlier backup of this name gives way only to a whole one.
    with Store() as store, scratch_folder(file.parent) as scratch:
        unfinished = scratch / file.name
        unfinished.touch(0o600)  # it holds hidden cards, and the secrets of QR codes
        with unfinished.open("wb") as partial:
            games, profiles = write_backup(store, partial)
            partial.flush()
            os.fsync(partial.fileno())
        unfinished.replace(file)
    text = f"Saved {counted(games, 'game')} and {counted(profiles, 'profile')} in {file}."
    emit(as_json, {"file": str(file), "games": games, "profiles": profiles}, text)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def restore(file: Path, as_json: bool) -> None:
    """Add the games and profiles of a backup that are missing here. Nothing that is here is lost."""
    with open_backup(file, str(file)) as opened:
        if aside := set_aside_if_damaged(data_folder()):
            click.echo(f"The store was damaged, and is kept as {aside}.", err=True)
        with Store() as store:
            restored = restoring.restore(opened, store)
    emit(as_json, asdict(restored), "\n".join(restored.sentences()))
    if not restored.is_whole:
        sys.exit(1)
