"""A game as a file: its text record, JSON or CSV. None holds anything that its reader may not know."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from companion.rules import record
from companion.store import Json, Listing, Store
from companion.table import details
from companion.table.game import Game
from companion.table.logs import exported_log

JSON_FORMAT = 2
HTML_START = "<!doctype html><!-- A game from the Tabletop Companion -->"  # `companion.web.replay_file` writes the rest
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Export:
    suffix: str
    media_type: str
    _write: Callable[[Game[Any], Store | None], str]
    encoding: str = "utf-8"  # as a file

    def write(self, game: Game[Any], store: Store | None = None) -> str:
        """Only the host passes the `store`. That adds the pictures, and a dealt game's deck once it is over."""
        return self._write(game, store)

    def file_name(self, game: Game[Any]) -> str:
        """Such as `board-7-ana-ben.txt`: of the names, only ASCII letters and digits get in."""
        names = unicodedata.normalize("NFKD", " ".join(game.summary.players)).encode("ascii", "ignore").decode()
        words = [game.kind.name, str(game.id), *re.findall("[a-z0-9]+", names.lower())]
        return f"{'-'.join(words)[:80]}.{self.suffix}"


def describe(game: Listing | Game[Any]) -> Json:
    """The keys with which every JSON account of a game begins."""
    summary = game.summary
    return {
        "id": game.id,
        "game": game.kind if isinstance(game, Listing) else game.kind.name,
        "started": game.started,
        "players": summary.players,
        "turns": summary.turns,
        "result": summary.result,
    }


def whole_game(game: Game[Any]) -> Json:
    said = structs.asdict(details.details_of(game))
    return {"format": JSON_FORMAT, **describe(game), **said, "review": game.kind.review(game)}


def left_out(game: Game[Any], form: str) -> str | None:
    """A warning of what importing this export would not bring back."""
    dealt = bool(game.kind.private_seats(game))
    if form == "record":
        lost = "the hands" if dealt else "faults, pictures"
        return f"A record keeps the moves that stand, without their times, {lost} or take-backs; JSON keeps more."
    if form == "json" and dealt and not game.summary.result:
        return "This game is not over, so its export has no hands or pile; a backup keeps them."
    return None


def _record(game: Game[Any], _: Store | None) -> str:
    """By its date, an import knows the game again."""
    first, _newline, rest = game.kind.write_record(game).partition("\n")
    about = [f"format: {record.FORMAT}", f"date: {game.started.replace('T', ' ')}"]
    result = f"# Result: {game.summary.result or 'unfinished'}\n"
    return "\n".join([first, *about, *details.headers(details.details_of(game)), rest + result])


def _json(game: Game[Any], store: Store | None) -> str:
    # A dealt game's log holds the deck, and with it every hand and every draw to come.
    if game.kind.private_seats(game) and not (store and game.summary.result):
        source: Json = {"record": _record(game, store)}
    else:
        source = {"log": exported_log(game, store.pictures(game.id) if store else {})}
    return json.dumps(whole_game(game) | source, ensure_ascii=False) + "\n"


def _csv(game: Game[Any], _: Store | None) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in game.kind.rows(game))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a name such as `=1+1`, unless an apostrophe marks it as text."""
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
    return ";".join(f"'{part}" if part.lstrip(" ").startswith(_FORMULA_STARTS) else part for part in cell.split(";"))


EXPORTS = {
    "record": Export("txt", "text/plain", _record),
    "json": Export("json", "application/json", _json),
    # Without a byte order mark, Excel takes a CSV file for the system's legacy encoding.
    "csv": Export("csv", "text/csv", _csv, "utf-8-sig"),
}
