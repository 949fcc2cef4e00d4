"""What a game's screens are told of the referee between log entries, and when it is worth saying aloud."""

from collections.abc import Sequence

from companion.live.session import Call
from companion.referee import Asked, Status
from companion.store import Json
from companion.table.cube.stories import twist_json

# Seconds for which an instruction must stand before it is spoken. In other phases only the referee's requests are.
_SPOKEN_AFTER = {"fault": 0.3, "opening": 4.0, "checking": 4.0}


class Commentary:
    """A request has an `id`, by which each screen says it once. It lapses with the log's next entry."""

    def __init__(self, status: Status, revision: int) -> None:
        self._request: Json | None = None
        self._said = self._standing = status.text  # the instruction last spoken, and the one now shown
        self._since: float | None = None
        self._revision = revision
        self._ask(status.text, 0.0)

    def hear(self, calls: Sequence[Call], status: Status, revision: int, seconds: float) -> None:
        if status.text != self._standing or self._since is None:
            self._standing, self._since = status.text, seconds
        if revision != self._revision:  # each entry of the log is announced with what to do next
            self._revision, self._request, self._said = revision, None, status.text
        for call in calls:
            if isinstance(call.event, Asked):
                self._said = status.text
                self._ask(call.event.text, seconds)
        if status.text != self._said and seconds - self._since >= _SPOKEN_AFTER.get(status.phase, float("inf")):
            self._said = status.text
            self._ask(status.text, seconds)

    def describe(self, status: Status) -> Json:
        """Without the arrows on the camera's picture, so that it stays the same while the cube is merely moved."""
        return {
            "phase": status.phase,
            "revision": self._revision,
            "colours": status.colours,
            "marks": status.marks,
            "text": status.text,
            "show": status.show,
            "due": [[twist_json(twist) for twist in way] for way in status.due],
            "repair": [
                {"text": step.text, "twist": step.twist and twist_json(step.twist), "cell": step.facelet}
                for step in status.repair
            ],
            "request": self._request,
        }

    def _ask(self, text: str, seconds: float) -> None:
        self._request = {"id": f"{self._revision}/{seconds:.2f}", "text": text}
