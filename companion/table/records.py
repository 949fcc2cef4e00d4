"""Plays a text record through its game's rules, for `check` and for import."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from companion.rules.record import Record
from companion.store import Entry
from companion.store.values import as_stored
from companion.table.registry import kind_named
from companion.table.replay import Transition


class Playback:
    """A record whose headers have been read."""

    def __init__(self, record: Record) -> None:
        self._record = record
        with record.at(record.headers["game"]):
            self.kind = kind_named(record.game)
            self.setup = self.kind.read_setup(record)
            self.state = self.kind.start(self.setup)

    @property
    def started(self) -> str | None:
        """The `date:` header, if it is in ISO 8601. Another spelling, such as 01/02/2026, could mean two days."""
        with suppress(KeyError, ValueError):
            return as_stored(datetime.fromisoformat(self._record.headers["date"].text))
        return None

    def steps(self) -> Iterator[Transition[Any]]:
        """Advances `state` an action at a time. The first that is unreadable or illegal raises a `RecordError`."""
        for revision, (line, action) in enumerate(self.kind.read_actions(self._record, self.setup), start=1):
            before = self.state
            with self._record.at(line):
                self.state = self.kind.apply(before, action)
            yield Transition(Entry("action", action.stored(), revision), action, before, self.state)
