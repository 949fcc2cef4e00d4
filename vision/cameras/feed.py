"""Capture in its own thread: always the newest frame, and a camera that fails is opened again."""

import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, NamedTuple

import cv2
import numpy as np

from vision.arrays import Image
from vision.cameras import devices
from vision.cameras.devices import Device, Opener

State = Literal["opening", "running", "missing", "stalled", "ended"]
_ADVICE: dict[State, str] = {
    "opening": "Opening the camera…",
    "running": "",
    "missing": "No camera could be opened. Plug it in, close any other program that is using it, or choose another.",
    "stalled": "The camera has stopped. Check its cable; you can tap your moves until it is back.",
    "ended": "The video has ended.",
}
_STREAM_ADVICE = _ADVICE | {
    "opening": "Connecting to the stream…",
    "missing": "The stream could not be opened. Check its address, and that its camera is on and on this network.",
    "stalled": "The stream has stopped. Check its camera and the network; you can tap your moves until it is back.",
}
_MAC_ADVICE = _ADVICE | {
    "opening": "Opening the camera… If macOS asks, allow it.",
    "missing": _ADVICE["missing"]
    + " If macOS refused it, allow your terminal under System Settings, Privacy & Security, Camera, and start again.",
}


class Shot(NamedTuple):
    image: Image
    seconds: float  # on the monotonic clock
    number: int  # counted from 1


@dataclass(frozen=True)
class Health:
    state: State
    text: str  # for people; empty while all is well


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    stall: float = 2.0  # without a new frame, before the warning
    reopen: float = 6.0  # without a new frame, before another back end is tried beside a slow or stuck one
    retry: float = 1.0  # after a failure, before the next try


class Feed:
    def __init__(
        self,
        source: str,
        openers: Sequence[Opener] | None = None,
        patience: Patience | None = None,
        *,
        name: str | None = None,
    ) -> None:
        """`source` is a camera's index, a stream's URL or a file's path. Raises VisionError for a bad file.

        A webcam's `name` outranks its index, which may have changed since it was listed.
        """
        self.source = source
        self._openers = devices.openers(source, name) if openers is None else openers
        self._patience = patience or Patience()
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._shot: Shot | None = None
        self._reader: threading.Thread | None = None  # the one whose device is in use
        self._failures = 0
        self._ended = False

    def start(self) -> "Feed":
        """Returns at once."""
        threading.Thread(target=self._supervise, name="camera", daemon=True).start()
        return self

    def stop(self) -> None:
        self._stopping.set()
        with self._changed:
            self._changed.notify_all()
        if reader := self._reader:
            reader.join(self._patience.retry)  # a thread left inside OpenCV can abort the interpreter's exit

    def newest(self, after: int = 0, timeout: float = 0.0) -> Shot | None:
        """The latest frame, once its number is above `after`. None if there is none within `timeout` seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self._number() > after or self._stopping.is_set(), timeout)
            return self._shot if self._number() > after else None

    def health(self) -> Health:
        state: State
        if self._ended:
            state = "ended"
        elif self._shot:
            state = "running" if self._silence() < self._patience.stall else "stalled"
        else:
            state = "missing" if self._failures >= len(self._openers) else "opening"
        if devices.is_webcam(self.source):
            return Health(state, (_MAC_ADVICE if sys.platform == "darwin" else _ADVICE)[state])
        return Health(state, (_ADVICE if devices.is_file(self.source) else _STREAM_ADVICE)[state])

    def _number(self) -> int:
        return self._shot.number if self._shot else 0

    def _silence(self) -> float:
        return time.monotonic() - self._shot.seconds if self._shot else float("inf")

    def _supervise(self) -> None:
        """OpenCV's calls cannot be interrupted, so a stuck try is left behind and another is made beside it."""
        tries: dict[int, threading.Thread] = {}
        ways, latest, since = cycle(range(len(self._openers))), None, 0.0
        while not self._ended and not self._stopping.is_set():
            quiet = min(self._silence(), time.monotonic() - since)
            if latest is None or quiet > (self._patience.reopen if latest.is_alive() else self._patience.retry):
                way = next(ways)
                stuck_reading = way in tries and tries[way] is self._reader and not devices.is_file(self.source)
                if way not in tries or not tries[way].is_alive() or stuck_reading:
                    self._reader = None
                    tries[way] = latest = threading.Thread(target=self._try, args=(self._openers[way],), daemon=True)
                    latest.start()
                    since = time.monotonic()
            self._stopping.wait(self._patience.retry / 5)

    def _try(self, opener: Opener) -> None:
        device = None
        try:
            if device := opener():
                self._capture(device)
        except EOFError:
            self._ended = True
        except (cv2.error, OSError):
            pass  # counted below as a failure like any other, and tried again
        finally:
            self._failures += 1
            if device:
                device.release()

    def _capture(self, device: Device) -> None:
        me, last, fresh = threading.current_thread(), None, time.monotonic()
        is_file = devices.is_file(self.source)
        while not self._stopping.is_set() and time.monotonic() - fresh < self._patience.reopen:
            good, image = device.read()
            if not good:
                self._stopping.wait(self._patience.retry / 20)
                if time.monotonic() - fresh > self._patience.retry:
                    return
            # A sensor's noise makes every frame of a still scene differ. A frozen camera repeats one exactly.
            elif is_file or last is None or not np.array_equal(image[::3], last[::3]):
                with self._changed:
                    if last is None and self._reader is None:
                        self._reader = me
                    if self._reader is not me:
                        return
                    last, fresh = image, time.monotonic()
                    self._shot = Shot(image, fresh, self._number() + 1)
                    self._changed.notify_all()
