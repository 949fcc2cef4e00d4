"""The Playtest page, which compares two sets of house rules. The server runs one comparison at a time."""

from dataclasses import dataclass
from threading import Lock

from flask import Blueprint, current_app, render_template

from companion.playtest import GAMES, MAX_GAMES, Comparison, cores, plan
from companion.rules.board.spaces import SPACE_KINDS, SPACE_NAMES
from companion.store import Json
from companion.web.context import json_body

blueprint = Blueprint("playtest", __name__)

_starting = Lock()


@dataclass(frozen=True)
class _Request:
    game: str
    players: list[str]
    rules: tuple[dict[str, str], dict[str, str]]
    games: int
    seed: int = 0


@blueprint.get("/playtest")
def page() -> str:
    events = {name: [*game.events.items()] for name, game in GAMES.items()}  # as an object, JSON would sort them
    spaces = [{"kind": kind, "name": name} for kind, name in zip(SPACE_KINDS, SPACE_NAMES, strict=True)]
    return render_template("playtest.html", games=GAMES, events=events, spaces=spaces, max_games=MAX_GAMES)


@blueprint.post("/api/playtest")
def start() -> tuple[Json, int]:
    asked = json_body(_Request)
    trials = [plan(asked.game, asked.players, rules, asked.games, asked.seed) for rules in asked.rules]
    with _starting:
        if latest := _latest():
            latest.stop()
        # A core is left for the server, which may be refereeing a game meanwhile.
        current_app.extensions["playtest"] = Comparison(trials, max(cores() - 1, 1))
    return report(), 201


@blueprint.get("/api/playtest")
def report() -> Json:
    latest = _latest()
    return latest.report() if latest else {"state": "idle"}


@blueprint.delete("/api/playtest")
def stop() -> Json:
    if latest := _latest():
        latest.stop()
    return report()


def _latest() -> Comparison | None:
    latest: Comparison | None = current_app.extensions.get("playtest")
    return latest
