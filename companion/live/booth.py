"""The referee's booth: gives the camera to one cube game at a time, and keeps that game's screens informed."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

from calibration import profiles
from calibration.model import Calibration
from companion.errors import CompanionError, Refusal
from companion.live.camera import CameraService
from companion.live.commentary import Commentary
from companion.live.preview import Pointers
from companion.live.session import NewReferee, Session
from companion.referee import Referee
from companion.store import Json
from companion.table import Tables
from companion.table.cube import CubeGame
from vision.arrays import Image
from vision.errors import VisionError
from vision.readings import FaceReading

DEMO_FILM = Path(__file__).parent.parent / "demo.webm"
_AFTER_THE_END_S = 12.0  # the referee may withdraw its last ruling for a little less than this


def profile_folder(tables: Tables) -> Path:
    return tables.store.folder / profiles.FOLDER


class Booth:
    def __init__(self, tables: Tables, camera: CameraService, new_referee: NewReferee = Referee) -> None:
        self._tables, self._camera, self._new_referee = tables, camera, new_referee
        self._lock = threading.Lock()

    def watch(self, game: CubeGame) -> None:
        """Starts refereeing, or goes on if this game has the camera already."""
        mode = game.state.mode
        with self._lock:
            if self._watch_on(game):
                return
            if mode != "camera" and (mode != "demo" or game.entries):
                raise Refusal("no-camera", "This game is not played in front of the camera.")
            session = Session(self._tables, game.id, self._calibration(game), self._new_referee)
            self._camera.listen(_Watch(self._tables, self._camera, session), DEMO_FILM if mode == "demo" else None)

    def pause(self, game: CubeGame) -> None:
        """Stops refereeing that game, which turns the camera off."""
        self._camera.dismiss(self._watch_on(game))

    def start_demo(self) -> CubeGame:
        game = self._tables.create("cube", {"players": ["Cross", "Nought"], "mode": "demo"})
        self.watch(game)
        return game

    def _watch_on(self, game: CubeGame) -> "_Watch | None":
        listener = self._camera.listener
        return listener if isinstance(listener, _Watch) and listener.session.game.id == game.id else None

    def _calibration(self, game: CubeGame) -> Calibration | None:
        """A profile only helps, so one that has gone must not keep its games from being played."""
        try:
            return profiles.load(profile_folder(self._tables), name) if (name := game.setup["profile"]) else None
        except VisionError as error:
            logging.getLogger(__name__).warning("%s Playing without it.", error)
            return None


class _Watch:
    """The camera's listener for one game. Its `live` has the referee's phase, or "away" once it has stopped."""

    def __init__(self, tables: Tables, camera: CameraService, session: Session) -> None:
        self.session = session
        self._tables, self._camera = tables, camera
        self._in_play_at: float | None = None
        self._farewell = "The camera is not watching this game."
        self._commentary = Commentary(session.status(), session.game.revision)
        self._publish(self._commentary.describe(session.status()))

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> Pointers | None:
        try:
            self.session.catch_up()
            calls = self.session.see(image, faces, seconds)
        except CompanionError as error:  # such as a full disk: a ruling that is not stored is not announced
            self._farewell = f"The referee has stopped. {error}"
            self._camera.dismiss(self)
            return None
        status, game = self.session.status(), self.session.game
        self._commentary.hear(calls, status, game.revision, seconds)
        self._publish(self._commentary.describe(status))
        if self._in_play_at is None or not game.state.position.result:
            self._in_play_at = seconds
        elif seconds - self._in_play_at > _AFTER_THE_END_S:
            self._camera.dismiss(self)
        return Pointers(status.arrows, status.rings)

    def release(self) -> None:
        self._publish({"phase": "away", "text": self._farewell})

    def _publish(self, live: Json) -> None:
        if live != self._tables.live(self.session.game.id):
            self._tables.show_live(self.session.game.id, live)
