"""A game's event stream. Each event is a whole snapshot, so a screen that missed some needs only the next."""

import threading
import time
from collections.abc import Callable, Iterator

import msgspec
from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState

from companion.errors import CompanionError, Refusal
from companion.table import Tables, Viewer
from companion.web.access import for_guests, viewer
from companion.web.context import snapshot, tables

MAX_STREAMS = 24  # each holds one of the server's threads; further screens poll
CHECK_INTERVAL_S = 1.0  # how soon a stream notices a closed tab, or an entry from another process
PING_INTERVAL_S = 10.0  # follow.js takes a longer silence for a dead connection

blueprint = Blueprint("events", __name__)


@blueprint.record_once
def _limit_streams(state: BlueprintSetupState) -> None:
    state.app.extensions["streams"] = threading.BoundedSemaphore(MAX_STREAMS)


@blueprint.get("/api/games/<int:game_id>/events")
@for_guests
def stream(game_id: int) -> Response:
    slots: threading.BoundedSemaphore = current_app.extensions["streams"]
    if not slots.acquire(blocking=False):
        raise Refusal("busy", "Too many screens are following games at once.")
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(_events(tables(), game_id, viewer(), has_left), mimetype="text/event-stream")
    response.call_on_close(slots.release)
    return response


def _events(games: Tables, game_id: int, who: Viewer, has_left: Callable[[], bool]) -> Iterator[bytes]:
    shown, sent_at = None, time.monotonic()
    with games.changes.follow(game_id) as changed:
        while not has_left():
            changed.clear()
            try:
                game, live = games.game(game_id), games.live(game_id)
            except CompanionError:
                return  # the page then asks for the game, and is told why it cannot have it
            if shown != (game.revision, live):
                shown, sent_at = (game.revision, live), time.monotonic()
                yield b"data: " + msgspec.json.encode(snapshot(game, who, live)) + b"\n\n"
            elif time.monotonic() - sent_at > PING_INTERVAL_S:
                sent_at = time.monotonic()
                yield b"event: ping\ndata:\n\n"
            changed.wait(CHECK_INTERVAL_S)
