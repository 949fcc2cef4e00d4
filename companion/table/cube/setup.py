"""A cube game's set-up: from the new-game form, a record's headers or an earlier game, to the first state."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

import msgspec

from companion.cube.facelets import SOLVED
from companion.engine.cube import LEVELS
from companion.errors import Refusal
from companion.rules.cube import Position, other
from companion.rules.cube.house import HOUSE_RULES, rules_as_written, rules_from
from companion.rules.cube.overrides import require_real
from companion.rules.cube.record import read_start
from companion.rules.cube.schemes import require_scheme
from companion.rules.record import Record, house_rules, listing, player_name, quote
from companion.store import Json
from companion.table.cube import resets
from companion.table.cube.notes import last_learned
from companion.table.cube.state import Computer, CubeReplay, CubeState, Mode, exchanged
from companion.table.kind import parse

COMPUTER_NAME = "Computer"
_SEEDS = 2**31


@dataclass(frozen=True)
class _Computer:
    """As a request gives it, with a fresh seed unless it names one, so that no two games go alike."""

    player: str = "O"
    level: str = "medium"
    seed: int = field(default_factory=lambda: secrets.randbelow(_SEEDS))


@dataclass(frozen=True)
class _Request:
    players: tuple[str, str] = ("X", "O")  # X first
    rules: dict[str, str | int] = field(default_factory=dict)
    mode: Mode = "taps"
    start: str = SOLVED  # for a game of taps; a referee sees the opening for itself
    scheme: dict[str, str] = field(default_factory=dict)
    profile: str | None = None
    reset: resets.Reset | None = None  # for a rematch on a real cube, which opens on the cube that this starts from
    computer: _Computer | None = None
    lesson: bool = False
    hints: bool = False  # between two people; against the computer there always are
    practice: bool = False  # it counts for nobody
    learned: Json | None = None  # by the referee, in the game before


def from_request(request: Json) -> Json:
    setup = _checked(parse(request, _Request))
    if _are_alike(*setup["players"]):
        raise Refusal("name", f"Both players are called {quote(setup['players'][0])}. Give one of them another name.")
    return setup


def from_record(record: Record) -> Json:
    """Equal names are let through and advice is allowed, as a record tells of a game that has been played."""
    record.allow_headers("x", "o", "rules", "start", "scheme", "computer")
    players, rules = (_name(record, "X"), _name(record, "O")), record.house_rules(HOUSE_RULES)
    start, scheme = read_start(record), _read_scheme(record)
    form = _Request(players, {**rules}, start=start, scheme=scheme, computer=_read_computer(record), hints=True)
    return _checked(form)


def headers(state: CubeState) -> list[str]:
    written = {
        "game": "cube",
        **state.names,
        "computer": state.computer and f"{state.computer.player} {state.computer.level}",
        "rules": " ".join(f"{name}={value}" for name, value in rules_as_written(state.position.rules).items()),
        "scheme": " ".join(f"{place}={name}" for place, name in state.scheme.items()),
        "start": state.start != SOLVED and state.start,
    }
    return [f"{header}: {text}" for header, text in written.items() if text]


def as_begun(state: CubeState) -> CubeState:
    """With each player's marker as it was before any swap."""
    return exchanged(state) if state.has_swapped else state


def again(game: CubeReplay, players: Sequence[str] | None) -> Json:
    """The request for those players' game, or else for a rematch in which the other player starts."""
    setup, state = game.setup, as_begun(game.state)
    if state.mode == "demo":  # it can only be played again as it was
        return {"players": setup["players"], "mode": "demo"}
    request = {"players": players or _swapped(state), "rules": setup["rules"], "scheme": state.scheme}
    request["hints"] = setup.get("hints", False)
    if state.computer and not players:
        request["computer"] = {"player": other(state.computer.player), "level": state.computer.level}
    if state.mode == "taps":
        return request | {"start": state.start}
    request |= {"mode": "camera", "profile": setup["profile"], "reset": msgspec.to_builtins(resets.after(game))}
    return request | {"learned": last_learned(game) or setup.get("learned")}


def lesson_request(mode: Mode) -> Json:
    return {"players": ["X", COMPUTER_NAME], "mode": mode, "computer": {"level": "easy"}, "lesson": True}


def against_computer(state: CubeState, level: str) -> Json:
    """The set-up for going on from a state by tapping, with the computer as the player who is not to move."""
    mover, rules = state.position.player, rules_as_written(state.position.rules)
    own = state.names[mover]
    names = {mover: mover if _are_alike(own, COMPUTER_NAME) else own, other(mover): COMPUTER_NAME}
    players, computer = (names["X"], names["O"]), _Computer(other(mover), level)
    opening, scheme = state.start or SOLVED, {**state.scheme}
    return _checked(_Request(players, {**rules}, "taps", opening, scheme, computer=computer, practice=True))


def start(setup: Json) -> CubeState:
    return CubeState(
        names=dict(zip("XO", setup["players"], strict=True)),
        mode=setup["mode"],
        position=Position(rules_from(setup["rules"]), setup["start"] or SOLVED),
        start=setup["start"],
        scheme=setup.get("scheme", {}),
        computer=Computer(**setup["computer"]) if setup.get("computer") else None,
        is_lesson=setup.get("lesson", False),
        allows_hints=bool(setup.get("hints") or setup.get("computer")) or setup["mode"] in ("video", "demo"),
    )


def _checked(form: _Request) -> Json:
    rules = house_rules({name: str(value) for name, value in form.rules.items()}, HOUSE_RULES)
    if (form.computer or form.lesson) and form.mode not in ("taps", "camera"):
        raise Refusal("bad-request", "The computer plays by tapping or in front of the camera, and not in a video.")
    if form.lesson and rules != house_rules({}, HOUSE_RULES):
        raise Refusal("bad-request", "The lesson is played without house rules.")
    reset = form.reset and resets.checked(form.reset)
    left_as = reset.colours if reset and form.mode == "camera" else None
    return {
        "players": [player_name(name) for name in form.players],
        "rules": rules,
        "mode": form.mode,
        "start": require_real(form.start) if form.mode == "taps" else left_as,
        "scheme": require_scheme(form.scheme),
        "profile": form.profile,
        "reset": msgspec.to_builtins(reset),
        "computer": form.computer and asdict(_require_computer(form.computer)),
        "lesson": form.lesson,
        "hints": form.hints,
        "practice": form.practice,
        "learned": form.learned,
    }


def _require_computer(computer: _Computer) -> _Computer:
    if computer.player not in ("X", "O") or computer.level not in LEVELS:
        raise Refusal("computer", f"The computer plays X or O, at the level {listing(LEVELS, 'or')}.")
    if not 0 <= computer.seed < _SEEDS:
        raise Refusal("computer", f"The computer's seed is a number from 0 to {_SEEDS - 1}.")
    return computer


def _are_alike(one: str, another: str) -> bool:
    return one.casefold() == another.casefold()


def _swapped(state: CubeState) -> list[str]:
    """A player who goes by their letter goes by their new one."""
    x, o = state.names["X"], state.names["O"]
    swapped = ["X" if o == "O" else o, "O" if x == "X" else x]
    return ["X", "O"] if _are_alike(*swapped) else swapped


def _name(record: Record, player: str) -> str:
    line = record.headers.get(player.lower())
    if not line or not line.text:
        return player
    with record.at(line):
        return player_name(line.text)


def _read_scheme(record: Record) -> dict[str, str]:
    if not (line := record.headers.get("scheme")):
        return {}
    settings = [word.partition("=") for word in _words(re.sub(" ?= ?", "=", line.text))]
    scheme = {place.upper(): name for place, _, name in settings}
    with record.at(line):
        if len(scheme) < len(settings):
            raise Refusal("scheme", "The colour scheme names one face twice.")
        return require_scheme(scheme)


def _read_computer(record: Record) -> _Computer | None:
    line = record.headers.get("computer")
    if not line or not line.text:
        return None
    player, *level = _words(line.text) or [""]
    with record.at(line):
        return _require_computer(_Computer(player.upper(), " ".join(level) or _Computer.level, seed=0))


def _words(text: str) -> list[str]:
    return re.findall("[^ ,;]+", text.lower())
