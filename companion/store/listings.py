"""The list of games. Damage to one game marks that game, and hides no other."""

import sqlite3
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec

from companion.store.values import Json, Listing, Summary

_QUERY = """
    SELECT id, revision, kind, started, setup, players, turns, result FROM games
    WHERE id < ? AND kind = coalesce(?, kind) ORDER BY id DESC LIMIT ?
"""
_DAMAGE = (msgspec.DecodeError, UnicodeError, TypeError)


def read_rows(sql: sqlite3.Connection, before: int, kind: str | None, limit: int) -> list[Sequence[Any]]:
    return sql.execute(_QUERY, (before, kind, limit)).fetchall()


def listing_of(row: Sequence[Any], damaged: bool) -> Listing:
    """`damaged` says what is known of its log."""
    game_id, _, kind, started, setup, players, turns, result = row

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


def log_is_whole(sql: sqlite3.Connection, row: Sequence[Any]) -> bool:
    game_id, revision, *_ = row
    try:
        query = "SELECT count(*) = ? FROM entries WHERE game = ? AND json_valid(data)"
        return bool(sql.execute(query, (revision, game_id)).fetchone()[0])
    except (sqlite3.DatabaseError, UnicodeError):
        return False
