"""The cube game's pages, and the routes by which they call on the computer."""

from dataclasses import dataclass

from flask import Blueprint, render_template, url_for

from calibration import profiles
from companion.live.calibrating import profile_folder
from companion.store import Json
from companion.table import players
from companion.table.cube import CubeGame, computer
from companion.table.details import details_of
from companion.web.access import for_guests, viewer
from companion.web.context import game_of_kind, json_body, snapshot, tables

_RECENT = 100  # games

blueprint = Blueprint("cube", __name__)


@dataclass
class _Seen:
    revision: int


@dataclass
class _Branch:
    step: int
    level: str = "hard"


@blueprint.get("/cube/new")
def new() -> str:
    store = tables().store
    filmed = (
        game for game in store.games(_RECENT, kind="cube", check_logs=False) if game.setup.get("mode") == "camera"
    )
    return render_template(
        "cube/new.html",
        profiles=profiles.names(profile_folder(tables())),
        names=players.known_names(store),
        last_filmed=next((game.id for game in filmed if game.summary.turns), ""),
    )


@blueprint.get("/cube/<int:game_id>")
@for_guests
def table(game_id: int) -> str:
    return render_template("cube/table.html", game=game_of_kind(game_id, "cube"))


@blueprint.get("/cube/<int:game_id>/review")
@for_guests
def review(game_id: int) -> str:
    game = game_of_kind(game_id, "cube")
    return render_template("cube/review.html", game=game, details=details_of(game))


@blueprint.post("/api/cube/<int:game_id>/reply")
@for_guests
def reply(game_id: int) -> Json:
    return _shown(computer.take_turn(tables(), _as_seen(game_id)))


@blueprint.post("/api/cube/<int:game_id>/hint")
@for_guests
def hint(game_id: int) -> Json:
    return _shown(computer.give_hint(tables(), _as_seen(game_id)))


@blueprint.post("/api/cube/<int:game_id>/branch")
def branch(game_id: int) -> tuple[Json, int]:
    wanted = json_body(_Branch)
    game = computer.branch(tables(), game_of_kind(game_id, "cube"), wanted.step, wanted.level)
    return {**_shown(game), "url": url_for("cube.table", game_id=game.id)}, 201


def _as_seen(game_id: int) -> CubeGame:
    """Refused before any search, if the position has changed since the page drew it."""
    game = game_of_kind(game_id, "cube")
    game.check_unmoved(json_body(_Seen).revision)
    return game


def _shown(game: CubeGame) -> Json:
    return snapshot(game, viewer(), tables().live(game.id))
