"""Undo in a dealt game. What showed a card or an answer is taken back only by agreement, and the log tells of it.

A player asks, and then another player or the host undoes.
"""

from dataclasses import dataclass

from companion.errors import Refusal
from companion.rules.board import Ask, Concede, Draw, Pair, Toll
from companion.rules.board.miscounts import taken_back_by
from companion.table.board import die
from companion.table.board.entries import UndoAsked, UndoDeclined
from companion.table.board.state import BoardState
from companion.table.kind import TABLE, Viewer, check_own, passes
from companion.table.replay import Replay, Transition


@dataclass(frozen=True)
class TakeBack:
    """An undo of something that had been seen. A seat of None is the shared table."""

    subject: Transition[BoardState]
    seat: int | None  # who undid it
    request: UndoAsked | None  # None if nobody had asked


def check_undo(game: Replay[BoardState], viewer: Viewer) -> None:
    if viewer == TABLE or ((asked := request(game)) and _may_agree(asked.seat, viewer)):
        return
    if _needs_agreement(game):
        raise Refusal("needs-agreement", "Another player or the host must agree before that is taken back.")
    check_own(game.steps[-1].entry, viewer, "undo")


def request(game: Replay[BoardState], revision: int | None = None) -> UndoAsked | None:
    """The request that awaits an answer, now or at an earlier revision. Any move ends it."""
    for index in reversed(range(game.revision if revision is None else revision)):
        logged = game.transitions[index]
        if logged.entry.type != "note" or isinstance(logged.what, UndoDeclined):
            break
        if isinstance(logged.what, UndoAsked):
            return logged.what
    return None


def ask(game: Replay[BoardState], viewer: Viewer) -> UndoAsked:
    """The note for a new request."""
    if request(game):
        raise Refusal("stale", "Somebody has already asked to take that back.")
    if viewer == TABLE or not (game.steps and _needs_agreement(game)):
        raise Refusal("bad-request", "There is nothing to undo that needs agreement.")
    return UndoAsked(viewer.seat)


def may_ask(game: Replay[BoardState], viewer: Viewer) -> bool:
    return passes(lambda: ask(game, viewer))


def decline(game: Replay[BoardState], viewer: Viewer) -> UndoDeclined:
    """The note with which anybody at the table, the asker included, ends a request."""
    if not request(game):
        raise Refusal("stale", "Nobody is asking to take anything back.")
    return UndoDeclined(viewer.seat)


def take_backs(game: Replay[BoardState]) -> list[TakeBack]:
    return [
        TakeBack(transition.subject, transition.entry.seat, request(game, index))
        for index, transition in enumerate(game.transitions if game.opening.cards else ())
        if transition.entry.type == "undo" and transition.subject and _reveals(transition.subject)
    ]


def lasting(game: Replay[BoardState]) -> list[TakeBack]:
    """The last undo of each move that has not been put back."""
    standing = {step.entry.revision for step in game.steps}
    by_move = {each.subject.entry.revision: each for each in take_backs(game)}
    return [each for revision, each in by_move.items() if revision not in standing]


def has_shown_the_pile(game: Replay[BoardState]) -> bool:
    """Whether a card that somebody has seen may have gone back to a known place in it."""
    plays = (made for step in game.steps for made in step.after.plays if made.cards)
    return bool(take_backs(game)) or any(
        isinstance(made.move, Concede) or taken_back_by(made.before, made.move) for made in plays
    )


def _reveals(step: Transition[BoardState]) -> bool:
    """The end does too, however it comes, as it opens every hand."""
    plays = step.after.plays
    return any(made.cards and (isinstance(made.move, Ask | Draw | Toll | Pair) or made.after.winner) for made in plays)


def _needs_agreement(game: Replay[BoardState]) -> bool:
    """Dice count too: the computer would roll afresh, and a move could be mended to suit the next player's throw."""
    last = game.steps[-1]
    by_computer = last.entry.seat is not None and game.state.settings.computers[last.entry.seat]
    return bool(game.state.cards and (_reveals(last) or by_computer or die.thrown(game)))


def _may_agree(asker: int | None, viewer: Viewer) -> bool:
    """One person may hold their own phone and the shared table's, so the two never count as two people."""
    return asker is not None and viewer.seat not in (None, asker)
