"""Games and their entries: create, append, read, list, delete."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from companion.errors import Refusal
from companion.store.database import Database
from companion.store.folder import data_folder, make_folder
from companion.store.values import Entry, EntryType, Json, Listing, Log, Summary, now

MAX_PICTURE_BYTES = 200_000
_MAX_ID = 2**63 - 1  # SQLite's largest integer


class Store:
    """The games in one data folder. Safe to share between threads, and between processes."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        make_folder(self.folder)
        self._database = Database(self.folder / "games.sqlite3")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def create(self, kind: str, setup: Json, summary: Summary, entries: Sequence[Entry] = ()) -> int:
        """Stores a new game, with any entries that it already has, and returns its id."""
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "INSERT INTO games (kind, setup, started, secret, revision, players, turns, result)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (kind, json.dumps(setup), now(), secrets.token_bytes(32), len(entries), *_columns(summary)),
            )
            game_id: int = sql.execute("SELECT last_insert_rowid()").fetchone()[0]
            for entry in entries:
                _insert(sql, game_id, entry, None)
        return game_id

    def append(self, game_id: int, entry: Entry, summary: Summary, picture: bytes | None = None) -> None:
        """Adds the entry, which must follow the stored revision directly. It is on the disk when this returns."""
        if picture and len(picture) > MAX_PICTURE_BYTES:
            raise Refusal("too-large", f"A picture in the log may take at most {MAX_PICTURE_BYTES:,} bytes.")
        with self._database.transaction(write=True) as sql:
            if _game(sql, game_id, "revision")[0] != entry.revision - 1:
                raise Refusal("stale", "The game has moved on in another program.")
            _insert(sql, game_id, entry, picture)
            sql.execute(
                "UPDATE games SET revision = ?, players = ?, turns = ?, result = ? WHERE id = ?",
                (entry.revision, *_columns(summary), game_id),
            )

    def revision(self, game_id: int) -> int:
        with self._database.transaction() as sql:
            return int(_game(sql, game_id, "revision")[0])

    def load(self, game_id: int) -> Log:
        with self._database.transaction() as sql:
            game = _game(sql, game_id, "kind, setup, started, secret, revision")
            kind, setup, started, secret, latest = msgspec.convert(game, tuple[str, str, datetime, bytes, int])
            rows = sql.execute(
                "SELECT type, data, revision, time, seat, length(picture)"
                " FROM entries WHERE game = ? ORDER BY revision",
                (game_id,),
            )
            entries = tuple(map(_entry, rows))
            if len(entries) != latest:
                raise sqlite3.DatabaseError("entries are missing")
            return Log(game_id, kind, msgspec.json.decode(setup, type=Json), started.isoformat(), secret, entries)

    def picture(self, game_id: int, revision: int) -> bytes:
        """The JPEG that was stored with an entry."""
        with self._database.transaction() as sql:
            query = "SELECT picture FROM entries WHERE game = ? AND revision = ? AND picture NOT NULL"
            row = sql.execute(query, (_clamped(game_id), _clamped(revision))).fetchone()
        if row is None:
            raise Refusal("not-found", "That entry has no picture.")
        return bytes(row[0])

    def games(self, limit: int | None = None, before: int | None = None) -> list[Listing]:
        """Newest first. To get the next page, pass the last id of this one as `before`."""
        with self._database.transaction() as sql:
            rows = sql.execute(
                "SELECT id, kind, started, players, turns, result FROM games WHERE id < ? ORDER BY id DESC LIMIT ?",
                (_MAX_ID if before is None else _clamped(before), -1 if limit is None else limit),
            )
            return [_listing(row) for row in rows]

    def delete(self, game_id: int) -> None:
        with self._database.transaction(write=True) as sql:
            _game(sql, game_id, "id")
            sql.execute("DELETE FROM games WHERE id = ?", (game_id,))


def _game(sql: sqlite3.Connection, game_id: int, columns: str) -> Sequence[Any]:
    row = sql.execute(f"SELECT {columns} FROM games WHERE id = ?", (_clamped(game_id),)).fetchone()
    if row is None:
        raise Refusal("not-found", f"There is no game {game_id}.")
    return tuple(row)


# SQLite has no checksums, so what is read is checked for its type: a damaged value must not get far.
def _entry(row: Sequence[Any]) -> Entry:
    shape = tuple[EntryType, str, int, str, int | None, int | None]
    entry_type, data, revision, time, seat, picture_bytes = msgspec.convert(row, shape)
    return Entry(entry_type, msgspec.json.decode(data, type=Json), revision, time, seat, bool(picture_bytes))


def _listing(row: Sequence[Any]) -> Listing:
    game_id, kind, started, players, turns, result = msgspec.convert(
        row, tuple[int, str, datetime, str, int, str | None]
    )
    summary = Summary(msgspec.json.decode(players, type=tuple[str, ...]), turns, result)
    return Listing(game_id, kind, started.isoformat(), summary)


def _insert(sql: sqlite3.Connection, game_id: int, entry: Entry, picture: bytes | None) -> None:
    values = (game_id, entry.revision, entry.type, json.dumps(entry.data), entry.time, entry.seat, picture)
    sql.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def _columns(summary: Summary) -> tuple[str, int, str | None]:
    return json.dumps(summary.players), summary.turns, summary.result


def _clamped(number: int) -> int:
    return max(0, min(number, _MAX_ID))
