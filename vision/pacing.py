"""Choosing which frames to read, so that a live camera and a file are read at the same rate."""

_ROUNDING_S = 1e-3  # a file's timestamps are whole milliseconds


class Pace:
    """Lets through about `per_second` frames a second. After a gap it does not rush to catch up."""

    def __init__(self, per_second: float) -> None:
        self._interval, self._due = 1 / per_second, 0.0

    def is_due(self, seconds: float) -> bool:
        """Whether to take the frame of that time. A frame that is due counts as taken."""
        if seconds < self._due - _ROUNDING_S:
            return False
        self._due = max(self._due + self._interval, seconds)
        return True
