"""Bringing in a game from a file or a backup, so that one that is here already does not count twice.

Two copies are one game if they began at one moment and one log is the start of the other. An *abridged* copy, such as
a record gives, has no log to go by, so its moves are compared instead.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.store import Entry, Json, Log, Pictures, Store, StoreError, Summary
from companion.table.game import Game
from companion.table.logs import UNPLAYABLE
from companion.table.registry import kind_named

# Keys of a set-up: the number of entries with which an abridged copy came, and that its start is only its import's.
_ABRIDGED, _UNDATED = "abridged", "undated"

_Step = Literal["keep", "extend", "replace"]


class Merged(NamedTuple):
    id: int
    outcome: Literal["added", "continued", "present"]


def abridged(setup: Json, entries: int, is_dated: bool) -> Json:
    return setup | {_ABRIDGED: entries} | ({} if is_dated else {_UNDATED: True})


def merge(store: Store, log: Log, summary: Summary, pictures: Pictures, others: Collection[int | bytes] = ()) -> Merged:
    """In one transaction. `others` has the ids and secrets of games that are known to be other games than this."""
    with store.exclusively():
        namesakes = store.namesakes(summary, log.started)
        for namesake in sorted(namesakes, key=lambda each: each.secret != log.secret):
            is_other = namesake.id in others or (namesake.secret != log.secret and namesake.secret in others)
            may_be_twin = namesake.started == log.started or _UNDATED in namesake.setup or _UNDATED in log.setup
            if is_other or not may_be_twin or not (here := sound_log(store, namesake.id)):
                continue
            match _by_log(here, log) or _by_moves(here, log):
                case "keep":
                    return Merged(here.id, "present")
                case "extend":
                    store.extend(here.id, log.entries[len(here.entries) :], summary, pictures)
                    return Merged(here.id, "continued")
                case "replace":
                    store.delete(here.id)
                    return Merged(store.add(replace(log, id=here.id), summary, pictures), "continued")
        return Merged(store.add(log, summary, pictures), "added")


def sound_log(store: Store, game_id: int) -> Log | None:
    try:
        return store.load(game_id)
    except StoreError as error:
        if error.code != "damaged":
            raise
        return None


def _by_log(here: Log, new: Log) -> _Step | None:
    pairs = list(zip(here.entries, new.entries, strict=False))
    if (here.kind, here.setup, here.started) != (new.kind, new.setup, new.started):
        return None
    if any(replace(ours, has_picture=theirs.has_picture) != theirs for ours, theirs in pairs):
        return None
    if len(new.entries) < len(here.entries):
        return "keep"
    if _pictured(new.entries[: len(pairs)]) > _pictured(here.entries):  # a phone's export has no pictures
        return "replace"
    return "extend" if len(new.entries) > len(here.entries) else "keep"


def _by_moves(here: Log, new: Log) -> _Step | None:
    """A game that went on differently in two places is two games."""
    if _ABRIDGED not in here.setup and _ABRIDGED not in new.setup:
        return None
    ours, theirs = _record_lines(here), _record_lines(new)
    shared = min(len(ours), len(theirs))
    is_dated_alike = here.started == new.started and _UNDATED not in new.setup
    # Without a date only a whole game tells, as many begin alike. A record with no moves tells only of its own import.
    is_told = is_dated_alike or (ours == theirs and bool(new.entries or _UNDATED in here.setup))
    if not (shared and is_told and ours[:shared] == theirs[:shared]):
        return None
    is_as_imported = here.setup.get(_ABRIDGED) == len(here.entries)
    if is_as_imported and (len(theirs) > len(ours) or (theirs == ours and _ABRIDGED not in new.setup)):
        return "replace"
    return "keep" if len(theirs) <= len(ours) else None


def _pictured(entries: Sequence[Entry]) -> set[int]:
    return {entry.revision for entry in entries if entry.has_picture}


def _record_lines(log: Log) -> list[str]:
    """Its headers and the moves that stand. Empty for a log that does not replay."""
    try:
        kind = kind_named(log.kind)
        return [line for line in kind.write_record(Game.replay(kind, log)).splitlines() if not line.startswith("#")]
    except UNPLAYABLE:
        return []
