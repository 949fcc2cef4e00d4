"""What a board game's log holds. This is a stored format: see `companion.table.entries`."""

from companion.table.entries import CodeRenewed, Data, Details, Remark


class Tap(Data, frozen=True):
    """The record lines of one tap, with all that followed by itself, so that one undo takes back one tap.

    As the game's only action, it has no tag.
    """

    lines: tuple[str, ...]
    luck: tuple[tuple[int, int], ...] = ()  # in a dealt game, an item for each toll among the lines
    pile: tuple[str, ...] | None = None  # in a dealt game, the order into which the pile was first shuffled
    replaces: bool = False  # the lines stand in for an assumed toll's tap and any pairs since, to waive it
    thrown: int | None = None  # what the companion's own die showed, if another number was played


class Throw(Data, frozen=True, tag="die"):
    turn: int
    seat: int
    die: int


class UndoAsked(Data, frozen=True, tag="undo-asked"):
    seat: int | None  # None is the shared table


class UndoDeclined(Data, frozen=True, tag="undo-declined"):
    seat: int | None


Note = Throw | UndoAsked | UndoDeclined | Remark | Details | CodeRenewed
