"""A Chromium whose camera is a made-up one, or a film."""

from types import SimpleNamespace

import cv2

from tests.support.chromium import launch
from vision.drawing import jpeg
from vision.videos import Video

_RATE = 30  # at which Chromium plays an MJPEG file
_LEAD_IN_S = 3  # of the first picture, while the page and the server get ready
_LEAD_OUT_S = 5  # of the last, as the film then starts again


def write_camera_film(video_path, path):
    """Writes a video as the `.mjpeg` file that Chromium can play, and gives its length in seconds."""
    written = 0
    with path.open("wb") as file:
        for image, seconds in Video(video_path).frames():
            picture = jpeg(cv2.convertScaleAbs(image, alpha=219 / 255, beta=16), 92)  # Chromium stretches 16 to 235
            while written <= (seconds + _LEAD_IN_S) * _RATE:
                file.write(picture)
                written += 1
        file.write(picture * _LEAD_OUT_S * _RATE)
    return written / _RATE + _LEAD_OUT_S


def chromium_with_camera(browser_type, film=None):
    """Without a film it has two cameras that show a test card. A page still needs the permission "camera"."""
    flags = [f"--use-fake-device-for-media-stream=device-count={1 if film else 2}"]
    flags += [f"--use-file-for-fake-video-capture={film}"] if film else []

    def launch_with_flags(args, **options):
        return browser_type.launch(args=[*args, *flags], **options)

    return launch(SimpleNamespace(chromium=SimpleNamespace(launch=launch_with_flags)))


def rulings(game):
    """A game's log without what depends on the moment: its times, its pictures and the colours learned."""
    return [
        (entry.type, entry.data.get("type"), entry.data.get("move"), entry.data.get("kind")) for entry in game.entries
    ]
