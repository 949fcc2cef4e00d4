"""Which camera the players chose, remembered in the data folder."""

import logging
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from companion.errors import Refusal
from vision.cameras import BROWSER, PHONE, Camera, list_cameras
from vision.cameras.devices import DEFAULT, is_file

FORMAT = 1
_FILE = "camera.json"
_IN_A_PAGE = {camera.source: camera for camera in (BROWSER, PHONE)}
_STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


@dataclass(frozen=True)
class _Saved:
    format: int
    source: str
    name: str


@dataclass(frozen=True)
class PageCamera(Camera):
    """One of the browser's cameras in particular."""

    device: str  # its id there


def named_camera(source: str) -> Camera:
    """As `--source` gives it."""
    return Camera(source, Path(source).name if is_file(source) else source)


def chosen_camera(source: str) -> Camera:
    """The browser, a phone, a listed webcam or a stream. A page may not name a file, which FFmpeg would open too."""
    source = source.strip()
    if source in _IN_A_PAGE:
        return _IN_A_PAGE[source]
    if webcam := next((camera for camera in list_cameras() if camera.source == source), None):
        return webcam
    try:
        address = urlsplit(source)
    except ValueError:
        address = urlsplit("")
    if address.scheme not in _STREAM_SCHEMES or not address.hostname or not source.isprintable():
        raise Refusal("bad-camera", "Choose a listed camera, or give an address that starts with http:// or rtsp://.")
    return Camera(source, f"Stream from {address.hostname}")


def remember(folder: Path, camera: Camera) -> None:
    try:
        (folder / _FILE).write_bytes(msgspec.json.encode(_Saved(FORMAT, camera.source, camera.name)))
    except OSError as error:
        logging.getLogger(__name__).warning("The choice of camera cannot be saved: %s.", error.strerror)


def usual_camera(folder: Path, *, native: bool = False) -> Camera:
    """The one chosen last, or the browser for a new user. `native` is for a command, which has no page to film with.

    A webcam is found by its name, as indexes change when cameras are plugged in. No other stands in for it.
    """
    try:
        saved = msgspec.json.decode((folder / _FILE).read_bytes(), type=_Saved)
    except (OSError, msgspec.DecodeError):
        saved = _Saved(FORMAT, BROWSER.source, BROWSER.name)
    if saved.source in _IN_A_PAGE and not native:
        return _IN_A_PAGE[saved.source]
    if "://" in saved.source:
        return Camera(saved.source, saved.name)
    if saved.source in _IN_A_PAGE:
        return next(iter(list_cameras()), DEFAULT)
    namesakes = [camera for camera in list_cameras() if camera.name == saved.name] or [Camera(saved.source, saved.name)]
    return max(namesakes, key=lambda camera: camera.source == saved.source)
