"""Each cube game with its camera: the usual one, one of its own, a phone, or the film of the demo."""

import threading
from pathlib import Path

from calibration import profiles
from calibration.model import Calibration
from companion.errors import Refusal
from companion.live.browser_feed import Parcel
from companion.live.calibrating import profile_folder
from companion.live.lending import Cameras
from companion.live.own_cameras import OwnCameras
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
        self, tables: Tables, cameras: Cameras, recorders: Recorders, new_referee: NewReferee = Referee
    ) -> None:
        self._tables, self._cameras, self._recorders, self._new_referee = tables, cameras, recorders, new_referee
        self._lock = threading.RLock()
        self._own = OwnCameras(tables.store.folder)
        self._phone_senders: dict[int, str] = {}  # by game, whose frame was taken last

    def watch(self, game: CubeGame, *, take: bool = False) -> None:
        """Starts refereeing, or goes on if this game has its camera. Only with `take` does another game lose one."""
        mode = game.state.mode
        with self._lock:
            if self.refereeing(game.id):
                return
            if mode != "camera" and (mode != "demo" or game.entries):
                raise Refusal("no-camera", "This game is not played in front of the camera.")
            if not take:
                self._cameras.require_free(self._camera_of(game))
            if _is_turned_off(game):
                self._tables.note(game.id, Remark("The camera is turned on.", _ON))
            calibration, warning = self._calibration(game)
            recorder = self._recorders.open(game.id, calibration)
            session = Session(self._tables, game.id, calibration, self._new_referee, recorder)
            self._cameras.lend(Refereeing(self._tables, session, warning), self._camera_of(game))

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
        self._cameras.dismiss(self.refereeing(game_id))

    def choose(self, camera: Camera, game: CubeGame | None = None) -> bool:
        """Changes the usual camera. If another table is using that, the game gets this one as its own, and True."""
        with self._lock:
            asker = self.refereeing(game.id) if game else None
            is_own = bool(game and self._cameras.objection(None, asker))
            if is_own:
                self._cameras.require_free(camera, asker)
            else:
                self._cameras.choose(BROWSER if camera.source == BROWSER.source else camera, asker)
            if game and game.state.mode == "camera":
                self._own.give(game.id, camera if is_own else None)
                if phone := phone_of(game):
                    game = self._tables.note(game.id, PhoneDismissed(self._phone_senders.get(game.id, phone.sender)))
                self._film(game)
            return is_own

    def carry_on(self, game: CubeGame, next_game: CubeGame) -> CubeGame:
        """Hands the camera or the phone of a game that is over to the next at its table."""
        with self._lock:
            if game.state.mode != "camera" or not game.state.position.result:
                return next_game
            self.let_go(game.id)
            self._own.give(next_game.id, self._own.of(game.id))
            return self._tables.note(next_game.id, phone) if (phone := phone_of(game)) else next_game

    def start_demo(self) -> CubeGame:
        game = self._tables.create("cube", {"players": ["Cross", "Nought"], "mode": "demo"})
        self.watch(game)
        return game

    def refereeing(self, game_id: int | None) -> Refereeing | None:
        listeners = (reader.listener for reader in self._cameras.readers)
        return next(
            (each for each in listeners if isinstance(each, Refereeing) and each.session.game.id == game_id), None
        )

    def reader(self, game_id: int | None) -> CameraReader:
        """The game's, or else the usual camera's."""
        return self._cameras.reader_of(self.refereeing(game_id)) or self._cameras.usual

    def push(self, game_id: int, parcel: Parcel, *, from_phone: bool) -> bool:
        """Takes a frame from one of a game's pages. A phone that starts to send becomes its camera."""
        reader = self._cameras.reader_of(self.refereeing(game_id))
        if from_phone and parcel.image is not None and not (reader and reader.camera == PHONE):
            self._offer(game_id, parcel.sender)
        is_taken = bool(reader and reader.push(PHONE if from_phone else BROWSER, parcel))
        if is_taken and from_phone:
            self._phone_senders[game_id] = parcel.sender
        return is_taken

    def push_outside_games(self, parcel: Parcel) -> bool:
        """Takes a frame from the set-up or calibration page, which no game may mistake for play."""
        reader = self._cameras.usual
        if isinstance(listener := reader.listener, Refereeing):
            if not reader.is_deserted():
                return False
            reader.dismiss(listener, "Another page has the camera.")
        return reader.push(BROWSER, parcel)

    def _offer(self, game_id: int, sender: str) -> None:
        with self._lock:
            game = self._tables.game(game_id)
            is_wanted = game.state.mode == "camera" and not (game.state.position.result or _is_turned_off(game))
            if is_wanted and not phone_of(game) and PhoneDismissed(sender) not in game.latest(PhoneDismissed):
                self._film(self._tables.note(game.id, PhoneFilms(sender)))

    def _film(self, game: CubeGame) -> None:
        """With the camera that is now the game's. A referee that is watching keeps all that it believes."""
        if refereeing := self.refereeing(game.id):
            self._cameras.lend(refereeing, self._camera_of(game))
        elif not game.state.position.result:
            self.resume(game)

    def _camera_of(self, game: CubeGame) -> Camera | None:
        return _DEMO if game.state.mode == "demo" else PHONE if phone_of(game) else self._own.of(game.id)

    def _calibration(self, game: CubeGame) -> tuple[Calibration | None, str | None]:
        """A profile only helps, so one that is damaged or gone gives a warning and the game goes on."""
        try:
            return profiles.load(profile_folder(self._tables), name) if (name := game.setup["profile"]) else None, None
        except VisionError as error:
            return None, f"{error} This game is being refereed without it."


def _is_turned_off(game: CubeGame) -> bool:
    switches = (remark.about for remark in game.latest(Remark) if remark.about in (_OFF, _ON))
    return next(switches, _ON) == _OFF


def phone_of(game: CubeGame) -> PhoneFilms | None:
    """The note by which a phone is the game's camera, if one is."""
    return game.standing(PhoneFilms, ended_by=PhoneDismissed)
