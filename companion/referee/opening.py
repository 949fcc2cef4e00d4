"""Before the first move: seeing the whole cube, with no marker on it."""

from collections.abc import Sequence

from calibration.model import Calibration
from companion.cube.facelets import UNMARKED
from companion.referee.events import Asked, Status
from companion.scan.assembly import Assembly
from companion.scan.looks import Look
from companion.scan.survey import Survey

SHOW_ALL = "Show me all six faces."
_UNMARK = "Take the markers off, then show the cube again."
_SIXTH_FACE = 3.0  # seconds to wait for it when five have settled the cube, as it may hold a colour not yet seen


class Opening:
    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._survey = Survey(calibration)
        self._found: Assembly | None = None
        self._deadline = float("inf")
        self._marked = False  # the cube was shown with an earlier game's markers still on

    def see(self, ended: Sequence[Look], current: Sequence[Look], seconds: float) -> Assembly | Asked | None:
        """The opening position once it is known, or a request."""
        if self._survey.see(ended, current) and (found := self._survey.assembly).colours_known:
            if not set(found.marks[:4] + found.marks[5:]) - set(".?"):  # the white centre's logo may look like a marker
                self._found = found
                self._deadline = seconds if all(found.faces) else min(self._deadline, seconds + _SIXTH_FACE)
            elif self._found is None:
                self._survey, self._marked = Survey(self._calibration), True
                return Asked(_UNMARK)
        return self._found if seconds >= self._deadline else None

    def status(self) -> Status:
        found = self._survey.assembly
        text = _UNMARK if self._marked else found.doubt if found.doubt and any(found.faces) else SHOW_ALL
        return Status("opening", found.colours, UNMARKED, text, found.show)
