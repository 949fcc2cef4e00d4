"""A game's whole log as people read it: every entry in its place, whatever became of it later.

Beside actions, the log holds these for ever:

    note  {"type": "fault", "kind": ..., "text": ..., "repair": [sentence, ...]}
    note  {"type": "repaired"}
    note  {"type": "rescan"}
    note  {"type": "remark", "text": ..., "about": ...}      what became of the camera or the video
    note  {"type": "plan", "move": "G1/R"}                   the computer's choice, to be made on a real cube
    note  {"type": "hint", "move": "G1/R", "reason": ...}
    undo  {"by": "referee"}     a withdrawn ruling; any other undo is the players' own
"""

from dataclasses import dataclass

from companion.cube.facelets import SOLVED
from companion.rules.cube import play
from companion.rules.cube.record import read_move
from companion.store import Entry
from companion.table.cube import lesson, words
from companion.table.cube.state import CubeReplay, CubeState
from companion.table.replay import Transition


@dataclass(frozen=True)
class Item:
    """`type` is open, move, accept, undo, redo, withdrawn, or the type of a note."""

    entry: Entry
    type: str
    text: str
    spoken: str
    before: CubeState
    after: CubeState
    stands: bool = False  # an action that has not been taken back

    @property
    def is_override(self) -> bool:
        return self.type in ("undo", "redo", "rescan") or self.entry.data.get("by") == "table"


def history(game: CubeReplay) -> list[Item]:
    standing = {step.entry.revision for step in game.steps}
    return [_item(each, stands=each.entry.revision in standing) for each in game.transitions]


def _item(transition: Transition[CubeState], stands: bool) -> Item:
    if transition.subject:
        return _reversal(transition.entry, transition.subject)
    if transition.entry.type == "note":
        return _note(transition.entry, transition.before)
    return action_item(transition, stands)


def action_item(step: Transition[CubeState], stands: bool = True) -> Item:
    before, after, kind = step.before, step.after, step.action["type"]
    taken = words.faces_taken(before.position, after.position, after.names, after.colour_names)
    what_next = _what_next(after)
    if after.last:
        text = [words.placement(after.last, after.names, after.colour_names), *taken]
    elif kind == "open":
        text = [f"The game opens on a {'solved' if after.start == SOLVED else 'scrambled'} cube."]
    else:
        text = ["The cube is accepted as it is.", *taken]
    # Of a move that the players have just made, only the outcome is worth their time.
    is_news = not after.last or (before.is_computers_turn and before.mode == "taps")
    spoken = [*(text if is_news else taken), what_next]
    if after.position.result:
        text.append(what_next)
    return Item(step.entry, kind, " ".join(text), " ".join(spoken), before, after, stands)


def _what_next(state: CubeState) -> str:
    card = lesson.card(state)
    if not card:
        return words.what_next(state.position, state.names, state.colour_names)
    if card.move and state.mode != "taps":
        return " ".join([card.text, *words.directions(play(state.position, card.move), state.colour_names)])
    return card.text


def _reversal(entry: Entry, step: Transition[CubeState]) -> Item:
    last = step.after.last
    subject = {"open": "The opening", "accept": "Accepting the cube"}.get(step.action["type"], "")
    subject = f"Turn {last.after.turns} ({last.move})" if last else subject
    if entry.type == "redo":
        kind, text, before, after = "redo", f"{subject} is restored.", step.before, step.after
    elif entry.data.get("by") == "referee":
        text = f"{subject} is withdrawn: the cube does not bear it out."
        kind, before, after = "withdrawn", step.after, step.before
    else:
        kind, text, before, after = "undo", f"{subject} is undone.", step.after, step.before
    spoken = text.replace(f" ({last.move})", "") if last else text
    if after.start:
        spoken += f" {_what_next(after)}"
    return Item(entry, kind, text, spoken, before, after)


def _note(entry: Entry, state: CubeState) -> Item:
    kind = entry.data["type"]
    if kind == "fault":
        text = entry.data["text"]
        spoken = " ".join([text, *entry.data["repair"][:1]])
    elif kind == "repaired":
        text = spoken = "The cube is right again."
    elif kind == "plan":
        move = read_move(entry.data["move"])
        text = f"{state.names[state.position.player]} chooses {words.cell(move, state.colour_names)}."
        spoken = " ".join(words.directions(play(state.position, move), state.colour_names))
    elif kind == "hint":
        cell = words.cell(read_move(entry.data["move"]), state.colour_names)
        text = spoken = f"A hint for {state.names[state.position.player]}: {cell}. {entry.data['reason']}"
    elif kind == "remark":
        text = spoken = entry.data["text"]
    else:
        text, spoken = "The players ask for a rescan.", "Show me all six faces."
    return Item(entry, kind, text, spoken, state, state)
