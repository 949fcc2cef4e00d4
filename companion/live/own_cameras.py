"""The cameras of tables that do not use the usual one. A stream's address may hold a password, so this is in no log."""

import logging
from pathlib import Path

import msgspec

from companion.live.choice import PageCamera
from vision.cameras import Camera

FORMAT = 1
_FILE = "tables.json"
_MOST_GAMES = 50


class _Camera(msgspec.Struct):
    source: str
    name: str
    device: str | None


class _Saved(msgspec.Struct):
    format: int
    games: dict[int, _Camera]


class OwnCameras:
    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        try:
            self._by_game = msgspec.json.decode(self._path.read_bytes(), type=_Saved).games
        except (OSError, msgspec.DecodeError):
            self._by_game = {}

    def of(self, game_id: int) -> Camera | None:
        if not (saved := self._by_game.get(game_id)):
            return None
        return PageCamera(saved.source, saved.name, saved.device) if saved.device else Camera(saved.source, saved.name)

    def give(self, game_id: int, camera: Camera | None) -> None:
        if camera == self.of(game_id):
            return
        kept = [item for item in self._by_game.items() if item[0] != game_id][-_MOST_GAMES:]
        if camera:
            device = camera.device if isinstance(camera, PageCamera) else None
            kept.append((game_id, _Camera(camera.source, camera.name, device)))
        self._by_game = dict(kept)
        try:
            self._path.write_bytes(msgspec.json.encode(_Saved(FORMAT, self._by_game)))
        except OSError as error:
            logging.getLogger(__name__).warning("The table's camera cannot be saved: %s.", error.strerror)
