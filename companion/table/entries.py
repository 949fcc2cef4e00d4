"""The data of the log entries that every kind of game has. Each kind adds its own, in its `entries` module.

These types are a stored format. To change one is to raise the versions of the store, the JSON export and reports.
"""

from typing import Any, Literal

import msgspec

from companion.store import Entry, Json


class Data(msgspec.Struct, frozen=True, omit_defaults=True):
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    def stored(self) -> Json:
        """As it reads back from the store."""
        return msgspec.json.decode(msgspec.json.encode(self), type=Json)


class Undo(Data, frozen=True):
    by: Literal["referee"] | None = None  # who withdraws a ruling; any other undo is the players' own


class Redo(Data, frozen=True):
    pass


class Remark(Data, frozen=True, tag="remark"):
    """Something that befell the camera, a video or the referee, and not the game."""

    text: str
    about: str = ""


class Details(Data, frozen=True, tag="details"):
    """What the players say of the game. It replaces what they said before."""

    title: str = ""
    place: str = ""
    note: str = ""


class CodeRenewed(Data, frozen=True, tag="code-renewed"):
    """The earlier QR codes for that place no longer open it."""

    place: str


def read_entry(entry: Entry, actions: Any, notes: Any) -> Any:
    """Its data as one of the kind's types. Raises msgspec.ValidationError."""
    if entry.type == "note":
        return msgspec.convert({"type": "remark"} | entry.data, notes)  # in format 1, a note of plain text had no type
    return msgspec.convert(entry.data, {"action": actions, "undo": Undo, "redo": Redo}[entry.type])
