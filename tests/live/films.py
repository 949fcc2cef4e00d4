"""A Chromium whose camera is a film, and what of a filmed game can be compared."""

import cv2

from companion.table.cube.entries import PhoneFilms
from companion.table.entries import Remark
from tests.support.chromium import launch
from vision.drawing import jpeg
from vision.videos import Video

FILM_PATIENCE_MS = 240_000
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


def chromium_with_camera(playwright, film):
    """It plays the film in real time. A page still needs the permission "camera"."""
    return launch(playwright, ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"])


def rulings(game):
    """A game's log without what depends on the moment: its times, its pictures, its camera and the colours learned."""
    entries = (each.entry for each in game.transitions if not isinstance(each.what, Remark | PhoneFilms))
    return [(entry.type, entry.data.get("type"), entry.data.get("move"), entry.data.get("kind")) for entry in entries]
