"""What a game's screens are told of the referee between log entries, and which of it is to be said aloud."""

from collections.abc import Sequence

from companion.live.session import Call
from companion.referee import Asked, Status
from companion.store import Json
from companion.table.cube.stories import twist_json

# Seconds for which an instruction must stand before it is spoken. In other phases only the referee's requests are.
_SPOKEN_AFTER = {"fault": 0.3, "undoing": 0.3, "asking": 0.3, "opening": 4.0, "checking": 4.0}


def status_json(status: Status) -> Json:
    """Without the pointers on the camera's picture, so that it stays the same while the cube is merely moved."""
    return {
        "phase": status.phase,
        "colours": status.colours,
        "marks": status.marks,
        "text": status.text,
        "show": status.show,
        "holding": getattr(status, "holding", None),
        "scheme": getattr(status, "scheme", None),
        "progress": getattr(status, "progress", None),
        "due": [[twist_json(twist) for twist in way] for way in status.due],
        "repair": [
            {"text": step.text, "twist": step.twist and twist_json(step.twist), "cell": step.facelet}
            for step in status.repair
        ],
    }


def away(text: str, *, lost: bool = False) -> Json:
    """In place of a status, when no referee is watching. `lost` marks a stop that the players did not ask for."""
    return {"phase": "away", "text": text, "lost": lost}


def remark(about: str, text: str) -> Json:
    """A note for the log, of something that befell the referee and not the game."""
    return {"type": "remark", "about": about, "text": text}


class Requests:
    """The standing request has an `id`, by which each screen says it once. It lapses with the log's next entry."""

    def __init__(self, status: Status, revision: int) -> None:
        self.standing: Json | None = None
        self._said = self._shown = status.text
        self._since: float | None = None
        self._revision = revision
        self._ask(status.text, 0.0)

    def hear(self, calls: Sequence[Call], status: Status, revision: int, seconds: float) -> None:
        if status.text != self._shown or self._since is None:
            self._shown, self._since = status.text, seconds
        if revision != self._revision:  # each entry of the log is announced with what to do next
            self._revision, self.standing, self._said = revision, None, status.text
        for call in calls:
            if isinstance(call.event, Asked):
                self._said = status.text
                self._ask(call.event.text, seconds, getattr(call.event, "kind", "request"))
        if status.text != self._said and seconds - self._since >= _SPOKEN_AFTER.get(status.phase, float("inf")):
            self._said = status.text
            self._ask(status.text, seconds)

    def _ask(self, text: str, seconds: float, kind: str = "request") -> None:
        self.standing = {"id": f"{self._revision}/{seconds:.2f}", "text": text, "kind": kind}
