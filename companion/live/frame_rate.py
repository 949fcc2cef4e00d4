"""Noticing that frames come too slowly to follow a cube by."""

from collections import deque
from itertools import pairwise
from statistics import median

TOO_SLOW = "Pictures are coming slowly. Add light, which speeds a webcam up, or close other programs."
_SLOW, _QUICK_AGAIN = 3.0, 4.0  # frames a second; the gap keeps the warning from flickering
_JUDGED = 12  # frames


class FrameRate:
    def __init__(self) -> None:
        self.warning: str | None = None
        self._times: deque[float] = deque(maxlen=_JUDGED)

    def count(self, seconds: float) -> None:
        """By the median, so that one stall does not count."""
        self._times.append(seconds)
        if len(self._times) == _JUDGED:
            interval = median(later - earlier for earlier, later in pairwise(self._times))
            self.warning = TOO_SLOW if interval * (_QUICK_AGAIN if self.warning else _SLOW) > 1 else None
