"""Where the user's data lives, who may read it, and the lock that keeps a second server out of it."""

import os
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from companion.store.database import FILE_NAME, Database, StoreError, explained, journal_of


def data_folder() -> Path:
    """The folder named by COMPANION_DATA, or the system's usual place. It may not exist yet."""
    chosen = os.environ.get("COMPANION_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("tabletop-companion", appauthor=False)


def make_folder(folder: Path) -> None:
    """It holds hidden cards and the host's key, so one that was made by hand is closed to other accounts too."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"The data folder {folder} cannot be made ({error.strerror}); set COMPANION_DATA to another."
        raise StoreError("read-only", message) from error
    mode = folder.stat().st_mode
    if _is_open_to_others(folder) and not mode & stat.S_ISVTX:  # a sticky folder, such as /tmp, is everybody's
        with suppress(OSError):
            folder.chmod(mode & stat.S_IRWXU)


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Holds the folder's server lock. Other commands may still read and add games meanwhile."""
    make_folder(folder)
    if _is_open_to_others(folder):
        message = f"Other accounts can read the data folder {folder}; set COMPANION_DATA to a folder of your own."
        raise StoreError("not-private", message)
    path = folder / "server.lock"
    with ExitStack() as stack:
        # SQLite's file lock works on every system, and ends with the process however that ends.
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=0, isolation_level=None)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if (failure := explained(error, path)).code != "busy":
                raise failure from error
            message = f"The companion is already running on the games in {folder}; use that copy, or stop it first."
            raise StoreError("second-copy", message) from error
        yield


def set_aside_if_damaged(folder: Path) -> Path | None:
    """Renames a store that cannot be opened, to make way for a restored one. Returns its new path."""
    path, aside = folder / FILE_NAME, folder / f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    if not _is_damaged(path):
        return None
    with sole_server(folder):
        if not _is_damaged(path):  # another restore was quicker
            return None
        if journal_of(path).exists():
            journal_of(path).rename(journal_of(aside))
        return path.rename(aside)


def _is_damaged(path: Path) -> bool:
    try:
        if path.exists():
            Database(path).close()
    except StoreError as error:
        return error.code == "damaged"
    return False


def _is_open_to_others(folder: Path) -> bool:
    """Windows has no such bits. There, the usual place is closed to other accounts already."""
    return sys.platform != "win32" and bool(folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))
