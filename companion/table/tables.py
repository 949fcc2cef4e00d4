"""Every change to a game: checked by its rules, written to the disk, and only then announced."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from companion.errors import Refusal
from companion.store import Entry, Json, Store, StoreError
from companion.table.changes import Changes
from companion.table.entries import Data, Redo, Undo
from companion.table.game import Game
from companion.table.kind import TABLE, Secretive, Viewer
from companion.table.logs import UNPLAYABLE
from companion.table.registry import kind_named

CACHED_GAMES = 32  # more than the puzzles are drawn from, so that they never push out a game in play


class Tables:
    """The games of one store, replayed and ready to play. Safe to share between threads.

    A change names the `revision` on which it was based, and is refused as `stale` if the position has changed since.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.changes = Changes()
        self.rematches: dict[int, int] = {}  # the latest of each game, since the companion was started
        self._lock = threading.Lock()  # for the two collections below, and never held for long
        self._game_locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._cache = LRUCache[int, Game[Any]](CACHED_GAMES)
        self._live: dict[int, Json] = {}
        self._farewell = 0, ""  # the last game that was deleted for a reason

    def create(self, kind_name: str, request: Json) -> Game[Any]:
        kind = kind_named(kind_name)
        setup = kind.set_up(request)
        return self.game(self.store.create(kind.name, setup, kind.summary(kind.start(setup))))

    def rematch(self, game_id: int, players: Sequence[str] | None = None) -> Game[Any]:
        game = self.game(game_id)
        rematch = self.create(game.kind.name, game.kind.rematch(game, players))
        self.rematches[game_id] = rematch.id
        if isinstance(game.kind, Secretive):  # its players hold phones, which follow by themselves
            self.show_live(game_id, {"rematch": rematch.id})
        return rematch

    def game(self, game_id: int) -> Game[Any]:
        with self._locked(game_id):
            with self._lock:
                game = self._cache.get(game_id)
            try:
                # Another process, such as `companion referee`, may have added to the log.
                if game is None or (game.secret, game.revision) != self.store.stamp(game_id):
                    game = self._replay(game_id)
            except Refusal as refusal:
                if refusal.code == "not-found" and game_id and game_id == self._farewell[0]:
                    raise Refusal("no-game", self._farewell[1]) from None
                raise
            return self._remember(game)

    def act(
        self, game_id: int, revision: int, request: object, viewer: Viewer = TABLE, picture: bytes | None = None
    ) -> Game[Any]:
        """Plays what the viewer asks for. `picture` is a JPEG to keep as evidence."""
        with self._locked(game_id):
            game = self._unmoved(game_id, revision)
            action = game.decide(request, viewer)
            entry = Entry("action", action.stored(), game.revision + 1, seat=viewer.seat, has_picture=bool(picture))
            return self._append(game, entry, picture)

    def undo(self, game_id: int, revision: int, viewer: Viewer = TABLE, why: Undo | None = None) -> Game[Any]:
        """Takes back the last action. The log keeps it, and keeps `why` as the data of the undo."""
        with self._locked(game_id):
            game = self._unmoved(game_id, revision)
            game.check_undo(viewer)
            return self._append(game, Entry("undo", (why or Undo()).stored(), game.revision + 1, seat=viewer.seat))

    def redo(self, game_id: int, revision: int, viewer: Viewer = TABLE) -> Game[Any]:
        with self._locked(game_id):
            game = self._unmoved(game_id, revision)
            game.check_redo(viewer)
            return self._append(game, Entry("redo", Redo().stored(), game.revision + 1, seat=viewer.seat))

    def note(self, game_id: int, note: Data, picture: bytes | None = None, revision: int | None = None) -> Game[Any]:
        """Logs something that changes no position, such as a fault. With a `revision`, it can be stale like a move."""
        with self._locked(game_id):
            game = self.game(game_id) if revision is None else self._unmoved(game_id, revision)
            entry = Entry("note", note.stored(), game.revision + 1, has_picture=bool(picture))
            return self._append(game, entry, picture)

    def delete(self, game_id: int, why: str | None = None) -> None:
        """A screen that asks for the game next is told `why`."""
        with self._locked(game_id):
            if why:
                self._farewell = game_id, why
            self.store.delete(game_id)
            with self._lock:
                self._cache.pop(game_id, None)
            self._live.pop(game_id, None)
        self.changes.announce(game_id)
        for earlier in [earlier for earlier, later in list(self.rematches.items()) if later == game_id]:
            del self.rematches[earlier]
            if self.live(earlier) == {"rematch": game_id}:
                self.show_live(earlier, None)

    def show_live(self, game_id: int, live: Json | None) -> None:
        """Sends the game's screens something passing that is never stored, such as what the camera waits for."""
        if live is None:
            self._live.pop(game_id, None)
        else:
            self._live[game_id] = live
        self.changes.announce(game_id)

    def live(self, game_id: int) -> Json | None:
        return self._live.get(game_id)

    def _locked(self, game_id: int) -> threading.RLock:
        """Each game has a lock of its own, so that replaying a long one holds up no other."""
        with self._lock:
            return self._game_locks.setdefault(game_id, threading.RLock())

    def _unmoved(self, game_id: int, revision: int) -> Game[Any]:
        game = self.game(game_id)
        game.check_unmoved(revision)
        return game

    def _append(self, game: Game[Any], entry: Entry, picture: bytes | None = None) -> Game[Any]:
        game = game.extended((entry,))
        self.store.append(game.id, entry, game.summary, picture)
        self._remember(game)
        self.changes.announce(game.id)
        return game

    def _replay(self, game_id: int) -> Game[Any]:
        log = self.store.load(game_id)
        kind = kind_named(log.kind)
        try:
            return Game.replay(kind, log)
        except UNPLAYABLE as error:
            raise StoreError("damaged", f"The log of game {game_id} is damaged; it was left as it is.") from error

    def _remember(self, game: Game[Any]) -> Game[Any]:
        with self._lock:
            self._cache[game.id] = game
        return game
