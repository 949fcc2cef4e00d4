"""Shows today's referee what a report's referee was shown, with the players' overrides where they fell."""

import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from companion.errors import CompanionError, Refusal
from companion.live.reports.archive import Contents, read_report
from companion.live.session import Call, Session
from companion.store import Entry
from companion.table import TABLE, Tables
from companion.table.cube import REFEREE
from companion.table.entries import read_entry

_REFUSED = (Refusal, msgspec.ValidationError)
_NO_PICTURE = np.zeros((8, 8, 3), np.uint8)


def replay_report(path: Path, tables: Tables) -> tuple[Session, Iterator[Call]] | None:
    """A session on a new stored game, and its calls as the report is replayed. None if the file is no ZIP."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return None
    report = read_report(path)
    setup = {key: value for key, value in report.setup.items() if value is not None}
    mode = "video" if setup.get("mode") == "video" else "camera"
    game_id = tables.create("cube", setup | {"mode": mode, "profile": None}).id
    try:
        for entry in report.log[: report.recording.sightings[0].revision]:
            _enter(tables, game_id, entry)
    except _REFUSED as refusal:
        tables.delete(game_id)
        raise CompanionError(f"{path} is a damaged report. {refusal}") from refusal
    session = Session(tables, game_id, report.recording.calibration)
    return session, _calls(report, session, tables)


def _calls(report: Contents, session: Session, tables: Tables) -> Iterator[Call]:
    sightings, ruled = report.recording.sightings, report.recording.ruled
    overrides = deque(entry for entry in report.log[sightings[0].revision :] if entry.revision not in ruled)
    for sighting in sightings:
        while overrides and overrides[0].revision <= sighting.revision:
            with suppress(*_REFUSED):  # today's referee may have ruled otherwise, and left nothing to put right
                _enter(tables, session.game.id, overrides.popleft())
        session.catch_up()
        if sighting.is_first:
            session.start_again()
        yield from session.see(_NO_PICTURE, sighting.faces, sighting.seconds)
    if session.game.state.mode == "video":
        yield from session.finish()


def _enter(tables: Tables, game_id: int, entry: Entry) -> None:
    game = tables.game(game_id)
    what = read_entry(entry, game.kind.actions, game.kind.notes)
    match entry.type:
        case "action":
            tables.act(game_id, game.revision, what, REFEREE if what.by == "referee" else TABLE)
        case "undo":
            tables.undo(game_id, game.revision, why=what)
        case "redo":
            tables.redo(game_id, game.revision)
        case "note":
            tables.note(game_id, what)
