"""Live pictures from a webcam, a stream or a video file, through one interface."""

from vision.cameras.devices import BROWSER, PHONE, Camera, list_cameras
from vision.cameras.feed import Feed, Health, Shot
from vision.cameras.macos import idle

__all__ = ["BROWSER", "PHONE", "Camera", "Feed", "Health", "Shot", "idle", "list_cameras"]
