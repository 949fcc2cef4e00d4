"""A replayed game together with its kind, which plays it on."""

from dataclasses import dataclass, field

from companion.store import Entry, Log, Summary
from companion.table.kind import Kind, Viewer
from companion.table.replay import Replay, State, Transition

Step = Transition  # until its last user has moved


@dataclass(frozen=True)
class Game(Replay[State]):
    kind: Kind[State] = field(kw_only=True)

    @staticmethod
    def replay(kind: Kind[State], log: Log) -> "Game[State]":
        return Game(log.id, log.setup, log.started, log.secret, kind.start(log.setup), kind=kind).extended(log.entries)

    @property
    def summary(self) -> Summary:
        return self.kind.summary(self.state)

    def may_undo(self, viewer: Viewer) -> bool:
        """The shared table may take back anything, and a player what they did on their own phone."""
        return bool(self.steps) and viewer.seat in (None, self.steps[-1].entry.seat)

    def may_redo(self, viewer: Viewer) -> bool:
        return bool(self.undone) and viewer.seat in (None, self.undone[-1].entry.seat)

    def extended(self, entries: tuple[Entry, ...]) -> "Game[State]":
        """The game after more entries, or a refusal of the first that cannot follow."""
        return self._replayed(entries, self.kind.apply)
