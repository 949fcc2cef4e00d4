"""A game as its log tells it: the actions that stand, those taken back, and the position."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from companion.errors import Refusal
from companion.store import Entry, Json

State = TypeVar("State")


@dataclass(frozen=True)
class Transition(Generic[State]):
    """An entry of the log, with the positions on either side of it."""

    entry: Entry
    before: State
    after: State
    subject: "Transition[State] | None" = None  # the action that an undo takes back, or a redo puts back

    @property
    def action(self) -> Json:
        return self.entry.data


@dataclass(frozen=True)
class Replay(Generic[State]):
    id: int
    setup: Json
    started: str
    secret: bytes = field(repr=False)
    opening: State
    entries: tuple[Entry, ...] = ()  # the whole log, with notes and whatever was taken back
    transitions: tuple[Transition[State], ...] = ()  # one for each entry
    steps: tuple[Transition[State], ...] = ()  # the actions that stand
    undone: tuple[Transition[State], ...] = ()  # redo takes the last of these

    @property
    def revision(self) -> int:
        return len(self.entries)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.opening

    def moved_since(self, revision: int) -> bool:
        """Whether a screen at that revision shows an old position. Notes do not count: they change nothing."""
        return not 0 <= revision <= self.revision or any(entry.type != "note" for entry in self.entries[revision:])

    def check_unmoved(self, revision: int) -> None:
        if self.moved_since(revision):
            raise Refusal("stale", "Someone else got there first, so this was not played again.")

    def _replayed(self, entries: Iterable[Entry], apply: Callable[[State, Json], State]) -> Self:
        steps, undone, state = list(self.steps), list(self.undone), self.state
        added: list[Transition[State]] = []
        for entry in entries:
            if entry.type == "action":
                transition = Transition(entry, state, apply(state, entry.data))
                steps.append(transition)
                undone.clear()
            elif entry.type == "undo":
                if not steps:
                    raise Refusal("nothing-to-undo", "There is nothing to undo.")
                undone.append(steps.pop())
                transition = Transition(entry, state, undone[-1].before, undone[-1])
            elif entry.type == "redo":
                if not undone:
                    raise Refusal("nothing-to-redo", "There is nothing to redo.")
                steps.append(undone.pop())
                transition = Transition(entry, state, steps[-1].after, steps[-1])
            else:
                transition = Transition(entry, state, state)
            added.append(transition)
            state = transition.after
        return replace(
            self,
            entries=(*self.entries, *(transition.entry for transition in added)),
            transitions=(*self.transitions, *added),
            steps=tuple(steps),
            undone=tuple(undone),
        )
