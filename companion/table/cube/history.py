"""A game's whole log as people read it: every entry in its place, whatever became of it later."""

from dataclasses import dataclass
from typing import Any

from companion.cube.facelets import SOLVED
from companion.rules.cube import play
from companion.rules.cube.record import read_move
from companion.store import Entry
from companion.table.cube import lesson, words
from companion.table.cube.entries import (
    Fault,
    Hinted,
    Note,
    PhoneDismissed,
    PhoneFilms,
    Plan,
    Repair,
    Rescan,
    TrackFound,
    TrackLost,
)
from companion.table.cube.state import CubeReplay, CubeState
from companion.table.entries import CodeRenewed, Details, Remark, Undo
from companion.table.replay import Transition


@dataclass(frozen=True)
class Item:
    """`type` is open, move, accept, concede, swap, undo, redo, withdrawn, or the type of a note."""

    entry: Entry
    what: Any  # the entry's data
    type: str
    text: str
    spoken: str
    before: CubeState
    after: CubeState
    stands: bool = False  # an action that has not been taken back

    @property
    def is_override(self) -> bool:
        return self.type in ("undo", "redo", "rescan") or (self.entry.type == "action" and self.what.by == "table")


def history(game: CubeReplay) -> list[Item]:
    standing = {step.entry.revision for step in game.steps}
    return [_item(each, stands=each.entry.revision in standing) for each in game.transitions]


def _item(transition: Transition[CubeState], stands: bool) -> Item:
    entry, what, state = transition.entry, transition.what, transition.before
    if transition.subject:
        return _reversal(entry, what, transition.subject)
    if entry.type == "note":
        return Item(entry, what, what.tag(), *_note(what, state), state, state)
    return action_item(transition, stands)


def action_item(step: Transition[CubeState], stands: bool = True) -> Item:
    before, after, kind = step.before, step.after, step.what.tag()
    taken = words.faces_taken(before.position, after.position, after.names, after.colour_names)
    what_next = _what_next(after)
    if after.last:
        text = [words.placement(after.last, after.names, after.colour_names), *taken]
    elif kind == "open":
        text = [f"The game opens on a {'solved' if after.start == SOLVED else 'scrambled'} cube."]
    elif kind == "swap":
        text = [f"{after.names['X']} swaps, and takes over X."]
    elif kind == "concede":
        text = []
    else:
        text = ["The cube is accepted as it is.", *taken]
    # Of a move that the players have just made, only the outcome is worth their time.
    is_news = not after.last or (before.is_computers_turn and before.mode == "taps")
    spoken = [*(text if is_news else taken), what_next]
    if after.position.result:
        text.append(what_next)
    return Item(step.entry, step.what, kind, " ".join(text), " ".join(spoken), before, after, stands)


def _what_next(state: CubeState) -> str:
    card = lesson.card(state)
    if not card:
        said = words.what_next(state.position, state.names, state.colour_names)
        return f"{said.removesuffix('.')}, or swaps." if state.may_swap else said
    if card.move and state.mode != "taps":
        return " ".join([card.text, *words.directions(play(state.position, card.move), state.colour_names)])
    return card.text


def _reversal(entry: Entry, what: object, step: Transition[CubeState]) -> Item:
    last = step.after.last
    subject = {"open": "The opening", "accept": "Accepting the cube", "concede": "Conceding", "swap": "The swap"}.get(
        step.what.tag(), ""
    )
    subject = f"Turn {last.after.turns} ({last.move})" if last else subject
    if entry.type == "redo":
        kind, text, before, after = "redo", f"{subject} is restored.", step.before, step.after
    elif what == Undo("referee"):
        text = f"{subject} is withdrawn: the cube does not bear it out."
        kind, before, after = "withdrawn", step.after, step.before
    else:
        kind, text, before, after = "undo", f"{subject} is undone.", step.after, step.before
    spoken = text.replace(f" ({last.move})", "") if last else text
    if after.start:
        spoken += f" {_what_next(after)}"
    return Item(entry, what, kind, text, spoken, before, after)


def _note(note: Note, state: CubeState) -> tuple[str, str]:
    """As it is written, and as it is spoken."""
    mover, colours = state.names[state.position.player], state.colour_names
    match note:
        case Details():
            return "The game's title, place and note are set.", ""
        case Fault(_, text, repair):
            return text, " ".join([text, *repair[:1]])
        case Plan(move):
            chosen = read_move(move)
            directions = words.directions(play(state.position, chosen), colours)
            return f"{mover} chooses {words.cell(chosen, colours)}.", " ".join(directions)
        case Rescan():
            return "The players ask for a rescan.", "Show me all six faces."
        case TrackLost(at):
            where = "" if at is None else f", {words.clock(at)} into the video"
            when = f"after turn {state.position.turns}" if state.position.turns else "before its first turn"
            spoken = "I have lost track of the game. Turn the cube over slowly, so that I see each side."
            return f"The referee lost track of the game {when}{where}.", spoken
        case TrackFound():
            return "The referee found the game again.", "I have found the game again."
        case CodeRenewed(place):
            return f"The QR code for the {place} is renewed.", ""
        case Repair():
            text = "The cube is right again."
        case Hinted(move, reason):
            text = f"A hint for {mover}: {words.cell(read_move(move), colours)}. {reason}"
        case PhoneFilms():
            text = "A phone is the camera."
        case PhoneDismissed():
            text = "The phone is no longer the camera."
        case Remark():
            text = note.text
    return text, text
