"""A backup: one zip file with every game and profile.

backup.json      {"format": 1}
games.sqlite3    the store, at one moment
profiles/*.json
"""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO

import msgspec

from companion.errors import Refusal
from companion.store.database import FILE_NAME, StoreError
from companion.store.log import Store

FORMAT = 1
_MANIFEST = "backup.json"
PROFILES = "profiles"
_PROFILE_NAME = re.compile(r"\w[^/\\:\0]{0,60}\.json")
_MAX_SMALL_BYTES = 1_000_000  # of a profile or the manifest, which take under 1,000
_SQLITE = b"SQLite format 3\0"
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


@dataclass(frozen=True)
class _Manifest:
    format: int


@dataclass(frozen=True)
class Backup:
    """An opened backup."""

    games: Store
    profiles: dict[str, bytes]  # by name


def backup_name() -> str:
    return f"companion-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"


def looks_like_backup(data: bytes) -> bool:
    return data.startswith(_SQLITE) or (data.startswith(b"PK") and FILE_NAME.encode() in data)


def write_backup(store: Store, file: IO[bytes]) -> tuple[int, int]:
    """Returns the number of games and of profiles in it. Play may go on meanwhile."""
    profiles = _profiles(store.folder)
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        store.copy_to(Path(scratch, FILE_NAME))
        archive.writestr(_MANIFEST, msgspec.json.encode(_Manifest(FORMAT)))
        archive.write(Path(scratch, FILE_NAME), FILE_NAME)
        for name, profile in profiles.items():
            archive.writestr(f"{PROFILES}/{name}.json", profile)
        with Store(Path(scratch)) as copy:
            return len(copy.games()), len(profiles)


@contextmanager
def open_backup(path: Path, name: str) -> Iterator[Backup]:
    """Takes the zip file, the folder that a browser may unpack it to, or a bare store. `name` is for messages."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, FILE_NAME)
        try:
            profiles = _unpack(path, copy, name)
            games = Store(copy.parent)
        except (*_BROKEN_ZIP, msgspec.DecodeError, StoreError) as error:
            newer = isinstance(error, StoreError) and error.code == "newer"
            raise _too_new(name) if newer else _no_backup(name) from error
        with games:
            yield Backup(games, profiles)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _unpack(path: Path, copy: Path, name: str) -> dict[str, bytes]:
    """Copies the backup's store, and returns its profiles."""
    if path.is_dir():
        return _take(path, copy, name)
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) == _SQLITE:
            shutil.copyfile(path, copy)
            return {}
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(copy.parent).free:
                raise Refusal("too-large", f"The disk has no room to unpack {name}.")
            # A folder that was zipped again has its files one level down.
            stores = [member for member in archive.namelist() if member.split("/")[-1] == FILE_NAME]
            return _take(zipfile.Path(archive, min(stores, key=len, default="").removesuffix(FILE_NAME)), copy, name)


def _take(root: Traversable, copy: Path, name: str) -> dict[str, bytes]:
    manifest = root / _MANIFEST
    if manifest.is_file() and msgspec.json.decode(_small(manifest), type=_Manifest).format > FORMAT:
        raise _too_new(name)
    if not (root / FILE_NAME).is_file():
        raise _no_backup(name)
    with (root / FILE_NAME).open("rb") as source, copy.open("wb") as target:
        shutil.copyfileobj(source, target)
    return _profiles(root)


def _profiles(root: Traversable) -> dict[str, bytes]:
    files = (root / PROFILES).iterdir() if (root / PROFILES).is_dir() else ()
    named = (file for file in files if _PROFILE_NAME.fullmatch(file.name) and file.is_file())
    return {file.name.removesuffix(".json"): _small(file) for file in sorted(named, key=lambda file: file.name)}


def _small(file: Traversable) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_MAX_SMALL_BYTES)


def _no_backup(name: str) -> Refusal:
    return Refusal("unreadable", f"{name} is not a backup, or is damaged; a single game's file is imported instead.")


def _too_new(name: str) -> Refusal:
    return Refusal("newer", f"{name} is from a newer release; upgrade to restore it.")
