"""The SQLite file: its format, its transactions, and its failures in plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from companion.errors import CompanionError

FORMAT = 1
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
_TROUBLE = (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError)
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
        self._lock = threading.Lock()
        try:
            self._connection = sqlite3.connect(path, BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
            for pragma in _PRAGMAS:
                self._connection.execute(f"PRAGMA {pragma}")
        except _TROUBLE as error:
            raise explained(error, path) from error
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk by the time the block has ended."""
        with self._lock:
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._connection
            except _TROUBLE as error:
                raise explained(error, self.path) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _prepare(self) -> None:
        with self.transaction() as sql:
            if self._has_schema(sql):
                return
        with self.transaction(write=True) as sql:
            if not self._has_schema(sql):  # another process may have been quicker
                for statement in _SCHEMA:
                    sql.execute(statement)

    def _has_schema(self, sql: sqlite3.Connection) -> bool:
        if not sql.execute("SELECT 1 FROM sqlite_master").fetchone():
            return False
        if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(
                "foreign", f"{self.path} belongs to another program; set COMPANION_DATA to another folder."
            )
        if (version := sql.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise StoreError("newer", f"{self.path} is from a newer release (format {version}); upgrade to open it.")
        return True
