"""What a kind of game provides, so that storing, undo, export, `check` and the JSON API work for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

import msgspec

from companion.errors import Refusal
from companion.rules.record import Line, Record
from companion.store import Entry, Json, Summary
from companion.table.entries import Data
from companion.table.replay import Replay, State

Shape = TypeVar("Shape")


@dataclass(frozen=True)
class Viewer:
    """Who looks or acts: the player with this index, or the shared table for None."""

    seat: int | None = None
    guest: bool = False  # the shared table on a phone, which any player may be holding


TABLE = Viewer()
TABLE_PHONE = Viewer(guest=True)


@dataclass(frozen=True)
class Report:
    """What `companion check` prints for one action: `data` with --json, otherwise `text`."""

    data: Json
    text: str


class Kind(Protocol[State]):
    """A kind of game. `State` is a frozen position; a set-up is JSON, stored as it is.

    Any method may raise a `Refusal`. Only `set_up`, `rematch` and `decide` may use chance.
    """

    name: str  # in records, addresses and the store
    actions: Any  # the type of its actions
    notes: Any  # and of its notes

    def set_up(self, request: Json) -> Json:
        """Checks a request for a new game and returns the set-up to store."""

    def rematch(self, game: Replay[State], players: Sequence[str] | None) -> Json:
        """The request for the next game at this table, between those players or else the same."""

    def start(self, setup: Json) -> State: ...

    def decide(self, state: State, request: object, viewer: Viewer) -> Data:
        """Checks an untrusted request, and the viewer's right to make it, and returns the action to store."""

    def apply(self, state: State, action: Any) -> State:
        """The position after a stored action. Pure, because every replay calls it again."""

    def summary(self, state: State) -> Summary: ...

    def private_seats(self, game: Replay[State]) -> tuple[str | None, ...]:
        """By seat, the name of each player who needs a screen, or None for the computer. Empty without secrets."""

    def view(self, game: Replay[State], viewer: Viewer) -> Json:
        """All that the live page shows to this viewer, and nothing that they may not know."""

    def review(self, game: Replay[State]) -> Json:
        """The whole game for the review page and the JSON export. Every player can read it."""

    def read_setup(self, record: Record) -> Json:
        """The set-up to store for a record's headers."""

    def read_actions(self, record: Record, setup: Json) -> Iterator[tuple[Line, Data]]:
        """The actions to store for a record's body, lazily, so that a late mistake hides no earlier move."""

    def report(self, before: State, action: Any, after: State) -> Report: ...

    def write_record(self, game: Replay[State]) -> str: ...

    def rows(self, game: Replay[State]) -> list[list[object]]:
        """The CSV export, its header first."""


@runtime_checkable
class Secretive(Protocol[State]):
    """What a kind also provides if its actions can show something hidden, which no undo makes anyone forget."""

    def check_undo(self, game: Replay[State], viewer: Viewer) -> None:
        """Refuses a viewer who may not take back the last action. It stands in for `check_own`."""

    def resumed(self, game: Replay[State]) -> State:
        """The state on which the next action is decided, mindful of what was seen and then taken back."""


def check_own(entry: Entry, viewer: Viewer, verb: str) -> None:
    """The shared table may undo or redo anything, and a player what they did on their own phone."""
    if viewer.seat not in (None, entry.seat):
        raise Refusal("forbidden", f"Only the shared table can {verb} another player's move.")


def passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True


def parse(request: object, shape: type[Shape]) -> Shape:
    """Untrusted JSON as a dataclass or `msgspec.Struct`, or a refusal that names the field at fault."""
    try:
        return msgspec.convert(request, shape)
    except msgspec.ValidationError as error:
        raise Refusal("bad-request", f"The request is malformed: {error}.") from error
