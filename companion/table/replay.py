"""A game as its log tells it: the actions that stand, those taken back, and the position."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from companion.errors import Refusal
from companion.store import Entry, Json

State = TypeVar("State")
Sought = TypeVar("Sought")


@dataclass(frozen=True)
class Transition(Generic[State]):
    """An entry of the log, with the positions on either side of it."""

    entry: Entry
    what: Any  # the entry's data, as one of its kind's types
    before: State
    after: State
    subject: "Transition[State] | None" = None  # the action that an undo takes back, or a redo puts back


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

    def latest(self, *types: type[Sought]) -> Iterator[Sought]:
        """The data of every entry of those types, the newest first."""
        return (each.what for each in reversed(self.transitions) if isinstance(each.what, types))

    def standing(self, sought: type[Sought], ended_by: type) -> Sought | None:
        """The data of the newest entry of the first type, unless one of the second has come since."""
        last = next(self.latest(sought, ended_by), None)
        return last if isinstance(last, sought) else None

    def moved_since(self, revision: int) -> bool:
        """Whether a screen at that revision shows an old position. Notes do not count: they change nothing."""
        return not 0 <= revision <= self.revision or any(entry.type != "note" for entry in self.entries[revision:])

    def check_unmoved(self, revision: int) -> None:
        if self.moved_since(revision):
            raise Refusal("stale", "Someone else got there first, so this was not played again.")

    def _replayed(self, entries: Iterable[tuple[Entry, Any]], apply: Callable[[State, Any], State]) -> Self:
        steps, undone, state = list(self.steps), list(self.undone), self.state
        added: list[Transition[State]] = []
        for entry, what in entries:
            if entry.type == "action":
                transition = Transition(entry, what, state, apply(state, what))
                steps.append(transition)
                undone.clear()
            elif entry.type == "undo":
                if not steps:
                    raise Refusal("nothing-to-undo", "There is nothing to undo.")
                undone.append(steps.pop())
                transition = Transition(entry, what, state, undone[-1].before, undone[-1])
            elif entry.type == "redo":
                if not undone:
                    raise Refusal("nothing-to-redo", "There is nothing to redo.")
                steps.append(undone.pop())
                transition = Transition(entry, what, state, steps[-1].after, steps[-1])
            else:
                transition = Transition(entry, what, state, state)
            added.append(transition)
            state = transition.after
        return replace(
            self,
            entries=(*self.entries, *(transition.entry for transition in added)),
            transitions=(*self.transitions, *added),
            steps=tuple(steps),
            undone=tuple(undone),
        )
