"""What goes into the store and comes out of it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from secrets import token_bytes
from typing import Any, Literal, NamedTuple

Json = dict[str, Any]
EntryType = Literal["action", "undo", "redo", "note"]


def now() -> str:
    """The time as the store keeps it: ISO 8601, UTC, whole seconds."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def new_secret() -> bytes:
    return token_bytes(32)


def as_stored(moment: datetime) -> str:
    """A time from a file, in the same form."""
    if not 1971 <= moment.year <= 2999:  # not every system can show the others in local time
        raise ValueError(f"{moment} is out of range")
    return moment.astimezone(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Summary:
    """What the list of games shows. `result` is a short phrase such as "Ana won", and None until the end."""

    players: tuple[str, ...]
    turns: int
    result: str | None


@dataclass(frozen=True)
class Entry:
    """One line of a game's log.

    An `action` changes the position, `undo` takes back the last action that stands, `redo` puts it back,
    and a `note` only narrates.
    """

    type: EntryType
    data: Json
    revision: int  # the game's revision once this entry is in; the first entry's is 1
    time: str = field(default_factory=now)
    seat: int | None = None  # the player whose phone sent it
    has_picture: bool = False


@dataclass(frozen=True)
class Log:
    """A whole stored game."""

    id: int
    kind: str
    setup: Json
    started: str
    secret: bytes = field(repr=False)  # signs the game's invitations
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Listing:
    """A stored game as the list shows it, read without replaying. A damaged one has whatever could be read."""

    id: int
    kind: str
    started: str | None
    summary: Summary
    setup: Json = field(default_factory=dict, repr=False)
    damaged: bool = False


class Namesake(NamedTuple):
    """Enough of a stored game to tell whether it is worth comparing with another."""

    id: int
    secret: bytes
    started: str
    setup: Json
