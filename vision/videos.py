"""Reading and writing video files."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from vision.arrays import Image
from vision.errors import VisionError, require_file
from vision.pacing import Pace

MOST_PIXELS = 8192 * 4320
_USUAL_RATE = 30.0  # frames a second, for a file that does not say
_FASTEST_RATE = 240
_SLACK_S = 1.0  # by which a whole file may fall short of the length in its header


class Frame(NamedTuple):
    image: Image
    seconds: float  # since the picture began


class Video:
    """A video file, to be read once, upright and in ordinary colours. `seconds` is 0 if it does not say its length."""

    def __init__(self, path: Path) -> None:
        from vision.ffmpeg import Decoder

        require_file(path)
        self.path = path
        try:
            self._decoder = Decoder(str(path.resolve()))
        except OSError:
            message = f"{path} is cut off, or is not a video in a known format, such as MP4, MOV or WebM."
            raise VisionError(message) from None
        if self._decoder.pixels > MOST_PIXELS:
            self._decoder.close()
            raise self._too_large()
        self.rate = self._decoder.rate if 0 < self._decoder.rate <= _FASTEST_RATE else _USUAL_RATE
        self.seconds = self._decoder.promised

    def frames(self, per_second: float = float("inf")) -> Generator[Frame, None, None]:
        """About `per_second` of the frames. Raises VisionError at the end if the file stops short."""
        count, seconds, pace = 0, 0.0, Pace(per_second)
        with closing(self._decoder) as decoder:
            for frame in decoder.frames():
                stamp = decoder.seconds(frame)
                seconds = stamp if stamp > seconds or not count else seconds + 1 / self.rate
                count += 1
                if frame.width * frame.height > MOST_PIXELS:
                    raise self._too_large()
                if pace.is_due(seconds):
                    try:
                        image = decoder.image(frame)
                    except OSError:
                        raise VisionError(f"{self.path} stores its colours in a way that cannot be read.") from None
                    yield Frame(image, seconds)
        if decoder.reached + _SLACK_S < self.seconds:
            raise VisionError(f"{self.path} is cut off after {seconds:.0f} of its {self.seconds:.0f} seconds.")
        if count < 2:
            raise VisionError(f"{self.path} is not a video: it has no moving picture.")

    def _too_large(self) -> VisionError:
        return VisionError(f"{self.path} has frames larger than the 8K allowed.")


def write_video(path: Path, images: Iterable[Image | None], rate: float) -> None:
    """As MPEG-4, which is quick to write. Browsers do not play it. After the first, None is a missing frame."""
    from vision.ffmpeg import encode

    images = iter(images)
    if (first := next(images, None)) is not None:
        try:
            encode(path, chain([first], images), rate, (first.shape[1], first.shape[0]))
        except OSError:
            raise VisionError(f"{path} cannot be written.") from None
