"""Stores a file's game, whole or not at all, unless it is here already. The file is a text record or a JSON export."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.errors import Refusal
from companion.rules.record import Record, located, read_record
from companion.store import Entry, Json, Log, Pictures, Summary
from companion.store.backup import looks_like_backup
from companion.store.values import as_stored, now
from companion.table import details, logs
from companion.table.entries import Details
from companion.table.exports import EXPORTS, HTML_START, JSON_FORMAT
from companion.table.game import Game
from companion.table.kind import TABLE, Kind
from companion.table.logs import UNPLAYABLE, Contents, Moment
from companion.table.merging import abridged, merge
from companion.table.records import Playback
from companion.table.registry import kind_named
from companion.table.reviews import read_review
from companion.table.tables import Tables
from companion.text import decode, read_file

MAX_EXPORT_BYTES = 200_000_000
_JSON_START = re.compile(r"^\s*\{", re.MULTILINE)
# The first columns of either game's CSV, however a spreadsheet has saved them.
_CSV_HEADER = re.compile(r"^\W*(entry\W+time\W+type|turn\W+mover\W+line)\W", re.IGNORECASE | re.MULTILINE)
_EXPORT_START = re.compile(r'game: (cube|board)\n|\{"format": \d+, "id": \d+, "game": ')
_HEADER_REACH = 1000  # characters, which allows for a title above either


class Imported(NamedTuple):
    game: Game[Any]
    warnings: list[str]  # of what the file did not hold, or the store does not keep
    is_new: bool


@dataclass(frozen=True)
class _Version:
    format: int
    log: "_Version | None" = None


@dataclass(frozen=True)
class _Export:
    game: str
    started: Moment
    players: tuple[str, ...]
    turns: int
    review: Json
    log: Json | None = None
    record: str | None = None  # stands in for a log that would show hidden cards


def is_export(path: Path) -> bool:
    """Whether the file begins as one that `companion export` writes."""
    start = read_file(path, _HEADER_REACH).decode("utf-8-sig", "replace")
    return bool(_EXPORT_START.match(start) or _CSV_HEADER.match(start) or start.startswith(HTML_START))


def import_path(tables: Tables, path: Path) -> Imported:
    with located(str(path)):
        return import_file(tables, read_file(path, MAX_EXPORT_BYTES), str(path))


def import_file(tables: Tables, data: bytes, source: str) -> Imported:
    """Raises a `RecordError` that names `source`."""
    with located(source):
        if looks_like_backup(data):
            raise Refusal("unreadable", 'This is a backup: use "Back up or restore", or "companion restore".')
        if len(data) > MAX_EXPORT_BYTES:
            raise Refusal("too-large", f"The file is too large for a game (over {MAX_EXPORT_BYTES:,} bytes).")
        text = decode(data).lstrip("\ufeff").strip()
        if text.startswith(HTML_START):
            raise Refusal("header", "This file is for watching a game; import the game's JSON export or its record.")
        if _JSON_START.search(text[:_HEADER_REACH]):
            return _import_export(tables, unicodedata.normalize("NFC", text), source)
        if _CSV_HEADER.search(text[:_HEADER_REACH]) and not re.search(r"(?im)^\W*game ?:", text):
            raise Refusal("header", "A CSV export is for spreadsheets; import the game's JSON export or its record.")
        return _import_record(tables, read_record(data, source))


def _import_record(tables: Tables, record: Record) -> Imported:
    playback = Playback(record)
    dated, entries = playback.started, _entries(playback, record)
    is_dropped = "date" in record.headers and not dated
    warnings = [f"{record.source}: A game does not keep its date; write a date as 2026-05-31."] if is_dropped else []
    log = Contents(abridged(playback.setup, len(entries), bool(dated)), entries).log(playback.kind, dated or now())
    return _keep(tables, log, playback.kind.summary(playback.state), {}, record.source, warnings)


def _entries(playback: Playback, record: Record) -> list[Entry]:
    entries, said = [step.entry for step in playback.steps()], details.from_record(record)
    return entries if said == Details() else [*entries, Entry("note", said.stored(), len(entries) + 1)]


def _import_export(tables: Tables, text: str, source: str) -> Imported:
    try:
        version = msgspec.json.decode(text, type=_Version)
        if version.format > JSON_FORMAT or (version.log and version.log.format > logs.FORMAT):
            raise Refusal("newer", "This export is from a newer release; upgrade to import it.")
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("unreadable", f"This is not a JSON export of a game, or it is cut off ({error}).") from error
    kind = kind_named(export.game)
    try:
        started = as_stored(export.started)
        contents = _contents(export, started)
        summary = _try_out(kind, contents, export)
    except UNPLAYABLE as error:
        cause = f" {error}" if isinstance(error, Refusal) else ""
        raise Refusal("unreadable", f"This export has been changed or damaged, and does not replay.{cause}") from error
    if export.log is None:
        contents = replace(contents, setup=abridged(contents.setup, len(contents.entries), is_dated=True))
    warnings = [f"{source}: {gap}" for gap in _gaps(export, contents)]
    return _keep(tables, contents.log(kind, started), summary, contents.pictures, source, warnings)


def _keep(tables: Tables, log: Log, summary: Summary, pictures: Pictures, source: str, warnings: list[str]) -> Imported:
    game_id, outcome = merge(tables.store, log, summary, pictures)
    tables.changes.announce(game_id)
    if outcome == "present":
        warnings = [f"{source}: This game is here already, as game {game_id}, so nothing was added."]
    elif outcome == "continued":
        warnings = [f"{source}: This is more of game {game_id}, and was added to it.", *warnings]
    return Imported(tables.game(game_id), warnings, outcome == "added")


def _contents(export: _Export, started: str) -> Contents:
    if export.log is not None:
        return logs.read_log(export.log)
    if export.record is not None:
        playback = Playback(record := read_record(export.record.encode()))
        return Contents(playback.setup, [replace(entry, time=started) for entry in _entries(playback, record)])
    return read_review(export.game, export.review, started)


def _try_out(kind: Kind[Any], contents: Contents, export: _Export) -> Summary:
    """The log has not come through `Kind.decide`. So all that will be asked of the game is asked before it is kept."""
    game = contents.replayed(kind)
    kind.view(game, TABLE)
    for form in EXPORTS.values():
        form.write(game)
    # Reading its headers back holds the names and house rules to all that a record asks of them.
    headers = Playback(read_record(kind.write_record(Contents(contents.setup, ()).replayed(kind)).encode()))
    summary = game.summary
    if not (export.players == summary.players == kind.summary(headers.state).players and export.turns == summary.turns):
        raise Refusal("unreadable", "Its log and its summary differ.")
    return summary


def _gaps(export: _Export, contents: Contents) -> list[str]:
    if export.log is None and export.review.get("cards") == "dealt":
        return ["This export has no deck, so the game now counts as one with real cards."]
    if export.log is None and export.game == "board":
        return ["This export has the moves that stand, without their times or take-backs."]
    rows = export.review.get("log") if export.game == "cube" else None
    pictured = isinstance(rows, list) and any(isinstance(row, dict) and row.get("picture") for row in rows)
    return ["This export has none of the game's pictures."] if pictured and not contents.pictures else []
