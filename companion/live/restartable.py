"""Outliving a fault of the companion's own in something that sees frame after frame."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

Seer = TypeVar("Seer")
Seen = TypeVar("Seen")

_HOPELESS = 30  # frames in a row


class Restartable(Generic[Seer]):
    """For a tracker or a follower. A referee is started again by its session, which has the log."""

    def __init__(self, make: Callable[[], Seer]) -> None:
        self._make, self.seer, self._failures = make, make(), 0

    def attempt(self, see: Callable[..., list[Seen]], *frame: object) -> list[Seen]:
        """Calls one of its methods. After an error, that frame shows nothing and the next gets a new one."""
        try:
            seen = see(self.seer, *frame)
        except Exception:
            self._failures += 1
            if self._failures >= _HOPELESS:
                raise
            if self._failures == 1:
                logging.getLogger(__name__).exception("A frame could not be read, so the reading starts again.")
            self.seer = self._make()
            return []
        self._failures = 0
        return seen
