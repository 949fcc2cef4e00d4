"""One game while it has the camera: each frame goes to its session, and what came of it goes to its screens."""

from collections.abc import Sequence
from contextlib import suppress

from companion.errors import CompanionError
from companion.live.frame_rate import FrameRate
from companion.live.listener import Listener
from companion.live.preview import Pointers
from companion.live.session import Session
from companion.live.status import away, request_json, status_json
from companion.referee import Asked, Status
from companion.store import Json
from companion.table import Tables
from vision.arrays import Image
from vision.cameras import Health
from vision.readings import FaceReading

AFTER_THE_END_S = 12.0  # the referee may withdraw its last ruling for a little less than this
_NOT_WATCHING = "The camera is not watching this game."


class Refereeing(Listener):
    """The game's `live` has the referee's phase, or "blind" while no picture comes, or "away" once this has ended."""

    def __init__(self, tables: Tables, session: Session, warning: str | None) -> None:
        """`warning` is shown for as long as this lasts."""
        self.session, self._rate = session, FrameRate()
        self._tables, self._warning = tables, warning
        self._in_play_at: float | None = None
        self._failure: str | None = None
        status, self._revision = session.status, session.game.revision
        self._request: Json | None = request_json(Asked(status.text))
        self._show(status)

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> Pointers | None:
        session = self.session
        self._rate.count(seconds)
        try:
            session.catch_up()
            calls = session.see(image, faces, seconds)
        except CompanionError as error:  # such as a full disk: a ruling that is not stored is not announced
            self._failure, self.is_done = f"The referee has stopped. {error}", True
            return None
        if session.game.revision != self._revision:  # each entry of the log is announced with what to do next
            self._revision, self._request = session.game.revision, None
        for call in calls:
            if isinstance(call.event, Asked):
                self._request = request_json(call.event)
        status = session.status
        self._show(status)
        if self._in_play_at is None or not session.game.state.position.result:
            self._in_play_at = seconds
        self.is_done = seconds - self._in_play_at > AFTER_THE_END_S
        return Pointers(status.arrows, status.rings, status.labels)

    def miss(self, health: Health) -> None:
        self._publish({"phase": "blind", "text": health.text})
        with suppress(CompanionError):
            self.session.catch_up()  # the game may have been conceded, or tapped to its end
        state = self.session.game.state
        self.is_done |= bool(state.position.result) or (health.state == "ended" and state.mode == "demo")

    def release(self, why: str | None) -> None:
        lost = self._failure or (why and f"The referee has stopped. {why}")
        self._publish(away(lost or _NOT_WATCHING, lost=bool(lost)))

    def objection(self) -> str | None:
        state = self.session.game.state
        if state.mode != "camera" or state.position.result:
            return None
        return f"The camera is refereeing the game between {' and '.join(state.names.values())}."

    def _show(self, status: Status) -> None:
        extras = {"revision": self._revision, "request": self._request, "warning": self._rate.warning or self._warning}
        self._publish(status_json(status) | extras)

    def _publish(self, live: Json) -> None:
        if live != self._tables.live(self.session.game.id):
            self._tables.show_live(self.session.game.id, live)
