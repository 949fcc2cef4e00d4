"""Learning a whole cube from photos, or from a video of it being turned over."""

from collections.abc import Iterable, Sequence

from calibration.model import Calibration
from companion.scan.assembly import Assembly, assemble, gather
from companion.scan.looks import Look

_HELD = 0.3  # seconds for which a face must stay in view to count
_HELD_LONGER = 0.9  # seconds between fresh tries while one face stays in view
_FORGOTTEN = 45.0  # seconds after which a face must be shown again, as the cube may have been twisted since


class Survey:
    def __init__(self, calibration: Calibration | None = None, mirrored: bool | None = None) -> None:
        self._calibration, self._mirrored = calibration, mirrored
        self._looks: list[Look] = []
        self._tried: dict[float, float] = {}  # by an open look's start, its length when it last caused a try
        self.assembly: Assembly = assemble([], calibration)

    def see(self, ended: Iterable[Look], current: Sequence[Look]) -> bool:
        """Takes one frame's looks from a `Watcher`. True when `assembly` was worked out afresh, which is slow."""
        self.keep(ended)
        if current:
            self._looks = [look for look in self._looks if look.end > current[0].end - _FORGOTTEN]
        held = [look for look in current if _has_lasted(look)]
        tried = {look.start: self._tried[look.start] for look in held if look.start in self._tried}
        due = any(look.seconds > 2 * tried.get(look.start, -_HELD_LONGER) + _HELD_LONGER for look in held)
        self._tried = {look.start: look.seconds for look in held} if due else tried
        if due:
            self.conclude(held)
        return due

    def keep(self, ended: Iterable[Look]) -> None:
        """Adds those of a video's looks that lasted."""
        self.add(look for look in ended if _has_lasted(look))

    def add(self, looks: Iterable[Look]) -> None:
        for look in looks:
            self._looks = gather(self._looks, look)

    def conclude(self, current: Iterable[Look] = ()) -> Assembly:
        looks = self._looks
        for look in current:
            looks = gather(looks, look)
        self.assembly = assemble(looks, self._calibration, self._mirrored)
        return self.assembly


def _has_lasted(look: Look) -> bool:
    return look.seconds >= _HELD and look.is_whole
