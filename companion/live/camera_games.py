"""Lends the camera to one cube game at a time."""

import threading
from pathlib import Path

from calibration import profiles
from calibration.model import Calibration
from companion.errors import Refusal
from companion.live.browser_feed import Parcel
from companion.live.calibrating import profile_folder
from companion.live.reader import CameraReader
from companion.live.recorder import Recorders
from companion.live.refereeing import Refereeing
from companion.live.session import NewReferee, Session
from companion.live.status import away
from companion.referee import Referee
from companion.table import Tables
from companion.table.cube import CubeGame
from companion.table.cube.entries import PhoneDismissed, PhoneFilms
from companion.table.entries import Remark
from vision.cameras import BROWSER, PHONE, Camera
from vision.errors import VisionError

DEMO_FILM = Path(__file__).parent.parent / "demo.webm"
_DEMO = Camera(str(DEMO_FILM), DEMO_FILM.name)
_OFF, _ON = "camera-off", "camera-on"  # what a remark is about
_TURNED_OFF = "The camera is turned off."


class CameraGames:
    """The log says whether a game's camera is off or is a phone, so neither a reload nor a restart changes that."""

    def __init__(
        self, tables: Tables, reader: CameraReader, recorders: Recorders, new_referee: NewReferee = Referee
    ) -> None:
        self._tables, self._reader, self._recorders, self._new_referee = tables, reader, recorders, new_referee
        self._lock = threading.Lock()
        self._phone_sender: str | None = None  # whose frame was taken last

    def watch(self, game: CubeGame, *, take: bool = False) -> None:
        """Starts refereeing, or goes on if this game has the camera. Only with `take` does another game lose it."""
        mode = game.state.mode
        with self._lock:
            if self.refereeing(game.id):
                return
            if mode != "camera" and (mode != "demo" or game.entries):
                raise Refusal("no-camera", "This game is not played in front of the camera.")
            if not take:
                self._reader.require_free()
            if _is_turned_off(game):
                self._tables.note(game.id, Remark("The camera is turned on.", _ON))
            calibration, warning = self._calibration(game)
            recorder = self._recorders.open(game.id, calibration)
            session = Session(self._tables, game.id, calibration, self._new_referee, recorder)
            own_camera = _DEMO if mode == "demo" else PHONE if _phone(game) else None
            self._phone_sender = None
            self._reader.listen(Refereeing(self._tables, session, warning), own_camera)

    def resume(self, game: CubeGame) -> None:
        """Watches a game whose page has been opened, unless its players turned the camera off."""
        if _is_turned_off(game):
            self._tables.show_live(game.id, away(_TURNED_OFF))
            return
        try:
            self.watch(game)
        except Refusal as refusal:
            self._tables.show_live(game.id, away(str(refusal)))
            raise

    def turn_off(self, game: CubeGame) -> None:
        self.let_go(game.id)
        if game.state.mode == "camera" and not _is_turned_off(game):
            self._tables.note(game.id, Remark(_TURNED_OFF, _OFF))
            self._tables.show_live(game.id, away(_TURNED_OFF))

    def let_go(self, game_id: int) -> None:
        self._reader.dismiss(self.refereeing(game_id))

    def choose(self, source: str, game_id: int | None = None) -> None:
        """Changes the computer's camera. It replaces the phone of the game being refereed, and of the one named."""
        with self._lock:
            listener = self._reader.listener
            filmed = listener.session.game.id if isinstance(listener, Refereeing) else None
            self._reader.choose(source)
            for each in {game_id, filmed}:
                if each and (phone := _phone(self._tables.game(each))):
                    sender = self._phone_sender if each == filmed else None
                    self._tables.note(each, PhoneDismissed(phone.sender if sender is None else sender))

    def start_demo(self, *, take: bool = False) -> CubeGame:
        if not take:
            self._reader.require_free()
        game = self._tables.create("cube", {"players": ["Cross", "Nought"], "mode": "demo"})
        self.watch(game, take=True)
        return game

    def refereeing(self, game_id: int) -> Refereeing | None:
        listener = self._reader.listener
        return listener if isinstance(listener, Refereeing) and listener.session.game.id == game_id else None

    def push(self, game_id: int, parcel: Parcel, *, from_phone: bool) -> bool:
        """Takes a frame from a page of the game that has the camera. A phone that starts to send becomes its camera."""
        refereeing = self.refereeing(game_id)
        if not refereeing or refereeing.session.game.state.mode != "camera":
            return False
        if not from_phone:
            return self._reader.push(BROWSER, parcel)
        if parcel.image is not None and self._reader.camera() != PHONE:
            self._offer(refereeing, parcel.sender)
        if is_taken := self._reader.push(PHONE, parcel):
            self._phone_sender = parcel.sender
        return is_taken

    def push_outside_games(self, parcel: Parcel) -> bool:
        """Takes a frame from the set-up or calibration page, which no game may mistake for play."""
        listener = self._reader.listener
        if isinstance(listener, Refereeing):
            if not self._reader.is_deserted():
                return False
            self._reader.dismiss(listener, "Another page has the camera.")
        return self._reader.push(BROWSER, parcel)

    def _offer(self, refereeing: Refereeing, sender: str) -> None:
        with self._lock:
            game = self._tables.game(refereeing.session.game.id)
            if not _phone(game) and PhoneDismissed(sender) not in game.latest(PhoneDismissed):
                self._tables.note(game.id, PhoneFilms(sender))
                self._reader.switch(refereeing, PHONE)

    def _calibration(self, game: CubeGame) -> tuple[Calibration | None, str | None]:
        """A profile only helps, so one that is damaged or gone gives a warning and the game goes on."""
        try:
            return profiles.load(profile_folder(self._tables), name) if (name := game.setup["profile"]) else None, None
        except VisionError as error:
            return None, f"{error} This game is being refereed without it."


def _is_turned_off(game: CubeGame) -> bool:
    switches = (remark.about for remark in game.latest(Remark) if remark.about in (_OFF, _ON))
    return next(switches, _ON) == _OFF


def _phone(game: CubeGame) -> PhoneFilms | None:
    """The note by which a phone is the game's camera, if one is."""
    return game.standing(PhoneFilms, ended_by=PhoneDismissed)
