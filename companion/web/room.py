"""The view for a television: one game in large type, and then the next."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from companion.errors import Refusal
from companion.store import Json, Listing
from companion.table import Game
from companion.table.players import is_exercise
from companion.web.access import for_room, on_host
from companion.web.context import game_of_kind, tables
from companion.web.phones import way_into
from companion.web.tickets import ROOM

_RECENT = 20  # games

blueprint = Blueprint("room", __name__)


@blueprint.get("/room")
def latest() -> Response:
    if not (game := next(iter(_at_a_table()), None)):
        raise Refusal("not-found", "There is no game to show yet. Start one, and open this again.")
    return redirect(url_for(".page", kind=game.kind, game_id=game.id))


@blueprint.get("/<any(cube, board):kind>/<int:game_id>/room")
@for_room
def page(kind: str, game_id: int) -> str:
    return render_template("room.html", game=game_of_kind(game_id, kind))


@blueprint.get("/api/games/<int:game_id>/next")
@for_room
def following(game_id: int) -> Json:
    """Where this screen goes once the game is over. Another device is shown only the rematch."""
    game = tables().game(game_id)
    later = tables().rematches.get(game_id) or (on_host() and _begun_after(game))
    if not later:
        return {"url": None}
    found = tables().game(later)
    return {"url": url_for(".page", kind=found.kind.name, game_id=later) if on_host() else way_into(found, ROOM)}


def _begun_after(game: Game[Any]) -> int | None:
    """The first new game since its end, unless that is another table's rematch."""
    ended, rematches = game.steps[-1].entry.time if game.steps else game.started, set(tables().rematches.values())
    newer = (each for each in _at_a_table() if each.id > game.id and (each.started or "") >= ended)
    return min((each.id for each in newer if each.id not in rematches), default=None)


def _at_a_table() -> list[Listing]:
    games = tables().store.games(_RECENT, check_logs=False)
    return [game for game in games if not (game.damaged or is_exercise(game) or game.setup.get("mode") == "video")]
