"""The Playtest page, which compares two sets of house rules. The server runs one comparison at a time."""

from dataclasses import dataclass
from threading import Lock

from flask import Blueprint, current_app, render_template

from companion.playtest import GAMES, MAX_GAMES, Comparison, Study, cores, plan
from companion.rules.board.spaces import SPACE_KINDS, SPACE_NAMES
from companion.store import Json
from companion.web.context import json_body

blueprint = Blueprint("playtest", __name__)

_starting = Lock()


@dataclass(frozen=True)
class _Request:
    game: str
    players: list[str]
    games: int
    rules: tuple[dict[str, str], dict[str, str]] | None = None  # without them, every house rule is tried
    seed: int = 0
    variety: float | None = None


@blueprint.get("/playtest")
def page() -> str:
    events = {name: [*game.events.items()] for name, game in GAMES.items()}  # as an object, JSON would sort them
    openings = {name: [*game.openings.items()] for name, game in GAMES.items()}
    spaces = [{"kind": kind, "name": name} for kind, name in zip(SPACE_KINDS, SPACE_NAMES, strict=True)]
    return render_template(
        "playtest.html", games=GAMES, events=events, openings=openings, spaces=spaces, max_games=MAX_GAMES
    )


@blueprint.post("/api/playtest")
def start() -> tuple[Json, int]:
    asked = json_body(_Request)
    trial = plan(asked.game, asked.players, {}, asked.games, asked.seed, asked.variety)
    study = Study(trial, asked.rules) if asked.rules else Study.of_every_rule(trial)
    with _starting:
        if latest := _latest():
            latest.stop()
        current_app.extensions["playtest"] = Comparison(study, cores())  # its workers give way to a referee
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
