"""A board game's set-up: from the new-game form or a record's headers, to the opening position."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from companion.engine.board import LEVELS
from companion.errors import Refusal
from companion.rules.board import opening
from companion.rules.board.cards import DECK, deal, forced_move
from companion.rules.board.notation import checked_names, read_seats
from companion.rules.board.position import HOUSE_RULES, SPACES, Position
from companion.rules.board.spaces import SPACE_NAMES
from companion.rules.record import MAX_NAME_LENGTH, Record, listing, quote
from companion.store import Json
from companion.table.board.state import BoardState, Settings
from companion.table.kind import parse

COLOURS = ("red", "blue", "yellow", "green")
_HALF_WAY = SPACES // 2


@dataclass(frozen=True)
class _Player:
    name: str
    corner: int
    colour: str
    computer: str | None = None  # its level


@dataclass(frozen=True)
class _Request:
    players: list[_Player]
    first: int = 0
    rules: dict[str, str] = field(default_factory=dict)
    cards: Literal["real", "dealt"] = "real"
    draw_and_toll: Literal["always", "may"] = "may"  # with dealt cards
    spaces: dict[str, str] = field(default_factory=dict)  # the names in the players' own edition, by number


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
    for stored, player in zip(setup["players"], players, strict=True):
        if player.computer is not None:
            stored["computer"] = _checked_level(player.computer, form)
    if spaces := _checked_space_names(form.spaces):
        setup["spaces"] = spaces
    if form.cards == "dealt":
        setup |= {"deck": chance.sample(DECK, len(DECK)), "draw_and_toll": form.draw_and_toll}
    return setup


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
    lines = [
        "game: board",
        "players: " + ", ".join(f"{player.name}@{player.corner}" for player in position.players),
        "rules: " + " ".join(f"{name}={value}" for name, value in position.rules.items()),
    ]
    if (colours := state.settings.colours) != COLOURS[: len(colours)]:
        lines.append("colours: " + ", ".join(colours))
    return lines


def again(setup: Json, chance: Random) -> Json:
    """The request for a rematch. Picking the first player by lot gives the same odds as rolling for it."""
    players = setup["players"]
    if len(players) == 2:  # a typed record may have seated them side by side
        players = [players[0], players[1] | {"corner": (players[0]["corner"] + _HALF_WAY) % SPACES}]
    cards = "dealt" if "deck" in setup else "real"
    kept: Json = {key: setup[key] for key in ("rules", "spaces") if key in setup}
    kept["draw_and_toll"] = "may" if start(setup).settings.optional else "always"
    return {"players": players, "first": chance.randrange(len(players)), "cards": cards, **kept}


def start(setup: Json) -> BoardState:
    players = setup["players"]
    position = opening([(player["name"], player["corner"]) for player in players], setup["rules"])
    own_names = setup.get("spaces", {})
    settings = Settings(
        colours=tuple(player["colour"] for player in players),
        computers=tuple(player.get("computer") for player in players),
        space_names=tuple(own_names.get(str(space), name) for space, name in enumerate(SPACE_NAMES)),
        optional=setup.get("draw_and_toll") == "may",
    )
    state = BoardState(position, settings, deal(setup["deck"], len(players)) if "deck" in setup else None)
    while state.cards and (pair := forced_move(state.cards, state.position)):
        state = state.then(pair)
    return state


def _checked_level(level: str, form: _Request) -> str:
    if form.cards != "dealt":
        raise Refusal("players", "The computer cannot hold real cards, so let the companion deal.")
    if level not in LEVELS:
        raise Refusal("players", f"The computer plays at {listing(LEVELS, 'or')}, not {quote(level)}.")
    return level


def _checked_space_names(names: dict[str, str]) -> dict[str, str]:
    if strays := names.keys() - map(str, range(SPACES)):
        raise Refusal("spaces", f"The spaces are 0 to {SPACES - 1}, and {quote(min(strays))} is not one of them.")
    typed = {space: " ".join(name.split()) for space, name in names.items() if name.strip()}
    for name in typed.values():
        if len(name) > MAX_NAME_LENGTH or not name.isprintable():
            rule = f"A space's name is plain text of up to {MAX_NAME_LENGTH} characters"
            raise Refusal("spaces", f"{rule}, and {quote(name)} is not.")
    return typed


def _stored(position: Position, colours: list[str]) -> Json:
    if not len(position.players) == len(colours) == len(set(colours) & set(COLOURS)):
        raise Refusal("colours", f"Each player needs a colour of their own, out of {listing(COLOURS, 'and')}.")
    players = [
        {"name": player.name, "corner": player.corner, "colour": colour}
        for player, colour in zip(position.players, colours, strict=True)
    ]
    return {"players": players, "rules": position.rules}
