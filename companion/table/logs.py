"""The `log` of a JSON export: the set-up and every entry as they are stored, so that an import is the same game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any

import msgspec

from companion.errors import Refusal
from companion.store import Entry, Json, Log, Pictures
from companion.store.values import EntryType, as_stored, new_secret
from companion.table.game import Game
from companion.table.kind import Kind

FORMAT = 2
UNPLAYABLE = (Refusal, ArithmeticError, AttributeError, LookupError, TypeError, ValueError, msgspec.DecodeError)
"""What the rules may raise on a log that they did not write."""

Moment = Annotated[datetime, msgspec.Meta(tz=True)]


@dataclass(frozen=True)
class Contents:
    """What a file holds of a game, ready for the store."""

    setup: Json
    entries: Sequence[Entry]
    pictures: Pictures = field(default_factory=dict)

    def log(self, kind: Kind[Any], started: str) -> Log:
        entries = tuple(replace(entry, has_picture=entry.revision in self.pictures) for entry in self.entries)
        return Log(0, kind.name, self.setup, started, new_secret(), entries)

    def replayed(self, kind: Kind[Any]) -> Game[Any]:
        """The game that it would be, without storing it."""
        return Game.replay(kind, self.log(kind, ""))


class _Entry(msgspec.Struct, omit_defaults=True):
    type: EntryType
    time: Moment
    data: Json
    seat: Annotated[int, msgspec.Meta(ge=0, le=3)] | None = None
    picture: bytes | None = None  # base64 in the file


class _Log(msgspec.Struct):
    format: int
    setup: Json
    entries: list[_Entry]


def exported_log(game: Game[Any], pictures: Pictures) -> Json:
    entries = [
        _Entry(entry.type, datetime.fromisoformat(entry.time), entry.data, entry.seat, pictures.get(entry.revision))
        for entry in game.entries
    ]
    exported: Json = msgspec.to_builtins(_Log(FORMAT, game.setup, entries))
    return exported


def read_log(exported: Json) -> Contents:
    log = msgspec.convert(exported, _Log)
    numbered = list(enumerate(log.entries, start=1))
    entries = [Entry(entry.type, entry.data, number, as_stored(entry.time), entry.seat) for number, entry in numbered]
    return Contents(log.setup, entries, {number: entry.picture for number, entry in numbered if entry.picture})
