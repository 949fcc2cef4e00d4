"""Live pictures from a webcam, a stream or a video file, through one interface."""

from vision.cameras.devices import Camera, list_cameras, thumbnail
from vision.cameras.feed import Feed, Health, Shot

__all__ = ["Camera", "Feed", "Health", "Shot", "list_cameras", "thumbnail"]
