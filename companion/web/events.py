"""A game's event stream. Each event is a whole snapshot, so a screen that missed some needs only the next."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

import msgspec
from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState

from companion.errors import CompanionError, Refusal
from companion.table import Tables, Viewer
from companion.web.access import for_guests, viewer
from companion.web.context import snapshot

MAX_STREAMS = 24  # each holds one of the server's threads; further screens poll
CHECK_INTERVAL_S = 1.0  # how soon a stream notices a closed tab, or an entry from another process
PING_INTERVAL_S = 10.0  # follow.js takes a longer silence for a dead connection

blueprint = Blueprint("events", __name__)


class _Streams:
    """What an app's streams share: a limit on their number, and the work of building each event."""

    def __init__(self, games: Tables) -> None:
        self.slots = threading.BoundedSemaphore(MAX_STREAMS)
        self._games = games
        self._lock = threading.Lock()
        self._recent: deque[tuple[object, bytes]] = deque(maxlen=MAX_STREAMS)

    def events(self, game_id: int, who: Viewer, has_left: Callable[[], bool]) -> Iterator[bytes]:
        sent, sent_at = b"", time.monotonic()
        with self._games.changes.follow(game_id) as changed:
            while not has_left():
                changed.clear()
                try:
                    event = self._latest(game_id, who)
                except CompanionError:
                    return  # the page then asks for the game, and is told why it cannot have it
                if event != sent:
                    sent, sent_at = event, time.monotonic()
                    yield event
                elif time.monotonic() - sent_at > PING_INTERVAL_S:
                    sent_at = time.monotonic()
                    yield b"event: ping\ndata:\n\n"
                changed.wait(CHECK_INTERVAL_S)

    def _latest(self, game_id: int, who: Viewer) -> bytes:
        """Built once for all screens that see the same, so that a crowd takes no time from the next ruling."""
        with self._lock:
            game, live = self._games.game(game_id), self._games.live(game_id)
            key = (game_id, game.revision, who, live)
            for known, event in self._recent:
                if known == key:
                    return event
            event = b"data: " + msgspec.json.encode(snapshot(game, who, live)) + b"\n\n"
            self._recent.appendleft((key, event))
            return event


@blueprint.record_once
def _prepare(state: BlueprintSetupState) -> None:
    state.app.extensions["streams"] = _Streams(state.app.extensions["tables"])


@blueprint.get("/api/games/<int:game_id>/events")
@for_guests
def stream(game_id: int) -> Response:
    streams: _Streams = current_app.extensions["streams"]
    if not streams.slots.acquire(blocking=False):
        raise Refusal("busy", "Too many screens are following games at once.")
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(streams.events(game_id, viewer(), has_left), mimetype="text/event-stream")
    response.call_on_close(streams.slots.release)
    return response
