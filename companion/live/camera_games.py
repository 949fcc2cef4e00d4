"""Lends the camera to one cube game at a time."""

import threading
from pathlib import Path

from calibration import profiles
from calibration.model import Calibration
from companion.errors import Refusal
from companion.live.browser_feed import Parcel
from companion.live.calibrating import profile_folder
from companion.live.reader import CameraReader
from companion.live.refereeing import Refereeing
from companion.live.reports.recorder import Recorder, Recording
from companion.live.session import NewReferee, Session
from companion.live.status import away
from companion.referee import Referee
from companion.table import Tables
from companion.table.cube import CubeGame
from companion.table.entries import Remark
from vision.cameras import BROWSER, PHONE, Camera
from vision.errors import VisionError

DEMO_FILM = Path(__file__).parent.parent / "demo.webm"
_DEMO = Camera(str(DEMO_FILM), DEMO_FILM.name)
_OFF, _ON = "camera-off", "camera-on"  # what a remark is about
_TURNED_OFF = "The camera is turned off."


class CameraGames:
    def __init__(self, tables: Tables, reader: CameraReader, new_referee: NewReferee = Referee) -> None:
        self._tables, self._reader, self._new_referee = tables, reader, new_referee
        self._lock = threading.Lock()
        self._latest: Refereeing | None = None  # kept after it has ended, as the end may be what it got wrong

    def watch(self, game: CubeGame, *, ask: bool = False) -> None:
        """Starts refereeing, or goes on if this game has the camera. With `ask`, it takes it from no other game."""
        mode = game.state.mode
        with self._lock:
            if self.refereeing(game.id):
                return
            if mode != "camera" and (mode != "demo" or game.entries):
                raise Refusal("no-camera", "This game is not played in front of the camera.")
            if ask:
                self._reader.require_free()
            if _is_turned_off(game):
                self._tables.note(game.id, Remark("The camera is turned on.", _ON))
            calibration, warning = self._calibration(game)
            session = Session(self._tables, game.id, calibration, self._new_referee)
            self._latest = Refereeing(self._tables, session, Recorder(calibration), warning)
            self._reader.listen(self._latest, _DEMO if mode == "demo" else None)

    def resume(self, game: CubeGame) -> None:
        """Watches a game whose page has been opened, unless its players turned the camera off. It always asks."""
        if _is_turned_off(game):
            self._tables.show_live(game.id, away(_TURNED_OFF))
            return
        try:
            self.watch(game, ask=True)
        except Refusal as refusal:
            self._tables.show_live(game.id, away(str(refusal)))
            raise

    def turn_off(self, game: CubeGame) -> None:
        """The log keeps this, so that neither a reload nor a restart turns the camera on again."""
        self._reader.dismiss(self.refereeing(game.id))
        if game.state.mode == "camera" and not _is_turned_off(game):
            self._tables.note(game.id, Remark(_TURNED_OFF, _OFF))
            self._tables.show_live(game.id, away(_TURNED_OFF))

    def start_demo(self, *, ask: bool = False) -> CubeGame:
        if ask:
            self._reader.require_free()
        game = self._tables.create("cube", {"players": ["Cross", "Nought"], "mode": "demo"})
        self.watch(game)
        return game

    def recording(self, game_id: int) -> Recording:
        latest = self._latest
        if latest and latest.session.game.id == game_id and (recording := latest.recorder.recording()).sightings:
            return recording
        raise Refusal("not-seen", "The camera has seen nothing of this game lately, so there is nothing to report.")

    def refereeing(self, game_id: int) -> Refereeing | None:
        listener = self._reader.listener
        return listener if isinstance(listener, Refereeing) and listener.session.game.id == game_id else None

    def push(self, game_id: int, parcel: Parcel, *, from_phone: bool) -> bool:
        """Takes a frame from a page of the game that has the camera. A phone that starts to send becomes its camera."""
        refereeing = self.refereeing(game_id)
        if not refereeing or refereeing.session.game.state.mode != "camera":
            return False
        if from_phone and parcel.jpeg and parcel.sender not in refereeing.phones:
            refereeing.phones.add(parcel.sender)
            self._reader.switch(refereeing, PHONE)
        return self._reader.push(PHONE if from_phone else BROWSER, parcel)

    def push_outside_games(self, parcel: Parcel) -> bool:
        """Takes a frame from the set-up or calibration page, which no game may mistake for play."""
        listener = self._reader.listener
        if isinstance(listener, Refereeing):
            if not self._reader.is_deserted():
                return False
            self._reader.dismiss(listener, "Another page has the camera.")
        return self._reader.push(BROWSER, parcel)

    def _calibration(self, game: CubeGame) -> tuple[Calibration | None, str | None]:
        """A profile only helps, so one that is damaged or gone gives a warning and the game goes on."""
        try:
            return profiles.load(profile_folder(self._tables), name) if (name := game.setup["profile"]) else None, None
        except VisionError as error:
            return None, f"{error} This game is being refereed without it."


def _is_turned_off(game: CubeGame) -> bool:
    switches = (remark.about for remark in game.latest(Remark) if remark.about in (_OFF, _ON))
    return next(switches, _ON) == _OFF
