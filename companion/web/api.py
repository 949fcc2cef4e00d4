"""The JSON API that games of every kind share."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, abort, request

from companion.store import Json
from companion.table import Game, details
from companion.table.entries import Details
from companion.table.exports import whole_game
from companion.table.imports import import_file
from companion.table.listings import listed
from companion.web.access import for_guests, for_room, on_host, viewer
from companion.web.camera import services
from companion.web.context import json_body, snapshot, tables
from companion.web.replay_file import exports

PAGE_SIZE = 10

blueprint = Blueprint("api", __name__, url_prefix="/api")


@dataclass
class _NewGame:
    game: str
    setup: Json


@dataclass
class _Rematch:
    players: list[str] | None = None


@dataclass
class _Change:
    revision: int


@dataclass
class _Action(_Change):
    action: Json


@blueprint.get("/games")
def games() -> Json:
    found = listed(tables().store, PAGE_SIZE + 1, request.args.get("before", type=int))
    return {"games": found[:PAGE_SIZE], "more": len(found) > PAGE_SIZE}


@blueprint.post("/games")
def create() -> tuple[Json, int]:
    body = json_body(_NewGame)
    return _shown(tables().create(body.game, body.setup)), 201


@blueprint.post("/import")
def import_() -> tuple[Json, int]:
    game, warnings, is_new = import_file(tables(), request.get_data(), request.args.get("name", "record"))
    return {**_shown(game), "warnings": warnings, "new": is_new}, 201 if is_new else 200


@blueprint.post("/games/<int:game_id>/rematch")
def rematch(game_id: int) -> tuple[Json, int]:
    game = tables().game(game_id)
    following = tables().rematch(game_id, json_body(_Rematch).players if request.is_json and request.data else None)
    return _shown(services().games.carry_on(game, following) if game.kind.name == "cube" else following), 201


@blueprint.post("/games/<int:game_id>/details")
def set_details(game_id: int) -> Json:
    game, said = tables().game(game_id), details.tidied(json_body(Details))
    return _shown(game if said == details.details_of(game) else tables().note(game_id, said))


@blueprint.delete("/games/<int:game_id>")
def delete(game_id: int) -> Json:
    services().forget(game_id)
    tables().delete(game_id)
    return {"deleted": game_id}


@blueprint.get("/games/<int:game_id>")
@for_guests
@for_room
def state(game_id: int) -> Json:
    return _shown(tables().game(game_id))


@blueprint.post("/games/<int:game_id>/actions")
@for_guests
def act(game_id: int) -> Json:
    body = json_body(_Action)
    return _shown(tables().act(game_id, body.revision, body.action, viewer()))


@blueprint.post("/games/<int:game_id>/undo")
@for_guests
def undo(game_id: int) -> Json:
    return _shown(tables().undo(game_id, json_body(_Change).revision, viewer()))


@blueprint.post("/games/<int:game_id>/redo")
@for_guests
def redo(game_id: int) -> Json:
    return _shown(tables().redo(game_id, json_body(_Change).revision, viewer()))


@blueprint.get("/games/<int:game_id>/review")
@for_guests
def review(game_id: int) -> Json:
    return whole_game(tables().game(game_id))


@blueprint.get("/games/<int:game_id>/export/<form>")
@for_guests
def export(game_id: int, form: str) -> Response:
    chosen = exports(pictures="pictures" in request.args).get(form) or abort(404)
    game = tables().game(game_id)
    text = chosen.write(game, tables().store if on_host() else None)
    response = Response(text.encode(chosen.encoding), mimetype=chosen.media_type)
    response.headers.set("Content-Disposition", "attachment", filename=chosen.file_name(game))
    return response


@blueprint.get("/games/<int:game_id>/pictures/<int:revision>")
def picture(game_id: int, revision: int) -> Response:
    """A ruling's evidence. Like the camera's picture, it stays on the host computer."""
    return Response(tables().store.picture(game_id, revision), mimetype="image/jpeg")


def _shown(game: Game[Any]) -> Json:
    return snapshot(game, viewer(), tables().live(game.id))
