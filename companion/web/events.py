"""A game's event stream. Each event is a whole snapshot, so a screen that missed some needs only the next."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import msgspec
from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState

from companion.errors import CompanionError, Refusal
from companion.table import Game, Tables, Viewer
from companion.web.access import admission, for_guests, for_room, on_host, viewer
from companion.web.context import snapshot

# A screen that gets no stream polls.
MAX_STREAMS = 24  # each holds one of the server's threads
GUEST_STREAMS = 18  # for all other devices together, so that the rest are always the host's
DEVICE_STREAMS = 6  # for one other device
BROWSER_STREAMS = 3  # of the six connections that a browser shares between its tabs; the rest load pages
CHECK_INTERVAL_S = 1.0  # how soon a stream notices a closed tab, or an entry from another process
PING_INTERVAL_S = 10.0  # follow.js takes a longer silence for a dead connection

blueprint = Blueprint("events", __name__)


class _Slots:
    """Counts the open streams of each group that has a limit."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._taken: Counter[Hashable] = Counter()

    def take(self, limits: dict[Hashable, int]) -> None:
        with self._lock:
            if any(self._taken[group] >= most for group, most in limits.items()):
                raise Refusal("busy", "Too many screens are following games at once.")
            self._taken.update(limits.keys())

    def give_back(self, limits: dict[Hashable, int]) -> None:
        with self._lock:
            self._taken -= Counter(limits.keys())


class _Streams:
    """What an app's streams share: limits on their number, and the work of building each event."""

    def __init__(self, games: Tables) -> None:
        self.slots = _Slots()
        self._games = games
        self._lock = threading.Lock()
        self._recent: deque[tuple[object, bytes]] = deque(maxlen=MAX_STREAMS)

    def events(
        self, game_id: int, who: Viewer, is_admitted: Callable[[Game[Any]], bool], has_left: Callable[[], bool]
    ) -> Iterator[bytes]:
        sent, sent_at = b"", time.monotonic()
        with self._games.changes.follow(game_id) as changed:
            while not has_left():
                changed.clear()
                try:
                    game = self._games.game(game_id)
                except CompanionError:
                    return  # the page then asks for the game, and is told why it cannot have it
                if not is_admitted(game):
                    return
                event = self._latest(game, who)
                if event != sent:
                    sent, sent_at = event, time.monotonic()
                    yield event
                elif time.monotonic() - sent_at > PING_INTERVAL_S:
                    sent_at = time.monotonic()
                    yield b"event: ping\ndata:\n\n"
                changed.wait(CHECK_INTERVAL_S)

    def _latest(self, game: Game[Any], who: Viewer) -> bytes:
        """Built once for all screens that see the same, so that a crowd takes no time from the next ruling."""
        with self._lock:
            live = self._games.live(game.id)
            key = (game.id, game.secret, game.revision, who, live)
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
@for_room
def stream(game_id: int) -> Response:
    streams: _Streams = current_app.extensions["streams"]
    limits = _limits()
    streams.slots.take(limits)
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(streams.events(game_id, viewer(), admission(), has_left), mimetype="text/event-stream")
    response.call_on_close(lambda: streams.slots.give_back(limits))
    return response


def _limits() -> dict[Hashable, int]:
    """The groups to which this request's stream would belong, and how many streams each may have."""
    limits: dict[Hashable, int] = {"all": MAX_STREAMS}
    if not on_host():
        limits |= {"guests": GUEST_STREAMS, request.remote_addr: DEVICE_STREAMS}
    if browser := request.args.get("browser"):
        limits[request.remote_addr, browser] = BROWSER_STREAMS
    return limits
