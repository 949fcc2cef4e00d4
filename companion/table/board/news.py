"""What the caption shows and the voice says about the latest entry in the log."""

from companion.store import Json
from companion.table.board import tracked
from companion.table.board.entries import Note, Throw, UndoAsked, UndoDeclined
from companion.table.board.narration import announcement, sentence, told, who
from companion.table.board.state import BoardState
from companion.table.entries import CodeRenewed
from companion.table.replay import Replay, Transition


def news(game: Replay[BoardState]) -> Json:
    """`caption`, and the part of it that is `spoken`."""
    state = game.state
    latest = game.transitions[-1] if game.transitions else None
    if latest and latest.entry.type == "undo" and latest.subject:
        return {"caption": f"Undone: {_undone(latest.subject)}", "spoken": ""}
    if latest and latest.entry.type == "note" and (said := _note(latest.what, state)):
        return {"caption": said, "spoken": said}
    spoken = announcement(state)
    quiet = sentence(state.plays[-1], state.settings) if state.plays else f"{state.position.names[0]} goes first."
    return {"caption": spoken or quiet, "spoken": spoken}


def _undone(step: Transition[BoardState]) -> str:
    if step.what.replaces:
        return f"{sentence(tracked.waived_by(step), step.after.settings)} It is paid again, and the roll stands."
    return told(step.after)


def _note(note: Note, state: BoardState) -> str | None:
    match note:
        case Throw(die=die):
            deed = f"rolls {die}"
        case UndoAsked():
            deed = "asks to undo the last move"
        case UndoDeclined():
            deed = "lets the last move stand"
        case CodeRenewed():
            return "A QR code is renewed."
        case _:
            return None
    name = who(note.seat, state.position)
    return f"{name.capitalize() if note.seat is None else name} {deed}."
