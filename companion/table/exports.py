"""A game as a file: its text record, JSON or CSV. None holds anything that a player may not know."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.store import Json, Listing
from companion.table.game import Game

JSON_FORMAT = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Export:
    suffix: str
    media_type: str
    write: Callable[[Game[Any]], str]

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
    return {"format": JSON_FORMAT, **describe(game), "review": game.kind.review(game)}


def _record(game: Game[Any]) -> str:
    return game.kind.write_record(game)


def _json(game: Game[Any]) -> str:
    return json.dumps(whole_game(game), ensure_ascii=False) + "\n"


def _csv(game: Game[Any]) -> str:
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
    "csv": Export("csv", "text/csv", _csv),
}
