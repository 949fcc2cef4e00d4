"""A cube game's set-up: from the new-game form, a record's headers or the game before, to the first state."""

from dataclasses import dataclass, field

import msgspec

from companion.cube.facelets import SOLVED
from companion.cube.routes import reset_route, route
from companion.cube.twists import TWISTS
from companion.errors import Refusal
from companion.rules.cube import Position
from companion.rules.cube.house import HOUSE_RULES, rules_as_written, rules_from
from companion.rules.cube.overrides import require_real
from companion.rules.cube.record import read_start
from companion.rules.cube.schemes import require_scheme
from companion.rules.record import Record, house_rules, player_name
from companion.store import Json
from companion.table.cube.state import CubeGame, CubeState, Mode
from companion.table.kind import parse

TWISTS_BY_NAME = {str(twist): twist for twist in TWISTS}


@dataclass(frozen=True)
class _Reset:
    """The cube as the last game left it, and the twists back to that game's opening."""

    colours: str
    marks: str
    twists: tuple[str, ...]  # in cubers' notation


@dataclass(frozen=True)
class _Request:
    players: tuple[str, str] = ("X", "O")  # X first
    rules: dict[str, str | int] = field(default_factory=dict)
    mode: Mode = "taps"
    start: str = SOLVED  # for a game of taps; a referee sees the opening for itself
    scheme: dict[str, str] = field(default_factory=dict)  # likewise
    profile: str | None = None
    reset: _Reset | None = None


def from_request(request: Json) -> Json:
    form = parse(request, _Request)
    if form.reset:
        require_real(form.reset.colours)
        if len(form.reset.marks) != 54 or not TWISTS_BY_NAME.keys() >= set(form.reset.twists):
            raise Refusal("bad-request", "The steps that reset the cube are malformed.")
    return {
        "players": [player_name(name) for name in form.players],
        "rules": house_rules({name: str(value) for name, value in form.rules.items()}, HOUSE_RULES),
        "mode": form.mode,
        "start": require_real(form.start) if form.mode == "taps" else None,
        "scheme": require_scheme(form.scheme),
        "profile": form.profile,
        "reset": msgspec.to_builtins(form.reset),
    }


def from_record(record: Record) -> Json:
    record.allow_headers("x", "o", "rules", "start")
    players = [_name(record, "X"), _name(record, "O")]
    return from_request({"players": players, "rules": record.house_rules(HOUSE_RULES), "start": read_start(record)})


def headers(state: CubeState) -> list[str]:
    rules = " ".join(f"{name}={value}" for name, value in rules_as_written(state.position.rules).items())
    lines = ["game: cube", *(f"{player}: {name}" for player, name in state.names.items()), f"rules: {rules}"]
    return lines if state.start in (None, SOLVED) else [*lines, f"start: {state.start}"]


def again(game: CubeGame) -> Json:
    """The request for a rematch, in which the other player starts. The demo can only be played again as it was."""
    setup, state = game.setup, game.state
    if state.mode == "demo":
        return {"players": setup["players"], "mode": "demo"}
    request = {"players": setup["players"][::-1], "rules": setup["rules"]}
    if state.mode == "taps":
        return request | {"start": state.start, "scheme": state.scheme}
    return request | {"mode": "camera", "profile": setup["profile"], "reset": msgspec.to_builtins(_reset(game))}


def start(setup: Json) -> CubeState:
    position = Position(rules_from(setup["rules"]), setup["start"] or SOLVED)
    names = dict(zip("XO", setup["players"], strict=True))
    return CubeState(names, setup["mode"], position, setup["start"], scheme=setup.get("scheme", {}))


def _name(record: Record, player: str) -> str:
    line = record.headers.get(player.lower())
    if not line or not line.text:
        return player
    with record.at(line):
        return player_name(line.text)


def _reset(game: CubeGame) -> _Reset | None:
    position, opening = game.state.position, game.state.start
    if not opening:
        return None
    if any(step.action["type"] == "accept" for step in game.steps):
        twists = route(position.colours, opening)  # the log does not have every twist, so they cannot be reversed
    else:
        played = [twist for step in game.steps if step.after.last for twist in step.after.last.twists]
        twists = reset_route(position.colours, opening, played)
    return _Reset(position.colours, position.marks, tuple(map(str, twists))) if twists else None
