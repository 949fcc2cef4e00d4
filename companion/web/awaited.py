"""The games that phones were at. A restart shuts phones out, and those games' pages then say so."""

import logging
import threading
from pathlib import Path

import msgspec

FORMAT = 1
_FILE = "phones.json"
_MOST_GAMES = 50


class _Saved(msgspec.Struct):
    format: int
    games: list[int]


class Awaited:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / _FILE, threading.Lock()
        try:
            self.games = msgspec.json.decode(self._path.read_bytes(), type=_Saved).games
        except (OSError, msgspec.DecodeError):
            self.games = []

    def add(self, game_id: int) -> None:
        with self._lock:
            if game_id not in self.games:
                self._save([*self.games, game_id][-_MOST_GAMES:])

    def clear(self) -> None:
        with self._lock:
            self._save([])

    def _save(self, games: list[int]) -> None:
        self.games = games
        try:
            self._path.write_bytes(msgspec.json.encode(_Saved(FORMAT, games)))
        except OSError as error:
            logging.getLogger(__name__).warning("The list of games with phones cannot be saved: %s.", error.strerror)
