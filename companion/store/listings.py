"""The list of games. Damage to one game marks that game, and hides no other."""

import sqlite3
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec

from companion.store.values import Json, Listing, Summary

_QUERY = """
    SELECT id, revision, kind, started, setup, players, turns, result FROM games
    WHERE id < ? ORDER BY id DESC LIMIT ?
"""
_DAMAGE = (msgspec.DecodeError, UnicodeError, TypeError)


def read_listings(sql: sqlite3.Connection, before: int, limit: int) -> list[Listing]:
    return [_listing(sql, row) for row in sql.execute(_QUERY, (before, limit)).fetchall()]


def _listing(sql: sqlite3.Connection, row: Sequence[Any]) -> Listing:
    game_id, revision, kind, started, setup, players, turns, result = row
    damaged = not _log_is_whole(sql, game_id, revision)

    def read(value: Any, shape: Any, instead: Any, *, is_json: bool = False) -> Any:
        nonlocal damaged
        try:
            # By way of JSON, whose encoder refuses text that was not UTF-8.
            return msgspec.json.decode(value if is_json else msgspec.json.encode(value), type=shape)
        except _DAMAGE:
            damaged = True
            return instead

    names = read(players, tuple[str, ...], (), is_json=True)
    summary = Summary(names, read(turns, int, 0), read(result, str | None, None))
    kind, started, setup = read(kind, str, ""), read(started, datetime, None), read(setup, Json, {}, is_json=True)
    return Listing(game_id, kind, started and started.isoformat(), summary, setup, damaged or not names)


def _log_is_whole(sql: sqlite3.Connection, game_id: int, revision: object) -> bool:
    try:
        query = "SELECT count(*) = ? FROM entries WHERE game = ? AND json_valid(data)"
        return bool(sql.execute(query, (revision, game_id)).fetchone()[0])
    except (sqlite3.DatabaseError, UnicodeError):
        return False
