"""A game's title, place and note: in its log, and as headers of a record."""

import unicodedata
from typing import Any

from msgspec import structs

from companion.rules.record import HEADERS_FOR_PEOPLE, Record
from companion.table.entries import Details
from companion.table.replay import Replay


def details_of(game: Replay[Any]) -> Details:
    return tidied(next(game.latest(Details), Details()))


def tidied(details: Details) -> Details:
    """As a record reads them back. Only the note may have several lines."""
    lines = filter(None, map(_one_line, details.note.splitlines()))
    return Details(_one_line(details.title), _one_line(details.place), "\n".join(lines))


def from_record(record: Record) -> Details:
    return tidied(Details(**{key: line.text for key, line in record.headers.items() if key in HEADERS_FOR_PEOPLE}))


def headers(details: Details) -> list[str]:
    return [f"{key}: {line}" for key, text in structs.asdict(details).items() for line in text.splitlines()]


def _one_line(text: str) -> str:
    spaced = "".join(" " if unicodedata.category(character) == "Cc" else character for character in text)
    return " ".join(unicodedata.normalize("NFC", spaced).split())
