"""A board game's set-up: from the new-game form or a record's headers, to the opening position."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from companion.errors import Refusal
from companion.rules.board import opening
from companion.rules.board.cards import DECK, deal
from companion.rules.board.notation import checked_names, read_seats
from companion.rules.board.position import HOUSE_RULES, SPACES, Position
from companion.rules.record import Record, listing
from companion.store import Json
from companion.table.board.dealt import run_on
from companion.table.board.state import BoardState
from companion.table.kind import parse

COLOURS = ("red", "blue", "yellow", "green")
_HALF_WAY = SPACES // 2


@dataclass(frozen=True)
class _Player:
    name: str
    corner: int
    colour: str


@dataclass(frozen=True)
class _Request:
    players: list[_Player]
    first: int = 0
    rules: dict[str, str] = field(default_factory=dict)
    cards: Literal["real", "dealt"] = "real"


def from_request(request: Json, chance: Random) -> Json:
    """Seats the players clockwise from the first, and shuffles if the companion is to deal."""
    form = parse(request, _Request)
    if form.first not in range(len(form.players)):
        raise Refusal("players", "One of the players must go first.")
    first_corner = form.players[form.first].corner
    players = sorted(form.players, key=lambda player: (player.corner - first_corner) % SPACES)
    names = checked_names([player.name for player in players])
    position = opening([(name, player.corner) for name, player in zip(names, players, strict=True)], form.rules)
    if len(players) == 2 and abs(players[0].corner - players[1].corner) != _HALF_WAY:
        raise Refusal("players", "Two players start on opposite corners.")
    setup = _stored(position, [player.colour for player in players])
    return setup | {"deck": chance.sample(DECK, len(DECK))} if form.cards == "dealt" else setup


def from_record(record: Record) -> Json:
    record.allow_headers("players", "rules", "colours")
    if "players" not in record.headers:
        raise Refusal("header", 'A board game needs a line such as "players: Ana@0, Ben@20".')
    with record.at(record.headers["players"]):
        position = opening(read_seats(record.headers["players"].text), record.house_rules(HOUSE_RULES))
    if "colours" not in record.headers:
        return _stored(position, list(COLOURS[: len(position.players)]))
    with record.at(record.headers["colours"]):
        return _stored(position, re.findall("[^ ,;]+", record.headers["colours"].text.lower()))


def headers(state: BoardState) -> list[str]:
    position = state.position
    # Releases before `ask` and `pairs` refuse them, so they are written only where they matter.
    rules = {
        name: value
        for name, value in position.rules.items()
        if name in ("house", "split") or value != HOUSE_RULES[name][0]
    }
    lines = [
        "game: board",
        "players: " + ", ".join(f"{player.name}@{player.corner}" for player in position.players),
        "rules: " + " ".join(f"{name}={value}" for name, value in rules.items()),
    ]
    if state.colours != COLOURS[: len(state.colours)]:
        lines.append("colours: " + ", ".join(state.colours))
    return lines


def again(setup: Json, chance: Random) -> Json:
    """The request for a rematch. Picking the first player by lot gives the same odds as rolling for it."""
    players = setup["players"]
    if len(players) == 2:  # a typed record may have seated them side by side
        players = [players[0], players[1] | {"corner": (players[0]["corner"] + _HALF_WAY) % SPACES}]
    cards = "dealt" if "deck" in setup else "real"
    return {"players": players, "first": chance.randrange(len(players)), "rules": setup["rules"], "cards": cards}


def start(setup: Json) -> BoardState:
    players = setup["players"]
    position = opening([(player["name"], player["corner"]) for player in players], setup["rules"])
    colours = tuple(player["colour"] for player in players)
    if "deck" not in setup:
        return BoardState(position, colours)
    return run_on(BoardState(position, colours, deal(setup["deck"], len(players))))


def _stored(position: Position, colours: list[str]) -> Json:
    if not len(position.players) == len(colours) == len(set(colours) & set(COLOURS)):
        raise Refusal("colours", f"Each player needs a colour of their own, out of {listing(COLOURS, 'and')}.")
    players = [
        {"name": player.name, "corner": player.corner, "colour": colour}
        for player, colour in zip(position.players, colours, strict=True)
    ]
    return {"players": players, "rules": position.rules}
