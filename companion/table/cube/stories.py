"""A turn as a page steps through it: placement, each twist and scoring, as frames that need no rules to draw."""

from collections.abc import Sequence

from companion.cube.facelets import COLOUR_NAMES, with_facelet
from companion.cube.twists import Twist
from companion.rules.cube import Position, Turn
from companion.rules.cube.lines import Verdict
from companion.rules.cube.schemes import recoloured
from companion.store import Json
from companion.table.cube import words
from companion.table.cube.words import Names


def position_json(position: Position) -> Json:
    return {
        "colours": position.colours,
        "marks": position.marks,
        "won": dict(position.won),
        "must_play": position.must_play,
        "result": position.result,
    }


def standing_json(position: Position, names: Names, colours: Names = COLOUR_NAMES) -> Json:
    """A position with what a page says of it."""
    said = words.what_next(position, names, colours)
    return {**position_json(position), "turns": position.turns, "player": position.player, "text": said}


def twist_json(twist: Twist, colours: Names = COLOUR_NAMES) -> Json:
    geometry = {"face": twist.face, "clockwise": twist.clockwise, "middle": twist.middle}
    return {**geometry, "name": str(twist), "text": recoloured(twist.in_words(), colours)}


def story(turn: Turn, names: Names, colours: Names = COLOUR_NAMES) -> Json:
    move = turn.move
    return {
        "move": str(move),
        "player": turn.before.player,
        "face": move.face,
        "top": move.top,
        "grip": f"{colours[move.top]} on top",
        "rule": ", then ".join(words.twists(turn)) or ("no twist" if move.cell == 5 else "wins before any twist"),
        "outcome": " ".join(
            [*words.faces_taken(turn.before, turn.after, names, colours), words.what_next(turn.after, names, colours)]
        ),
        "frames": _frames(turn, names, colours),
        "after": standing_json(turn.after, names, colours),
    }


def _frames(turn: Turn, names: Names, colours: Names) -> list[Json]:
    """Each has the cube, the faces won and the new marker's `cell`. The last is always the turn's final scoring."""
    before, cell = turn.before, turn.move.facelet
    marks = with_facelet(before.marks, cell, before.player)
    now: Json = {"colours": before.colours, "marks": marks, "won": dict(before.won), "cell": cell}
    frames = [{**now, "step": "place", "text": words.placement(turn, names, colours)}]
    if turn.twists and any(cell in judged.line for judged in turn.placed):
        now["won"] = now["won"] | {judged.face: judged.player for judged in turn.placed if judged.outcome == "scored"}
        frames.append(
            {**now, "step": "score", "text": "Before the twist:", "lines": _lines(turn.placed, names, colours)}
        )
    for twist, name in zip(turn.twists, words.twists(turn), strict=True):
        now |= {key: twist.apply(now[key]) for key in ("colours", "marks")} | {"cell": twist.carry(now["cell"])}
        frames.append({**now, "step": "twist", "text": f"{name.capitalize()}.", "twist": twist_json(twist, colours)})
    text = words.what_next(turn.after, names, colours)
    text = text if turn.after.result or not turn.twists else f"{words.landing(turn, colours)} {text}"
    lines = _lines(turn.twisted if turn.twists else turn.placed, names, colours)
    return [*frames, {**now, "won": dict(turn.after.won), "step": "score", "text": text, "lines": lines}]


def _lines(verdicts: Sequence[Verdict], names: Names, colours: Names) -> list[Json]:
    return [
        {
            "cells": judged.line,
            "player": judged.player,
            "outcome": judged.outcome,
            "text": words.verdict(judged, names, colours),
        }
        for judged in verdicts
    ]
