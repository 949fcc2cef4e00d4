"""When to speak up between rulings. It asks when the players have stopped, or before a gap grows too long."""

from companion.referee.appearance.views import View
from companion.referee.events import Asked, Status

_STOPPED = 4.0  # seconds for which the cube has lain or been held still
_LONG_DOUBT = 30.0  # seconds: about two turns
_LONG_BLIND = 90.0  # seconds out of sight; players may put the cube down to think
_REMINDER = 3.0  # seconds, with one twist left
_NEW_STEP = 0.3  # seconds for which a step of a repair must stand, so that a flicker is not spoken

OUT_OF_SIGHT = Asked("I have not seen the cube for a while. Bring it back into view.")
SATISFIED = Asked("Thank you, I have it.", kind="satisfied")
TWINS = Asked("I cannot tell your stickers apart, so I will go by the order of turns.", kind="reminder")


class Asker:
    def __init__(self) -> None:
        self.request: Asked | None = None  # made, and not yet met
        self._still = self._doubted = self._blind = self._standing = 0.0
        self._since_asked = _LONG_DOUBT
        self._text = self._said = ""

    def watch(self, view: View) -> None:
        watched, blind = view.moment.watched, view.moment.blind
        going_on = {sighting.look.hold for sighting in view.current if sighting.look.is_sequel}
        is_still = view.current and all(each.look.hold in going_on for each in view.ended if each.is_steady)
        self._still = self._still + watched if is_still else 0.0
        self._blind = 0.0 if watched else self._blind + blind
        self._doubted += watched
        self._standing += watched
        self._since_asked += watched

    def hurry(self) -> None:
        """The doubt has gone on for as long as it may. Players who have just been asked are left in peace."""
        self._doubted = max(self._doubted, _LONG_DOUBT * (self._since_asked >= _LONG_DOUBT))

    def heard(self, status: Status) -> None:
        """Something has gone into the log, and is announced with what to do next."""
        self.request, self._doubted, self._said = None, 0.0, status.text

    def speak(self, need: Asked | None, status: Status, has_twist_left: bool, is_sure: bool) -> list[Asked]:
        """`need` is what would settle the referee's present doubt. `is_sure` says that the cube bears out the log."""
        if status.text != self._text:
            self._text, self._standing = status.text, 0.0
        if self._blind > _LONG_BLIND and status.phase != "over":
            need = OUT_OF_SIGHT
        if need is None:
            self._doubted = 0.0
            if self.request and is_sure:
                self.request = None
                return [SATISFIED]
            return self._reminder(status, has_twist_left)
        is_due = need is OUT_OF_SIGHT or self._still >= _STOPPED or self._doubted >= _LONG_DOUBT
        if not is_due or (self.request and self._doubted < (_LONG_DOUBT if need == self.request else _STOPPED)):
            return []
        self.request, self._doubted, self._since_asked = need, 0.0, 0.0
        return [need]

    def _reminder(self, status: Status, has_twist_left: bool) -> list[Asked]:
        is_step = status.phase in ("fault", "undoing", "asking") and self._standing >= _NEW_STEP
        if status.text == self._said or not (is_step or (has_twist_left and self._standing >= _REMINDER)):
            return []
        self._said = status.text
        return [Asked(status.text, kind="reminder")]
