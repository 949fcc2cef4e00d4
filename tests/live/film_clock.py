"""A film as a browser's camera, on the film's own clock, so that a slow machine drops none of it.

The page sends each frame once the last has been refereed. Run as a module, this is a server that takes frames so.
"""

import base64
import json
import threading
from functools import cache
from itertools import takewhile

from pytest import MonkeyPatch

from companion.cli import main
from companion.live.browser_feed import BrowserFeed
from companion.live.camera_games import DEMO_FILM
from tests.cube_game.stand_ins import PATIENCE_S
from vision.drawing import jpeg
from vision.videos import Video

FILM_RATE = 6  # frames a second, which is enough for players who show each move

# Chromium's made-up camera stays on, and each picture that the page takes of it is swapped for the film's next.
_PAGE = """(frames) => {
  let next = 0;
  const decoded = (text) => Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
  const [bitmap, Sender] = [createImageBitmap, Worker];
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = () => open({ video: { width: 64, height: 48 } });
  window.Worker = class extends Sender {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => (next += Boolean(data.taken)));
    }
  };
  window.createImageBitmap = async (source) => {
    if (!(source instanceof HTMLVideoElement)) return bitmap(source);
    return bitmap(new Blob([decoded(frames[next])]));
  };
}"""


class _SteppedFeed(BrowserFeed):
    def __init__(self, source):
        super().__init__(source)
        self._refereed, self._asked = 0, threading.Condition()

    def push(self, parcel):
        is_taken = super().push(parcel)
        with self._asked:
            self._asked.wait_for(lambda: self._refereed >= self._number(), PATIENCE_S)
        return is_taken

    def newest(self, after=0, timeout=0.0):
        self._reach(after)
        shot = super().newest(after, timeout)
        return shot and shot._replace(seconds=(shot.number - 1) / FILM_RATE)

    def stop(self):
        self._reach(float("inf"))

    def _reach(self, number):
        with self._asked:
            self._refereed = number
            self._asked.notify_all()


def serve_by_the_film(monkeypatch):
    monkeypatch.setattr("companion.live.reader.BrowserFeed", _SteppedFeed)
    monkeypatch.setattr("companion.web.camera.READS_PER_SECOND", 1000)
    for limit in ("STALL_S", "GONE_S", "_OPENING_S"):
        monkeypatch.setattr(f"companion.live.browser_feed.{limit}", PATIENCE_S)


@cache
def demo_frames(until_s=float("inf")):
    return [frame.image for frame in takewhile(lambda f: f.seconds < until_s, Video(DEMO_FILM).frames(FILM_RATE))]


def show_film(page, images):
    frames = [base64.b64encode(jpeg(image, 92)).decode() for image in images]
    page.evaluate(f"(frames) => ({_PAGE})(JSON.parse(frames))", json.dumps(frames))


if __name__ == "__main__":
    serve_by_the_film(MonkeyPatch())
    main()
