"""Games and their entries: create, append, read, list, delete."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from companion.errors import Refusal
from companion.store.database import FILE_NAME, Database, StoreError
from companion.store.folder import data_folder, make_folder
from companion.store.listings import listing_of, log_is_whole, read_rows
from companion.store.values import Entry, EntryType, Json, Listing, Log, Namesake, Summary, new_secret, now

MAX_PICTURE_BYTES = 200_000
_MAX_ID = 2**63 - 1  # SQLite's largest integer
_ENTRY_ROWS = list[tuple[EntryType, str, int, datetime, int | None, int | None]]
_JSON = msgspec.json.Decoder(Json)

Pictures = Mapping[int, bytes]  # JPEGs by revision


class Store:
    """The games in one data folder. Safe to share between threads, and between processes."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        make_folder(self.folder)
        self._database = Database(self.folder / FILE_NAME)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def exclusively(self) -> AbstractContextManager[object]:
        """Makes the calls in a block one transaction, during which no other thread or program writes."""
        return self._database.transaction(write=True)

    def create(self, kind: str, setup: Json, summary: Summary, entries: Sequence[Entry] = ()) -> int:
        """Stores a new game, with any entries that it already has, and returns its id."""
        return self.add(Log(0, kind, setup, now(), new_secret(), tuple(entries)), summary, {})

    def add(self, log: Log, summary: Summary, pictures: Pictures) -> int:
        """Stores a whole game as it is. It keeps its id, unless that is 0 or another game's."""
        with self._database.transaction(write=True) as sql:
            taken = not log.id or sql.execute("SELECT 1 FROM games WHERE id = ?", (log.id,)).fetchone()
            values = (log.kind, json.dumps(log.setup), log.started, log.secret, len(log.entries), *_columns(summary))
            sql.execute(
                "INSERT INTO games (id, kind, setup, started, secret, revision, players, turns, result)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (None if taken else log.id, *values),
            )
            game_id: int = sql.execute("SELECT last_insert_rowid()").fetchone()[0]
            _insert(sql, game_id, log.entries, pictures)
        return game_id

    def append(self, game_id: int, entry: Entry, summary: Summary, picture: bytes | None = None) -> None:
        self.extend(game_id, [entry], summary, {entry.revision: picture} if picture else {})

    def extend(self, game_id: int, entries: Sequence[Entry], summary: Summary, pictures: Pictures) -> None:
        """Adds entries, which must follow the stored revision directly. They are on the disk when this returns."""
        with self._database.transaction(write=True) as sql:
            if _game(sql, game_id, "revision")[0] != entries[0].revision - 1:
                raise Refusal("stale", "The game has moved on in another program.")
            _insert(sql, game_id, entries, pictures)
            sql.execute(
                "UPDATE games SET revision = ?, players = ?, turns = ?, result = ? WHERE id = ?",
                (entries[-1].revision, *_columns(summary), game_id),
            )

    def stamp(self, game_id: int) -> tuple[bytes, int]:
        """Its secret and revision, one of which changes whenever the game does."""
        with self._database.transaction() as sql:
            return msgspec.convert(_game(sql, game_id, "secret, revision"), tuple[bytes, int])

    def load(self, game_id: int) -> Log:
        message = f"Game {game_id} in {self._database.path} is damaged; restore it from a backup, or delete it."
        try:
            with self._database.transaction() as sql:
                game = _game(sql, game_id, "kind, setup, started, secret, revision")
                columns = "type, data, revision, time, seat, length(picture)"
                query = f"SELECT {columns} FROM entries WHERE game = ? ORDER BY revision"
                rows = sql.execute(query, (game_id,)).fetchall()
            return _log(game_id, game, rows)  # after the transaction, for which every other game waits
        except (StoreError, ValueError, msgspec.DecodeError) as error:
            if isinstance(error, StoreError) and error.code != "damaged":
                raise
            raise StoreError("damaged", message) from error

    def last_note(self, game_id: int, tag: str) -> Json:
        """The data of its newest note of that type, without replaying it. Empty if none can be read."""
        query = """SELECT data FROM entries WHERE game = ? AND type = 'note'
            AND iif(json_valid(data), json_extract(data, '$.type'), NULL) = ? ORDER BY revision DESC"""
        with suppress(StoreError, msgspec.DecodeError, UnicodeError), self._database.transaction() as sql:
            for (data,) in sql.execute(query, (game_id, tag)):
                return _JSON.decode(data)
        return {}

    def picture_bytes(self, game_id: int) -> int:
        with self._database.transaction() as sql:
            return int(
                sql.execute("SELECT total(length(picture)) FROM entries WHERE game = ?", (game_id,)).fetchone()[0]
            )

    def picture(self, game_id: int, revision: int) -> bytes:
        """The JPEG that was stored with an entry."""
        with self._database.transaction() as sql:
            query = "SELECT CAST(picture AS BLOB) FROM entries WHERE game = ? AND revision = ? AND picture NOT NULL"
            row = sql.execute(query, (_clamped(game_id), _clamped(revision))).fetchone()
        if row is None:
            raise Refusal("not-found", "That entry has no picture.")
        return bytes(row[0])

    def pictures(self, game_id: int) -> Pictures:
        with self._database.transaction() as sql:
            query = "SELECT revision, CAST(picture AS BLOB) FROM entries WHERE game = ? AND picture NOT NULL"
            return dict(sql.execute(query, (_clamped(game_id),)))

    def games(
        self, limit: int | None = None, before: int | None = None, *, kind: str | None = None, check_logs: bool = True
    ) -> list[Listing]:
        """Newest first. To get the next page, pass the last id of this one as `before`.

        Without `check_logs` no entry is read, which is far quicker, and damage to one goes unnoticed.
        """
        with self._database.transaction() as sql:
            rows = read_rows(sql, _MAX_ID if before is None else _clamped(before), kind, -1 if limit is None else limit)
            damaged = [check_logs and not log_is_whole(sql, row) for row in rows]
        return list(map(listing_of, rows, damaged))

    def namesakes(self, summary: Summary, started: str) -> list[Namesake]:
        """The games of the same players that began at that moment, or have as many turns."""
        query = "SELECT id, secret, started, setup FROM games WHERE players = ? AND (started = ? OR turns = ?)"
        found = []
        with self._database.transaction() as sql:
            for game_id, secret, began, setup in sql.execute(query, (_columns(summary)[0], started, summary.turns)):
                with suppress(msgspec.DecodeError, UnicodeError, TypeError):
                    found.append(Namesake(game_id, secret, began, _JSON.decode(setup)))
        return found

    def secrets(self) -> set[bytes]:
        with self._database.transaction() as sql:
            return {secret for (secret,) in sql.execute("SELECT CAST(secret AS BLOB) FROM games")}

    def delete(self, game_id: int) -> None:
        with self._database.transaction(write=True) as sql:
            _game(sql, game_id, "id")
            sql.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def copy_to(self, target: Path) -> None:
        self._database.copy_to(target)


def _game(sql: sqlite3.Connection, game_id: int, columns: str) -> Sequence[Any]:
    row = sql.execute(f"SELECT {columns} FROM games WHERE id = ?", (_clamped(game_id),)).fetchone()
    if row is None:
        raise Refusal("not-found", f"There is no game {game_id}.")
    return tuple(row)


# SQLite has no checksums, so what is read is checked for its type: a damaged value must not get far.
def _log(game_id: int, game: Sequence[Any], rows: Sequence[Sequence[Any]]) -> Log:
    kind, setup, started, secret, latest = msgspec.convert(game, tuple[str, str, datetime, bytes, int])
    if len(rows) != latest:
        raise ValueError("entries are missing")
    entries = tuple(
        Entry(entry_type, _JSON.decode(data), revision, time.isoformat(), seat, bool(picture_bytes))
        for entry_type, data, revision, time, seat, picture_bytes in msgspec.convert(rows, _ENTRY_ROWS)
    )
    return Log(game_id, kind, _JSON.decode(setup), started.isoformat(), secret, entries)


def _insert(sql: sqlite3.Connection, game_id: int, entries: Sequence[Entry], pictures: Pictures) -> None:
    for entry in entries:
        picture = pictures.get(entry.revision)
        if picture and len(picture) > MAX_PICTURE_BYTES:
            raise Refusal("too-large", f"A picture in the log may take at most {MAX_PICTURE_BYTES:,} bytes.")
        values = (game_id, entry.revision, entry.type, json.dumps(entry.data), entry.time, entry.seat, picture)
        sql.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def _columns(summary: Summary) -> tuple[str, int, str | None]:
    return json.dumps(summary.players), summary.turns, summary.result


def _clamped(number: int) -> int:
    return max(0, min(number, _MAX_ID))
