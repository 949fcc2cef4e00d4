"""Who has which camera. The usual one is lent to one listener at a time, and a table may have its own."""

import threading
from collections.abc import Callable
from pathlib import Path

from companion.errors import Refusal
from companion.live.choice import named_camera, remember, usual_camera
from companion.live.listener import Listener
from companion.live.reader import CameraReader, Source
from vision.cameras import PHONE, Camera, Feed


class Cameras:
    """Safe to share between threads. Wherever a camera is asked for, None is the usual one."""

    def __init__(self, folder: Path, source: str | None = None, new_feed: Callable[..., Source] = Feed) -> None:
        """`source` overrides the remembered camera. Raises VisionError if it is a file that cannot be played."""
        self._folder, self._new_feed = folder, new_feed
        self._lock = threading.RLock()
        self.usual = CameraReader(named_camera(source) if source else usual_camera(folder), new_feed)
        self._others: list[CameraReader] = []

    @property
    def readers(self) -> list[CameraReader]:
        return [self.usual, *self._others]

    def reader_of(self, listener: Listener | None) -> CameraReader | None:
        return next((reader for reader in self.readers if listener and reader.listener is listener), None)

    def objection(self, camera: Camera | None = None, asker: Listener | None = None) -> str | None:
        """Of another listener to losing that camera, unless the page that films for it has gone."""
        reader = self._reading(camera)
        listener = reader.listener if reader and not reader.is_deserted() else None
        return listener.objection() if listener and listener is not asker else None

    def require_free(self, camera: Camera | None = None, asker: Listener | None = None) -> None:
        if objection := self.objection(camera, asker):
            raise Refusal("camera-taken", objection)

    def choose(self, camera: Camera, asker: Listener | None = None) -> None:
        """Makes it the usual one, and remembers that."""
        with self._lock:
            self.require_free(None, asker)
            self.require_free(camera, asker)
            remember(self._folder, camera)
            self.usual.change(camera)

    def lend(self, listener: Listener, camera: Camera | None = None) -> None:
        """Takes the camera from any other listener. This one gives up any that it had, and goes on unbroken."""
        with self._lock:
            self._others = [reader for reader in self._others if not reader.is_idle]
            before, reader = self.reader_of(listener), self._reading(camera)
            if reader is None:
                self._others.append(reader := CameraReader(camera or PHONE, self._new_feed))
            if reader is not before:
                if before:
                    before.pass_on(listener)
                reader.listen(listener)

    def dismiss(self, listener: Listener | None) -> None:
        if reader := self.reader_of(listener):
            reader.dismiss(listener)

    def close(self) -> None:
        for reader in self.readers:
            reader.close()

    def _reading(self, camera: Camera | None) -> CameraReader | None:
        """No two tables share a phone."""
        if camera is None:
            return self.usual
        return next((reader for reader in self.readers if reader.camera == camera != PHONE), None)
