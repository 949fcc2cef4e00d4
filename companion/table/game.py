"""A game as its log tells it: the actions that stand, those taken back, and the position."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Generic

from companion.errors import Refusal
from companion.store import Entry, Json, Log, Summary
from companion.table.kind import Kind, State, Viewer


@dataclass(frozen=True)
class Step(Generic[State]):
    """An action with the positions on either side of it."""

    entry: Entry
    before: State
    after: State

    @property
    def action(self) -> Json:
        return self.entry.data


@dataclass(frozen=True)
class Game(Generic[State]):
    id: int
    kind: Kind[State]
    setup: Json
    started: str
    secret: bytes = field(repr=False)
    opening: State
    entries: tuple[Entry, ...] = ()  # the whole log, with notes and whatever was taken back
    steps: tuple[Step[State], ...] = ()  # the actions that stand
    undone: tuple[Step[State], ...] = ()  # redo takes the last of these

    @staticmethod
    def replay(kind: Kind[State], log: Log) -> Game[State]:
        return Game(log.id, kind, log.setup, log.started, log.secret, kind.start(log.setup)).extended(log.entries)

    @property
    def revision(self) -> int:
        return len(self.entries)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.opening

    @property
    def summary(self) -> Summary:
        return self.kind.summary(self.state)

    def may_undo(self, viewer: Viewer) -> bool:
        """The shared table may take back anything, and a player what they did on their own phone."""
        return bool(self.steps) and viewer.seat in (None, self.steps[-1].entry.seat)

    def may_redo(self, viewer: Viewer) -> bool:
        return bool(self.undone) and viewer.seat in (None, self.undone[-1].entry.seat)

    def moved_since(self, revision: int) -> bool:
        """Whether a screen at that revision shows an old position. Notes do not count: they change nothing."""
        return not 0 <= revision <= self.revision or any(entry.type != "note" for entry in self.entries[revision:])

    def extended(self, entries: tuple[Entry, ...]) -> Game[State]:
        """The game after more entries, or a refusal of the first that cannot follow."""
        steps, undone = list(self.steps), list(self.undone)
        for entry in entries:
            if entry.type == "action":
                before = steps[-1].after if steps else self.opening
                steps.append(Step(entry, before, self.kind.apply(before, entry.data)))
                undone.clear()
            elif entry.type == "undo":
                if not steps:
                    raise Refusal("nothing-to-undo", "There is nothing to undo.")
                undone.append(steps.pop())
            elif entry.type == "redo":
                if not undone:
                    raise Refusal("nothing-to-redo", "There is nothing to redo.")
                steps.append(undone.pop())
        return replace(self, entries=self.entries + entries, steps=tuple(steps), undone=tuple(undone))
