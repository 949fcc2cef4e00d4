"""What the commands that watch a video have in common: a progress bar, and lines that begin with the time."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from tqdm import tqdm

from companion.cli.output import emit
from companion.table.cube.words import clock
from vision.videos import Video

_BAR = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} left"


@contextmanager
def progress(video: Video) -> Iterator[Callable[[float], object]]:
    """Gives a function to call with the second that has been reached."""
    length = video.seconds or None
    # `disable=None` leaves the bar out unless standard error is a terminal.
    with tqdm(total=length, bar_format=_BAR if length else "{n:.0f} s", disable=None, leave=False) as bar:
        yield lambda seconds: bar.update(min(seconds, length or seconds) - bar.n)


def emit_at(as_json: bool, seconds: float, data: Mapping[str, object], text: str) -> None:
    with tqdm.external_write_mode():
        emit(as_json, {**data, "t": round(seconds, 2)}, f"{clock(seconds):>5}  {text}")
