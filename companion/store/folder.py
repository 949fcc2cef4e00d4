"""Where the user's data lives, and the lock that keeps a second server out of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from companion.store.database import StoreError, explained


def data_folder() -> Path:
    """The folder named by COMPANION_DATA, or the system's usual place. It may not exist yet."""
    chosen = os.environ.get("COMPANION_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("tabletop-companion", appauthor=False)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"The data folder {folder} cannot be made ({error.strerror}); set COMPANION_DATA to another."
        raise StoreError("read-only", message) from error


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Holds the folder's server lock. Other commands may still read and add games meanwhile."""
    make_folder(folder)
    path = folder / "server.lock"
    # SQLite's file lock works on every system, and ends with the process however that ends.
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if (failure := explained(error, path)).code != "busy":
            raise failure from error
        message = f"The companion is already running on the games in {folder}; use that copy, or stop it first."
        raise StoreError("second-copy", message) from error
    with closing(lock):
        yield
