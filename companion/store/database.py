"""The SQLite file: its format, its transactions, and its failures in plain words."""

import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from companion.errors import CompanionError

FILE_NAME = "games.sqlite3"
FORMAT = 2
SQLITE_HEADER = b"SQLite format 3\0"
APPLICATION_ID = 0x54544350  # "TTCP"
BUSY_TIMEOUT_S = 5

_SCHEMA = (
    # AUTOINCREMENT, so that an old link or invitation never leads to a deleted game's successor.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, setup TEXT NOT NULL, started TEXT NOT NULL,
        secret BLOB NOT NULL, revision INTEGER NOT NULL, players TEXT NOT NULL, turns INTEGER NOT NULL, result TEXT
    )""",
    """CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL, type TEXT NOT NULL,
        data TEXT NOT NULL, time TEXT NOT NULL, seat INTEGER, picture BLOB, PRIMARY KEY (game, revision)
    )""",
    "CREATE TRIGGER append_only BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'entries never change'); END",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# The rollback journal is kept, not WAL: the store stays one file to back up, and opens on a read-only disk.
_PRAGMAS = ("foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON")

# Damage also shows as a value that cannot be decoded, even in SQLite's own messages.
_TROUBLE = (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeError)
_DAMAGED = ("damaged", "{path} is damaged and was left as it is; restore a backup, or move it away to start afresh.")
_READ_ONLY = ("read-only", "{path} cannot be written; check its permissions, or set COMPANION_DATA to another folder.")
_BUSY = ("busy", "Another program has locked {path}; close it and try again.")
_FAILURES = {
    sqlite3.SQLITE_FULL: ("disk-full", "The disk that holds {path} is full; free some space and try again."),
    sqlite3.SQLITE_IOERR: ("disk", "The disk that holds {path} is full or failing; check it and try again."),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
}


class StoreError(CompanionError):
    """The store could not be read or written. What it held before is untouched."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def explained(error: Exception, path: Path) -> StoreError:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    code, message = _FAILURES.get(primary_code, _DAMAGED)
    return StoreError(code, message.format(path=path))


class Database:
    """One connection, shared by all threads in turn."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        # Windows lets nobody set a damaged file aside while it is open.
        with ExitStack() as on_failure:
            try:
                if not path.exists():
                    _create(path)
                self._connection = sqlite3.connect(
                    path, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
                )
                on_failure.callback(self.close)
                # Text that is not UTF-8 is damage to one value, and must not end the query that met it.
                self._connection.text_factory = lambda text: text.decode(errors="surrogateescape")
                for pragma in _PRAGMAS:
                    self._connection.execute(f"PRAGMA {pragma}")
            except _TROUBLE as error:
                raise explained(error, path) from error
            self._check_format()
            on_failure.pop_all()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk by the time the block has ended. One within another is part of it."""
        with self._lock:
            sql = self._connection
            try:
                if sql.in_transaction:
                    yield sql
                    return
                with sql:
                    sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    changes = sql.total_changes
                    yield sql
                    # Format 2 only adds to what a log may hold, so a file of format 1 stays one until it is changed.
                    if sql.total_changes > changes and _format_of(sql) < FORMAT:
                        sql.execute(f"PRAGMA user_version = {FORMAT}")
            except _TROUBLE as error:
                raise explained(error, self.path) from error

    def copy_to(self, target: Path) -> None:
        """Writes the file as it is at one moment, whoever else is using it."""
        try:
            # A connection of its own, so that other threads go on reading.
            with (
                closing(sqlite3.connect(self.path, timeout=BUSY_TIMEOUT_S)) as source,
                closing(sqlite3.connect(target)) as copy,
            ):
                source.execute("BEGIN")
                source.execute("SELECT 1 FROM games")  # gives up on a locked file, where `backup` would wait for ever
                source.backup(copy)
        except _TROUBLE as error:
            full = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL
            raise explained(error, target if full else self.path) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _check_format(self) -> None:
        with self.transaction() as sql:
            # SQLite takes a file of 0 or 1 byte for a new one. Ours are born with their tables.
            if not sql.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("the file is cut off")
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                message = f"{self.path} belongs to another program; set COMPANION_DATA to another folder."
                raise StoreError("foreign", message)
            if (version := _format_of(sql)) > FORMAT:
                message = f"{self.path} is from a newer release (format {version}); upgrade to open it."
                raise StoreError("newer", message)


def _format_of(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _create(path: Path) -> None:
    """Makes an empty store appear whole, so that neither a crash nor another process meets half of one."""
    try:
        journal_of(path).unlink(missing_ok=True)  # it belongs to a file that was moved away
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            made = Path(scratch, path.name)
            with closing(sqlite3.connect(made)) as sql:
                sql.executescript(";".join(["BEGIN", *_SCHEMA, "COMMIT"]))
            with suppress(OSError):  # another process was quicker, or the disk has no hard links
                os.link(made, path)
            if not path.exists():
                made.rename(path)
    except OSError as error:
        message = f"{path} cannot be written ({error.strerror}); set COMPANION_DATA to another folder."
        raise StoreError("read-only", message) from error
