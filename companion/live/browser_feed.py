"""A camera that a web page holds, on this computer or on a phone. The page sends each frame as a JPEG."""

import io
import threading
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from PIL import JpegImagePlugin

from companion.errors import Refusal
from vision.arrays import Image
from vision.cameras import BROWSER, PHONE, Health, Shot

LONGEST_SIDE = 1920  # pixels; our pages send 1280
SHORTEST_SIDE = 16
STALL_S = 2.0  # without a new picture, before the warning
GONE_S = 6.0  # without a word from any page, before it is taken to have been closed
_OPENING_S = 8.0  # without a first picture, before the warning
_TAKE_OVER_S = 1.0  # of silence from one page, before another may send in its place

_OPENING = Health("opening", "Opening the camera…")
_SILENT = {
    BROWSER.source: "The camera's picture has stopped. Keep its page open on the computer, and bring it to the front.",
    PHONE.source: "The phone's picture has stopped. Wake the phone, and keep its camera page in front.",
}
SOURCES = frozenset(_SILENT)
ADVICE = {  # for each problem that js/camera/devices.js can report
    "asking": "The browser is asking whether this page may use the camera. Choose Allow.",
    "refused": "The camera was refused. Allow it by the icon beside the page's address, or in the system's privacy "
    "settings for this browser.",
    "blocked": "The system is keeping the camera from this browser. Allow the browser under Camera in the system's "
    "privacy settings, and then start the browser again.",
    "in-use": "Another program is using the camera. Close it, or end its video call.",
    "none": "No camera was found. Plug one in, or film with a phone. If there is one, allow this browser in the "
    "system's privacy settings.",
    "gone": "The camera that was chosen is not there. Plug it in, or choose another.",
    "unplugged": "The camera has been unplugged. Plug it in again; you can tap your moves until it is back.",
    "paused": "The system has paused the camera. Bring its page to the front.",
    "unsupported": "This browser cannot film here. Use a recent Chrome, Edge, Firefox or Safari.",
}


@dataclass(frozen=True)
class Parcel:
    """What a page sends: a frame, or a problem with its camera, or neither while the camera is opening."""

    sender: str  # the name that the page gave itself when it began to film
    jpeg: bytes = b""
    problem: str | None = None

    @property
    def advice(self) -> str | None:
        return ADVICE.get(self.problem or "")

    @cached_property
    def image(self) -> Image | None:
        """Raises a refusal if the frame cannot be used."""
        return _decoded(self.jpeg) if self.jpeg else None


class BrowserFeed:
    """Like `vision.cameras.Feed`, it holds only the newest frame. Safe to share between threads."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._arrived = threading.Condition()
        self._shot: Shot | None = None
        self._jpeg = b""
        self._sender: str | None = None
        self._visited_at = self._heard_at = self._changed_at = time.monotonic()
        self._trouble: Health | None = None

    def start(self) -> Self:
        return self

    def stop(self) -> None:
        """The page turns its camera off itself, when its frames are no longer wanted."""

    def push(self, parcel: Parcel) -> bool:
        """Whether a frame was taken. One page sends at a time, as two cameras in turn would show a cube that jumps."""
        sender, jpeg, image = parcel.sender, parcel.jpeg, parcel.image
        with self._arrived:
            now = self._visited_at = time.monotonic()
            if self._sender not in (None, sender) and now - self._heard_at < _TAKE_OVER_S:
                return False
            self._trouble = self._troubled(parcel) if parcel.advice else None
            if image is None:
                return False
            # A sensor's noise makes every frame of a still scene differ. A frozen camera repeats one exactly.
            if jpeg != self._jpeg:
                self._jpeg, self._changed_at = jpeg, now
            self._sender, self._heard_at = sender, now
            if now - self._changed_at < STALL_S:
                self._shot = Shot(image, now, self._number() + 1)
                self._arrived.notify_all()
            return True

    def newest(self, after: int = 0, timeout: float = 0.0) -> Shot | None:
        with self._arrived:
            return self._shot if self._arrived.wait_for(lambda: self._number() > after, timeout) else None

    def trouble(self) -> Health | None:
        """What the page says is wrong with its camera."""
        return None if self.is_deserted() else self._trouble

    def health(self) -> Health:
        if trouble := self.trouble():
            return trouble
        silence = time.monotonic() - self._changed_at
        if self._shot is None:
            return _OPENING if silence < _OPENING_S else Health("missing", _SILENT[self.source])
        return Health("running", "") if silence < STALL_S else Health("stalled", _SILENT[self.source])

    def is_deserted(self) -> bool:
        return time.monotonic() - self._visited_at > GONE_S

    def _troubled(self, parcel: Parcel) -> Health:
        text = f"On the phone: {parcel.advice}" if self.source == PHONE.source else str(parcel.advice)
        return Health("opening" if parcel.problem == "asking" else "stalled" if self._shot else "missing", text)

    def _number(self) -> int:
        return self._shot.number if self._shot else 0


def _decoded(jpeg: bytes) -> Image:
    """The size is read from the header first, as a small file can claim to hold an enormous picture."""
    unreadable = Refusal("bad-request", "A frame must be a whole JPEG picture.")
    try:
        size = JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)).size
    except (SyntaxError, OSError, ValueError):
        raise unreadable from None
    if max(size) > LONGEST_SIDE:
        raise Refusal("too-large", f"A frame may be at most {LONGEST_SIDE} pixels wide and high.")
    if min(size) < SHORTEST_SIDE:
        raise Refusal("bad-request", f"A frame must be at least {SHORTEST_SIDE} pixels wide and high.")
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise unreadable
    return image
