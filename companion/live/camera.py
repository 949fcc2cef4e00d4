"""The camera service: one feed, one thread that reads faces from it, and one listener at a time."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Protocol

import cv2

from companion.live.choice import chosen_camera, remember, usual_camera
from companion.live.preview import Pointers, preview
from vision.arrays import Image
from vision.cameras import Camera, Feed, Health, Shot, thumbnail
from vision.cameras.devices import is_file, is_webcam
from vision.drawing import jpeg
from vision.errors import VisionError
from vision.readings import FaceReading
from vision.tracker import READS_PER_SECOND, FaceTracker

LINGER_S = 5.0  # for which `wake` keeps the camera on without a listener
_PATIENCE_S = 0.2  # the longest wait for a frame before looking at what else has changed
_OFF = Health("opening", "Opening the camera…")


class Listener(Protocol):
    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> Pointers | None:
        """Called on the reading thread for each frame read. What it returns is drawn on the preview."""

    def release(self) -> None:
        """Called once, after the last `see`, when the listener loses the camera for any reason."""


class CameraService:
    """Safe to share between threads. The camera is on only while someone listens, or a page keeps waking it."""

    def __init__(self, folder: Path, source: str | None = None, new_feed: Callable[[str], Feed] = Feed) -> None:
        """`source` overrides the remembered camera. Raises VisionError if it is a file that cannot be played."""
        self._folder, self._new_feed = folder, new_feed
        self._chosen = Camera(source, Path(source).name if is_file(source) else source) if source else None
        if source:
            new_feed(source)
        self._lock = threading.RLock()  # held while a listener sees, so that it is never released in mid-frame
        self._listener: Listener | None = None
        self._film: Path | None = None  # stands in for the camera, for this listener only
        self._awake_until = 0.0
        self._thread: threading.Thread | None = None
        self._feed: Feed | None = None
        self._outdated = False  # the feed must be opened afresh
        self._failure: str | None = None
        self._picture: Callable[[], bytes] | None = None

    @property
    def listener(self) -> Listener | None:
        return self._listener

    def camera(self) -> Camera:
        if film := self._film:
            return Camera(str(film), film.name)
        self._chosen = self._chosen or usual_camera(self._folder)
        return self._chosen

    def choose(self, source: str) -> None:
        """Changes to a listed webcam or a stream, and remembers it."""
        camera = chosen_camera(source)
        remember(self._folder, camera)
        with self._lock:
            self._outdated |= camera != self._chosen and not self._film
            self._chosen = camera

    def listen(self, listener: Listener, film: Path | None = None) -> None:
        """Takes the camera from any other listener. A source that is a file starts again from its beginning."""
        with self._lock:
            self._hand_over(listener, film)
            self._outdated |= is_file(self.camera().source)
            self.wake()

    def dismiss(self, listener: Listener | None) -> None:
        """Does nothing unless that listener has the camera."""
        with self._lock:
            if listener and listener is self._listener:
                self._awake_until = 0.0
                self._hand_over(None, None)

    def wake(self) -> None:
        """Turns the camera on for a page that only shows its picture."""
        with self._lock:
            self._awake_until = time.monotonic() + LINGER_S
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
                self._thread.start()

    def ask_permission(self) -> None:
        """For the main thread, the only one from which macOS will ask the user for the camera."""
        if is_webcam(source := self.camera().source):
            self._new_feed(source).start().stop()

    def health(self) -> Health:
        if failure := self._failure:
            return Health("missing", failure)
        feed = self._feed
        return feed.health() if feed and not self._outdated else _OFF

    def picture(self) -> bytes | None:
        """The last frame read, as a JPEG. It is drawn by the first to ask, so it costs the reading thread nothing."""
        draw = self._picture
        return draw() if draw else None

    def thumbnail(self, source: str) -> bytes | None:
        """Of a listed webcam. The one in use cannot be opened twice, so it gives its preview."""
        if self._feed and self._feed.source == source:
            return self.picture()
        image = thumbnail(chosen_camera(source).source) if is_webcam(source) else None
        return None if image is None else jpeg(image)

    def close(self) -> None:
        with self._lock:
            self.dismiss(self._listener)
            self._awake_until, thread = 0.0, self._thread
        if thread:
            thread.join()

    def _hand_over(self, listener: Listener | None, film: Path | None) -> None:
        """In one step, so that the camera is not turned off between two listeners."""
        self._outdated |= self._film is not None
        previous, self._listener, self._film = self._listener, listener, film
        if previous:
            previous.release()

    def _run(self) -> None:
        cv2.setNumThreads(1)  # the pictures are too small for more threads to repay their waiting
        while True:
            with self._lock:
                if not self._is_wanted():
                    self._thread = None
                    return
                self._outdated, source = False, self.camera().source
            try:
                self._read(source)
            except Exception as error:
                self._fail(error)

    def _is_wanted(self) -> bool:
        return self._listener is not None or time.monotonic() < self._awake_until

    def _read(self, source: str) -> None:
        tracker, feed = FaceTracker(), self._new_feed(source).start()
        self._feed, self._failure, number, due = feed, None, 0, 0.0
        try:
            while self._is_wanted() and not self._outdated:
                if shot := feed.newest(number, _PATIENCE_S):
                    number = shot.number
                    if shot.seconds >= due - 1e-3:
                        due = max(due + 1 / READS_PER_SECOND, shot.seconds)
                        self._show(shot, tracker.read(shot.image, shot.seconds))
                elif feed.health().state == "ended":
                    self._end_film()
        finally:
            self._feed = self._picture = None
            feed.stop()

    def _show(self, shot: Shot, faces: Sequence[FaceReading]) -> None:
        with self._lock:
            if self._outdated:
                return
            pointers = self._listener.see(shot.image, faces, shot.seconds) if self._listener else None
        self._picture = cache(partial(preview, shot.image, faces, pointers or Pointers()))

    def _end_film(self) -> None:
        with self._lock:
            if self._film and not self._outdated:
                self.dismiss(self._listener)

    def _fail(self, error: Exception) -> None:
        """The thread outlives any fault, so that the page can say so and the players can go on by tapping."""
        if isinstance(error, VisionError):
            self._failure = str(error)
        else:
            logging.getLogger(__name__).error("Reading the camera failed.", exc_info=error)
            self._failure = "The camera's picture could not be read; the terminal has the details."
        self.dismiss(self._listener)
        while self._is_wanted() and not self._outdated and not self._listener:
            time.sleep(_PATIENCE_S)
