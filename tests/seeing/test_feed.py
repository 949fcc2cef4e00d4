"""The capture thread, on stand-in devices."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

from vision.cameras.feed import Feed, Patience
from vision.drawing import jpeg

QUICK = Patience(stall=0.15, reopen=0.3, retry=0.05)
LONG = 20  # seconds; a passing test never waits this long


class Webcam:
    """A still scene with sensor noise. Set `fault` to unplugged, frozen or hung."""

    def __init__(self):
        self.fault, self.opened_on, self._rng = None, [], np.random.default_rng(0)

    def open(self):
        self.opened_on.append(threading.current_thread())
        return None if self.fault == "unplugged" else self

    def read(self):
        time.sleep(0.005)
        while self.fault == "hung":
            time.sleep(0.01)
        noise = self._rng.integers(2, size=(12, 12, 3)) * (self.fault != "frozen")
        return self.fault != "unplugged", (100 + noise).astype(np.uint8)

    def release(self):
        pass


@pytest.fixture
def start():
    feeds = []
    yield lambda *openers, patience=QUICK: feeds.append(Feed("0", openers, patience).start()) or feeds[-1]
    for feed in feeds:
        feed.stop()


def reaches(feed, state):
    deadline = time.monotonic() + LONG
    while feed.health().state != state:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.005)
    return True


def test_a_slow_reader_gets_the_newest_frame_and_a_still_scene_raises_no_alarm(start):
    feed = start(Webcam().open, patience=Patience())
    assert feed.newest(40, LONG)
    assert feed.newest(after=1).number > 40
    assert feed.health().state == "running"


@pytest.mark.parametrize("fault", ["unplugged", "frozen", "hung"])
def test_a_failing_camera_is_reported_and_comes_back(start, fault):
    webcam = Webcam()
    feed = start(webcam.open)
    assert reaches(feed, "running")
    webcam.fault = fault
    assert reaches(feed, "stalled")
    assert "tap" in feed.health().text
    last, webcam.fault = feed.newest().number, None
    assert feed.newest(last + 5, LONG)


def test_the_warning_is_due_within_three_seconds():
    assert Patience().stall < 3


def test_a_back_end_that_never_opens_holds_nothing_up_and_another_is_tried(start):
    never = threading.Event()
    feed = start(lambda: never.wait(LONG) and None, Webcam().open)
    assert feed.newest(0, LONG)
    never.set()


def test_no_camera_is_said_plainly_until_one_is_plugged_in(start):
    webcam = Webcam()
    webcam.fault = "unplugged"
    feed = start(webcam.open)
    assert reaches(feed, "missing")
    webcam.fault = None
    assert reaches(feed, "running")


def test_a_refusal_on_macos_gets_instructions(start, monkeypatch):
    monkeypatch.setattr("vision.cameras.feed.sys", SimpleNamespace(platform="darwin"))
    feed = start(lambda: None)
    assert reaches(feed, "missing")
    assert "Privacy & Security" in feed.health().text


def test_a_wrong_stream_address_is_called_that():
    class Nothing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Nothing) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        feed = Feed(f"http://127.0.0.1:{server.server_port}/vidoe").start()
        assert reaches(feed, "missing")
        feed.stop()
        server.shutdown()
    assert feed.health().text.startswith("The stream could not be opened. Check its address")


def test_a_stream_on_this_computer_is_read():
    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                for level in range(250):
                    picture = jpeg(np.full((48, 64, 3), level, np.uint8))
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + picture + b"\r\n")

    with HTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        feed = Feed(f"http://127.0.0.1:{server.server_port}/video").start()
        shot = feed.newest(3, LONG)
        feed.stop()
        server.shutdown()
    assert shot.image.shape == (48, 64, 3)
