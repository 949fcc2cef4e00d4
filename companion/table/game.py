"""A replayed game together with its kind, which plays it on."""

from dataclasses import dataclass, field

from companion.errors import Refusal
from companion.store import Entry, Log, Summary
from companion.table.entries import Data, read_entry
from companion.table.kind import Kind, Secretive, Viewer, check_own, passes
from companion.table.replay import Replay, State


@dataclass(frozen=True)
class Game(Replay[State]):
    kind: Kind[State] = field(kw_only=True)

    @staticmethod
    def replay(kind: Kind[State], log: Log) -> "Game[State]":
        return Game(log.id, log.setup, log.started, log.secret, kind.start(log.setup), kind=kind).extended(log.entries)

    @property
    def summary(self) -> Summary:
        return self.kind.summary(self.state)

    def decide(self, request: object, viewer: Viewer) -> Data:
        state = self.kind.resumed(self) if isinstance(self.kind, Secretive) else self.state
        return self.kind.decide(state, request, viewer)

    def check_undo(self, viewer: Viewer) -> None:
        if not self.steps:
            raise Refusal("nothing-to-undo", "There is nothing to undo.")
        if isinstance(self.kind, Secretive):
            self.kind.check_undo(self, viewer)
        else:
            check_own(self.steps[-1].entry, viewer, "undo")

    def check_redo(self, viewer: Viewer) -> None:
        if not self.undone:
            raise Refusal("nothing-to-redo", "There is nothing to redo.")
        check_own(self.undone[-1].entry, viewer, "redo")

    def may_undo(self, viewer: Viewer) -> bool:
        return passes(lambda: self.check_undo(viewer))

    def may_redo(self, viewer: Viewer) -> bool:
        return passes(lambda: self.check_redo(viewer))

    def extended(self, entries: tuple[Entry, ...]) -> "Game[State]":
        """The game after more entries, or a refusal of the first that cannot follow."""
        kind = self.kind
        return self._replayed(((each, read_entry(each, kind.actions, kind.notes)) for each in entries), kind.apply)
