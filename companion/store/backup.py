"""A backup: one zip file with every game and profile.

backup.json          {"format": 2, "profiles": ["Küche", ...]}
games.sqlite3        the store, at one moment
profiles/1.json ...  in the order of their names, which zip programs would garble
"""

import re
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import IO

import msgspec

from companion.store.database import FILE_NAME, SQLITE_HEADER
from companion.store.log import Store
from companion.store.scratch import scratch_folder

FORMAT = 2
MANIFEST = "backup.json"
PROFILES = "profiles"
MAX_PROFILE_BYTES = 10_000  # one takes under 500
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)
_PROFILE_PART = re.compile(rf"{PROFILES}/[^/]+\.json")


class Manifest(msgspec.Struct):
    format: int
    profiles: list[str] | None = None  # in format 1, each file has its profile's name


def backup_name() -> str:
    return f"companion-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"


def profile_part(number: int) -> str:
    return f"{PROFILES}/{number}.json"


def looks_like_backup(data: bytes) -> bool:
    return data.startswith(SQLITE_HEADER) or (data.startswith(b"PK") and FILE_NAME.encode() in data)


def is_only_a_backup(path: Path) -> bool:
    """Whether it is one as we write it, to which nothing has been added."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name for name in archive.namelist() if not _PROFILE_PART.fullmatch(name)} == {MANIFEST, FILE_NAME}
    except BROKEN_ZIP:
        return False


def write_backup(store: Store, file: IO[bytes]) -> tuple[int, int]:
    """Returns the number of games and of profiles in it. Play may go on meanwhile."""
    profiles = sorted(each for each in store.folder.glob(f"{PROFILES}/[!.]*.json") if each.is_file())
    with (
        scratch_folder() as scratch,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        store.copy_to(scratch / FILE_NAME)
        archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, [profile.stem for profile in profiles])))
        archive.write(scratch / FILE_NAME, FILE_NAME)
        for number, profile in enumerate(profiles, start=1):
            archive.write(profile, profile_part(number))
        with Store(scratch) as copy:
            return len(copy.games(check_logs=False)), len(profiles)
