"""What most routes need: the tables, the request's JSON, and a game as one screen may see it."""

from typing import Any, TypeVar

import msgspec
from flask import current_app, request

from companion.errors import Refusal
from companion.store import Json
from companion.table import Game, Tables, Viewer, parse
from companion.table.exports import describe

MAX_REQUEST_BYTES = 8 * 2**20  # anything larger, such as a video, is sent in slices
MAX_BACKUP_BYTES = 4 * 2**30  # the one exception: `POST /api/restore`, from the host

Shape = TypeVar("Shape")


def tables() -> Tables:
    current: Tables = current_app.extensions["tables"]
    return current


def game_of_kind(game_id: int, kind: str) -> Game[Any]:
    """For the pages of one kind of game, which cannot draw the other."""
    game = tables().game(game_id)
    if game.kind.name != kind:
        raise Refusal("not-found", f"Game {game_id} is not a {kind} game.")
    return game


def json_body(shape: type[Shape]) -> Shape:
    if not request.is_json:
        raise Refusal("bad-request", "The request must be sent as application/json.")
    try:
        return parse(msgspec.json.decode(request.get_data()), shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("bad-request", "The request is not valid JSON.") from error


def snapshot(game: Game[Any], viewer: Viewer, live: Json | None) -> Json:
    """The one form in which a game in play reaches a browser, as a reply or as an event."""
    return {
        **describe(game),
        "revision": game.revision,
        "seat": viewer.seat,
        "can_undo": game.may_undo(viewer),
        "can_redo": game.may_redo(viewer),
        "view": game.kind.view(game, viewer),
        "live": live,
    }
