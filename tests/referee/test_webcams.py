"""The start of the demo, through the poor cameras of `tests.benchmarks.webcams`."""

from itertools import takewhile

import numpy as np
import pytest

from companion.live.camera_games import DEMO_FILM
from companion.referee import Faulted, Ruled
from tests.benchmarks.webcams import CAMERAS, on_one_canvas, steadily
from tests.cube_game.stand_ins import DEMO_MOVES
from tests.support.simulation import refereed
from vision.tracker import FaceTracker
from vision.videos import Video, write_video


@pytest.mark.parametrize("camera", CAMERAS)
def test_the_first_turns_are_ruled(camera):
    tracker, frames = FaceTracker(), takewhile(lambda frame: frame.seconds < 25, Video(DEMO_FILM).frames())
    readings = ((tracker.read(image, seconds), seconds) for image, seconds in CAMERAS[camera](frames))
    said = [event for _, event in refereed(readings) if isinstance(event, Ruled | Faulted)]
    assert [str(event.turn.move) for event in said[:2]] == DEMO_MOVES[:2]


def test_a_copy_keeps_the_times_of_its_frames(tmp_path):
    times = [0, 0.1, 0.4, 0.5, 2]
    write_video(tmp_path / "copy.mp4", steadily([(np.zeros((48, 64, 3), np.uint8), each) for each in times], 10), 10)
    assert [frame.seconds for frame in Video(tmp_path / "copy.mp4").frames()] == pytest.approx(times)


def test_a_copy_keeps_the_whole_picture_when_the_phone_is_turned():
    sizes = [(48, 64), (64, 48)]
    frames = on_one_canvas([(np.ones((*size, 3), np.uint8), 0.0) for size in sizes], sizes)
    assert [(image.shape, image.sum()) for image, _ in frames] == [((64, 64, 3), 48 * 64 * 3)] * 2
