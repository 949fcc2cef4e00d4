"""Rebuilds a game from the `review` of a JSON export, which is all that the first release's exports hold."""

from collections.abc import Iterator
from datetime import datetime
from itertools import permutations

from companion.errors import Refusal
from companion.rules.board.position import CORNERS
from companion.store import Entry, Json
from companion.store.values import as_stored
from companion.table.logs import Contents
from companion.table.registry import kind_named

_CUBE_POSITION = ("colours", "marks", "won", "must_play", "result")


def read_review(game: str, review: Json, started: str) -> Contents:
    """Refuses a review whose moves do not lead to its own positions."""
    kind = kind_named(game)
    readings, positions = _READERS[game]
    for contents in readings(review, started):
        if positions(kind.review(contents.replayed(kind))) == positions(review):
            return contents
    raise Refusal("unreadable", "Its moves do not lead to its positions.")


def _cube_readings(review: Json, _: str) -> Iterator[Contents]:
    mode = review["mode"]
    setup = {
        "players": [review["names"]["X"], review["names"]["O"]],
        "rules": review["rules"],
        "mode": mode,
        "start": review["start"] if mode == "taps" else None,
        "scheme": review.get("scheme", {}),
        "profile": None,
        "reset": None,
    }
    yield Contents(setup, [_cube_entry(row, revision, mode) for revision, row in enumerate(review["log"], start=1)])


def _cube_entry(row: Json, revision: int, mode: str) -> Entry:
    kind, position, time = row["type"], row["position"], as_stored(datetime.fromisoformat(row["time"]))
    if kind in ("undo", "redo"):
        return Entry(kind, {}, revision, time)
    if kind == "withdrawn":
        return Entry("undo", {"by": "referee"}, revision, time)
    if kind in ("repaired", "rescan"):
        return Entry("note", {"type": kind}, revision, time)
    if kind == "fault":
        fault = {"type": kind, "kind": row["fault"], "text": row["text"], "repair": row["repair"]}
        return Entry("note", fault, revision, time)
    details = {
        "open": {"colours": position["colours"]},
        "move": {"move": row["move"]},
        "accept": {key: position[key] for key in ("colours", "marks", "player")} | {"face": position["must_play"]},
    }[kind]
    by = {"by": "table"} if row["override"] else {} if mode == "taps" else {"by": "referee"}
    return Entry("action", {"type": kind, **details, **by}, revision, time)


def _cube_positions(review: Json) -> object:
    return [[row["position"][key] for key in _CUBE_POSITION] for row in review["log"]]


def _board_readings(review: Json, started: str) -> Iterator[Contents]:
    """The review shows no corners, only the pieces before the first roll, which a correction may have moved."""
    lines = [move["line"] for turn in review["turns"] for move in turn["moves"]]
    entries = [Entry("action", {"lines": [line]}, revision, started) for revision, line in enumerate(lines, start=1)]
    players = review["turns"][0]["position"]["players"]

    def pieces_at_home(corners: tuple[int, ...]) -> int:
        return sum(player["pieces"].count(corner) for player, corner in zip(players, corners, strict=True))

    for corners in sorted(permutations(CORNERS, len(players)), key=pieces_at_home, reverse=True):
        seats = zip(players, corners, review["colours"], strict=True)
        seated = [{"name": player["name"], "corner": corner, "colour": colour} for player, corner, colour in seats]
        yield Contents({"players": seated, "rules": review["rules"]}, entries)


def _board_positions(review: Json) -> object:
    return [
        [list(player["pieces"]), player["hand"], [house["space"] for house in player["houses"]]]
        for turn in review["turns"]
        for player in turn["position"]["players"]
    ]


_READERS = {"cube": (_cube_readings, _cube_positions), "board": (_board_readings, _board_positions)}
