"""What the table and review pages are told of a game."""

from companion.rules.cube import Move, play
from companion.rules.cube.house import rules_as_written
from companion.rules.cube.record import read_move
from companion.store import Json
from companion.table.cube import disputes, lesson, resets, words
from companion.table.cube.entries import Fault, Hinted, Opening, Played
from companion.table.cube.history import Item, history
from companion.table.cube.notes import latest_note, planned
from companion.table.cube.state import CubeReplay, CubeState
from companion.table.cube.stories import standing_json, story


def live(game: CubeReplay) -> Json:
    state = game.state
    return {
        **_about(game),
        "position": standing_json(state.position, state.names, state.colour_names),
        "step": len(game.steps),
        "moved": max((entry.revision for entry in game.entries if entry.type != "note"), default=0),
        "last": story(state.last, state.names, state.colour_names) if state.last else None,
        "log": [_row(item) for item in history(game)],
        "reset": resets.frames(game),
        "is_rematch": bool(game.setup["reset"]),
        "house_rules": words.house_rules(state.position.rules, state.colour_names),
        **_guidance(game),
    }


def review(game: CubeReplay) -> Json:
    """A standing action's `step` counts the standing actions up to and including it."""
    steps = {step.entry.revision: number for number, step in enumerate(game.steps, start=1)}
    log = [
        {
            **_row(item),
            "step": steps.get(item.entry.revision),
            "position": standing_json(item.after.position, item.after.names, item.after.colour_names),
            "names": item.after.names,
            "ruling": disputes.ruling(item),
            "story": story(item.after.last, item.after.names, item.after.colour_names)
            if item.type == "move" and item.after.last
            else None,
        }
        for item in history(game)
    ]
    opening = next((step.after for step in reversed(game.steps) if isinstance(step.what, Opening)), game.opening)
    if not opening.start and game.steps:  # a game joined late
        opening = game.steps[0].after
    return {**_about(game), "opening": standing_json(opening.position, opening.names, opening.colour_names), "log": log}


def _about(game: CubeReplay) -> Json:
    state = game.state
    rules = rules_as_written(state.position.rules)
    computer = state.computer and {"player": state.computer.player, "level": state.computer.level}
    return {
        "names": state.names,
        "mode": state.mode,
        "rules": rules,
        "start": state.start,
        "scheme": state.scheme,
        "stickers": state.stickers,
        "may_be_advised": state.may_be_advised,
        "computer": computer,
    }


def _guidance(game: CubeReplay) -> Json:
    """What the lesson, the computer or a hint has to say about the next move."""
    state, plan, hint, card = game.state, planned(game), latest_note(game, Hinted), lesson.card(game.state)
    return {
        "may_swap": state.may_swap and not state.is_computers_turn,
        "computers_turn": state.is_computers_turn,
        "may_be_hinted": state.may_be_hinted and not plan,
        "plan": plan and _shown(state, plan),
        "hint": hint and {**_shown(state, read_move(hint.move)), "reason": hint.reason},
        "lesson": card and {"number": card.number, "of": lesson.CARDS, "title": card.title, "text": card.text},
    }


def _shown(state: CubeState, move: Move) -> Json:
    turn, colours = play(state.position, move), state.colour_names
    return {"story": story(turn, state.names, colours), "directions": words.directions(turn, colours)}


def _row(item: Item) -> Json:
    entry, before, after = item.entry, item.before.position, item.after.position
    is_action = entry.type == "action"
    played = item.what if isinstance(item.what, Played) else None
    fault = item.what if isinstance(item.what, Fault) else None
    return {
        "revision": entry.revision,
        "time": entry.time,
        "type": item.type,
        "text": item.text,
        "spoken": item.spoken,
        "override": item.is_override,
        "taken_back": is_action and not item.stands,
        "retraced": bool(played and played.retraced),
        "picture": entry.has_picture,
        "turn": after.turns if is_action and after.turns > before.turns else None,
        "player": before.player,
        "move": played and played.move,
        "took": dict(after.won[len(before.won) :]) if is_action else {},
        "fault": fault and fault.kind,
        "repair": list(fault.repair) if fault else [],
    }
