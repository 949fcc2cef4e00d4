"""What the table and review pages are told of a game."""

from companion.rules.cube.house import rules_as_written
from companion.store import Json
from companion.table.cube.history import Item, history
from companion.table.cube.setup import TWISTS_BY_NAME
from companion.table.cube.state import CubeGame
from companion.table.cube.stories import standing_json, story, twist_json


def live(game: CubeGame) -> Json:
    state = game.state
    return {
        **_about(game),
        "position": standing_json(state.position, state.names),
        "step": len(game.steps),
        "moved": max((entry.revision for entry in game.entries if entry.type != "note"), default=0),
        "last": story(state.last, state.names) if state.last else None,
        "log": [_row(item) for item in history(game)],
        "reset": None if state.start else _reset_frames(game.setup["reset"]),
    }


def review(game: CubeGame) -> Json:
    """A standing action's `step` counts the standing actions up to and including it."""
    steps = {step.entry.revision: number for number, step in enumerate(game.steps, start=1)}
    log = [
        {
            **_row(item),
            "step": steps.get(item.entry.revision),
            "position": standing_json(item.after.position, item.after.names),
            "story": story(item.after.last, item.after.names) if item.type == "move" and item.after.last else None,
        }
        for item in history(game)
    ]
    opening = game.steps[0].after if game.steps and not game.opening.start else game.opening
    return {**_about(game), "opening": standing_json(opening.position, opening.names), "log": log}


def _about(game: CubeGame) -> Json:
    state = game.state
    rules = rules_as_written(state.position.rules)
    return {"names": state.names, "mode": state.mode, "rules": rules, "start": state.start, "scheme": state.scheme}


def _row(item: Item) -> Json:
    entry, before, after = item.entry, item.before.position, item.after.position
    is_action = entry.type == "action"
    return {
        "revision": entry.revision,
        "time": entry.time,
        "type": item.type,
        "text": item.text,
        "spoken": item.spoken,
        "override": item.is_override,
        "taken_back": is_action and not item.stands,
        "retraced": entry.data.get("retraced", False),
        "picture": entry.has_picture,
        "turn": after.turns if is_action and after.turns > before.turns else None,
        "player": before.player,
        "move": entry.data.get("move"),
        "took": dict(after.won[len(before.won) :]) if is_action else {},
        "fault": entry.data.get("kind"),
        "repair": entry.data.get("repair", []),
    }


def _reset_frames(reset: Json | None) -> list[Json] | None:
    """The cube before each twist, and after the last."""
    if reset is None:
        return None
    colours, marks, frames = reset["colours"], reset["marks"], []
    for twist in (TWISTS_BY_NAME[name] for name in reset["twists"]):
        frames.append({"colours": colours, "marks": marks, "next": twist_json(twist)})
        colours, marks = twist.apply(colours), twist.apply(marks)
    return [*frames, {"colours": colours, "marks": marks, "next": None}]
