"""Wakes the event streams of a game when something about it has changed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Changes:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followers: dict[threading.Event, int] = {}

    @contextmanager
    def follow(self, game_id: int) -> Iterator[threading.Event]:
        """An event that is set at each change. Clear it before reading the game, and no change is missed."""
        changed = threading.Event()
        with self._lock:
            self._followers[changed] = game_id
        try:
            yield changed
        finally:
            with self._lock:
                del self._followers[changed]

    def announce(self, game_id: int) -> None:
        """Never waits for a follower, so a slow browser cannot hold up a ruling."""
        with self._lock:
            for changed, followed in self._followers.items():
                if followed == game_id:
                    changed.set()
