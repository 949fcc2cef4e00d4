"""Which camera the players chose, remembered in the data folder."""

import logging
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from companion.errors import Refusal
from vision.cameras import Camera, list_cameras

FORMAT = 1
_FILE = "camera.json"
_STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


@dataclass(frozen=True)
class _Saved:
    format: int
    source: str
    name: str


def chosen_camera(source: str) -> Camera:
    """A listed webcam or a stream. A page may not name a file, or any other address that FFmpeg would open."""
    source = source.strip()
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


def usual_camera(folder: Path) -> Camera:
    """The one chosen last, found by its name, as indexes change when cameras are plugged in. Else the first."""
    try:
        saved = msgspec.json.decode((folder / _FILE).read_bytes(), type=_Saved)
    except (OSError, msgspec.DecodeError):
        saved = _Saved(FORMAT, "", "")
    if "://" in saved.source:
        return Camera(saved.source, saved.name)
    cameras = list_cameras() or [Camera("0", "The default camera")]
    return max(cameras, key=lambda camera: (camera.name == saved.name) * (1 + (camera.source == saved.source)))
