"""One camera's reading thread: it takes frames from one feed, reads their faces, and shows them to one listener."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Protocol, Self

from companion.live import browser_feed
from companion.live.browser_feed import BrowserFeed, Parcel
from companion.live.listener import Listener
from companion.live.preview import Pointers, preview
from companion.live.restartable import Restartable
from vision.arrays import Image
from vision.cameras import Camera, Feed, Health, Shot
from vision.cameras.devices import is_file
from vision.errors import VisionError
from vision.pacing import Pace
from vision.readings import FaceReading
from vision.tracker import READS_PER_SECOND, FaceTracker

LINGER_S = 5.0  # for which `wake` keeps the camera on without a listener
BLACK_S = 2.0  # of black frames before the warning; a webcam's first frames are often black
_BLACK_LEVEL = 24  # of 255: a picture whose brightest part is darker shows nothing
_PATIENCE_S = 0.2  # the longest wait for a frame before looking at what else has changed
_OPENING = Health("opening", "Opening the camera…")
_BLACK = Health("stalled", "The camera's picture is black. Open its shutter or the laptop's lid, or turn a light on.")


class Source(Protocol):
    """The one interface of a browser's camera, a webcam, a stream and a file."""

    source: str

    def start(self) -> Self: ...
    def stop(self) -> None: ...
    def newest(self, after: int, timeout: float) -> Shot | None: ...
    def health(self) -> Health: ...


class CameraReader:
    """Safe to share between threads. The camera is on only while someone listens, or a page keeps waking it."""

    def __init__(self, camera: Camera, new_feed: Callable[..., Source] = Feed) -> None:
        """Raises VisionError if it is a file that cannot be played."""
        self.camera, self._new_feed = camera, new_feed
        self._feed_of(camera)
        self._lock = threading.RLock()  # held while a listener sees, so that it is never released in mid-frame
        self._listener: Listener | None = None
        self._awake_until = 0.0
        self._thread: threading.Thread | None = None
        self._feed: Source | None = None
        self._outdated = False  # the feed must be opened afresh
        self._failure: str | None = None
        self._black_since: float | None = None
        self._picture: Callable[[], bytes] | None = None

    @property
    def listener(self) -> Listener | None:
        return self._listener

    @property
    def is_idle(self) -> bool:
        return self._thread is None

    def change(self, camera: Camera) -> None:
        with self._lock:
            self._outdated |= camera != self.camera
            self.camera = camera

    def listen(self, listener: Listener) -> None:
        """Takes the camera from any other listener. A source that is a file starts again from its beginning."""
        with self._lock:
            self._hand_over(listener, "The camera has been taken for something else.")
            self._outdated |= is_file(self.camera.source)
            self.wake()

    def pass_on(self, listener: Listener) -> None:
        """Shows it no more frames, and does not release it."""
        with self._lock:
            if listener is self._listener:
                self._listener, self._awake_until = None, 0.0

    def dismiss(self, listener: Listener | None, why: str | None = None) -> None:
        """Does nothing unless that listener has the camera."""
        with self._lock:
            if listener and listener is self._listener:
                self._awake_until = 0.0
                self._hand_over(None, why)

    def wake(self) -> None:
        """Turns the camera on for a page that only shows its picture."""
        with self._lock:
            self._awake_until = time.monotonic() + LINGER_S
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
                self._thread.start()

    def push(self, camera: Camera, parcel: Parcel) -> bool:
        """Takes a JPEG from a page, if that kind of camera is the one in use and no other page is sending."""
        feed = self._feed
        return isinstance(feed, BrowserFeed) and feed.source == camera.source and feed.push(parcel)

    def health(self) -> Health:
        feed, black_since = self._feed, self._black_since
        if failure := self._failure:
            return Health("missing", failure)
        if not feed or self._outdated:
            return _OPENING
        is_black = black_since and time.monotonic() - black_since > BLACK_S
        # A closed shutter can give frames that repeat exactly, which a feed takes for a camera that has stopped.
        return _BLACK if is_black and not (isinstance(feed, BrowserFeed) and feed.trouble()) else feed.health()

    def is_deserted(self) -> bool:
        feed = self._feed
        return isinstance(feed, BrowserFeed) and feed.is_deserted()

    def picture(self) -> bytes | None:
        """The last frame read, as a JPEG. It is drawn by the first to ask, so it costs the reading thread nothing."""
        draw = self._picture
        return draw() if draw else None

    def close(self) -> None:
        with self._lock:
            self.dismiss(self._listener)
            self._awake_until, thread = 0.0, self._thread
        if thread:
            thread.join()

    def _feed_of(self, camera: Camera) -> Source:
        if camera.source in browser_feed.SOURCES:
            return BrowserFeed(camera.source)
        # `--source 1` names a webcam only by its index.
        return self._new_feed(camera.source, name=None if camera.name == camera.source else camera.name)

    def _hand_over(self, listener: Listener | None, why: str | None) -> None:
        """In one step, so that a webcam is not turned off between two listeners."""
        self._outdated |= isinstance(self._feed, BrowserFeed)
        previous, self._listener = self._listener, listener
        if previous:
            previous.release(why)

    def _is_wanted(self) -> bool:
        return self._listener is not None or time.monotonic() < self._awake_until

    def _run(self) -> None:
        while True:
            with self._lock:
                if not self._is_wanted():
                    self._thread = None
                    return
                self._outdated, camera = False, self.camera
            try:
                self._read(self._feed_of(camera))
            except Exception as error:
                self._fail(error)

    def _read(self, feed: Source) -> None:
        tracker, pace, number = Restartable(FaceTracker), Pace(READS_PER_SECOND), 0
        self._feed, self._failure = feed.start(), None
        try:
            while self._is_wanted() and not self._outdated:
                shot = feed.newest(number, _PATIENCE_S)
                if shot is None:
                    self._show_nothing()
                    continue
                number = shot.number
                if pace.is_due(shot.seconds):
                    self._black_since = (self._black_since or time.monotonic()) if _is_black(shot.image) else None
                    if self.health() is _BLACK:
                        self._show_nothing()
                    else:
                        self._show(shot, tracker.attempt(FaceTracker.read, shot.image, shot.seconds))
        finally:
            self._feed = self._picture = self._black_since = None
            feed.stop()

    def _show(self, shot: Shot, faces: Sequence[FaceReading]) -> None:
        with self._lock:
            if self._outdated:
                return
            listener = self._listener
            pointers = listener.see(shot.image, faces, shot.seconds) if listener else None
            if listener and listener.is_done:
                self.dismiss(listener)
        self._picture = cache(partial(preview, shot.image, faces, pointers or Pointers()))

    def _show_nothing(self) -> None:
        with self._lock:
            listener, health = self._listener, self.health()
            if listener and health.state not in ("opening", "running"):
                listener.miss(health)
                if listener.is_done:
                    self.dismiss(listener)

    def _fail(self, error: Exception) -> None:
        """The thread outlives any fault, so that the page can say so and the players can go on by tapping."""
        if isinstance(error, VisionError):
            self._failure = str(error)
        else:
            logging.getLogger(__name__).error("Reading the camera failed.", exc_info=error)
            self._failure = "The camera's picture could not be read; the terminal has the details."
        self.dismiss(self._listener, self._failure)
        while self._is_wanted() and not self._outdated and not self._listener:
            time.sleep(_PATIENCE_S)


def _is_black(image: Image) -> bool:
    return bool(image[::16, ::16].max() < _BLACK_LEVEL)
