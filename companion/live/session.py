"""One referee keeping one game's log. Live play and recorded videos both go through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from calibration.model import Calibration
from companion.errors import Refusal
from companion.referee import Asked, Event, Faulted, Opened, Referee, Repaired, Ruled, Status, Withdrawn
from companion.referee.memory import recalled, remembered
from companion.rules.cube import HouseRules
from companion.table import Tables, Transition
from companion.table.cube import REFEREE, CubeGame, CubeState, planned
from companion.table.cube.entries import Fault, Opening, Played, Repair, Rescan
from companion.table.entries import Undo
from vision import quads
from vision.arrays import Image
from vision.drawing import face_crop, jpeg
from vision.readings import FaceReading

NewReferee = Callable[[HouseRules, Calibration | None], Referee]


@dataclass(frozen=True)
class Call:
    """Something that the referee said, and the game once that was on the disk."""

    event: Event
    seconds: float
    game: CubeGame


class Session:
    """For one thread. Other threads reach the referee through the log, as `catch_up` reads it."""

    def __init__(
        self, tables: Tables, game_id: int, calibration: Calibration | None = None, new_referee: NewReferee = Referee
    ) -> None:
        self.game: CubeGame = tables.game(game_id)
        self._tables = tables
        self._new_referee = new_referee
        self._referee = new_referee(self.game.state.position.rules, _calibration(self.game, calibration))
        self._news: list[Transition[CubeState]] = []  # what others have logged, and the referee has not been told
        self._last_seen: tuple[Image, Sequence[FaceReading]] | None = None
        if self.game.state.start:
            self._follow()

    def status(self) -> Status:
        return self._referee.status()

    def catch_up(self) -> None:
        """Tells the referee of the players' overrides."""
        game = self._tables.game(self.game.id)
        news, self._news, self.game = [*self._news, *game.transitions[self.game.revision :]], [], game
        if any(each.entry.type != "note" for each in news):
            self._follow()
        if any(isinstance(each.what, Rescan) for each in news):
            self._referee.rescan()

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> list[Call]:
        """Shows the referee a frame and logs what it says."""
        if faces:
            self._last_seen = image, faces
        calls = []
        self._referee.names, self._referee.planned = self.game.state.names, planned(self.game)
        for event in self._referee.see(faces, seconds):
            try:
                game = self._log(event, image)
            except Refusal as refusal:
                if refusal.code != "stale":
                    raise
                self.catch_up()  # the players were quicker, and they have the last word
                break
            self._news += game.transitions[self.game.revision : -1]
            self.game = game
            calls.append(Call(event, seconds, game))
        return calls

    def _log(self, event: Event, image: Image) -> CubeGame:
        tables, game = self._tables, self.game
        match event:
            case Opened(colours, scheme):
                return self._act(Opening(colours, dict(scheme) or None), self._picture(image))
            case Ruled(turn, outline, retraced):
                return self._act(Played(str(turn.move), retraced), None if retraced else self._picture(image, outline))
            case Faulted(kind, text, repair, outline):
                note = Fault(kind, text, tuple(step.text for step in repair))
                return tables.note(game.id, note, self._picture(image, outline), game.revision)
            case Repaired():
                return tables.note(game.id, Repair(), self._picture(image), game.revision)
            case Withdrawn():
                return tables.undo(game.id, game.revision, why=Undo("referee"))
            case Asked():
                return game

    def _act(self, action: Opening | Played, picture: bytes | None) -> CubeGame:
        if calibration := self._referee.calibration:
            action = structs.replace(action, learned=remembered(calibration))
        return self._tables.act(self.game.id, self.game.revision, action, REFEREE, picture)

    def _follow(self) -> None:
        state = self.game.state
        if not state.start:
            self._referee = self._new_referee(state.position.rules, self._referee.calibration)
            return
        # The referee may withdraw the turn that it is given, which it must never do to a move of the players' own.
        is_ruling = bool(self.game.steps) and self.game.steps[-1].what.by == "referee"
        self._referee.follow(state.position, state.last if is_ruling else None)

    def _picture(self, image: Image, outline: Sequence[tuple[float, float]] = ()) -> bytes | None:
        if outline:
            return jpeg(face_crop(image, np.array(outline)))
        if self._last_seen is None:
            return None
        image, faces = self._last_seen
        return jpeg(face_crop(image, max((face.quad for face in faces), key=lambda quad: quads.sides(quad).min())))


def _calibration(game: CubeGame, profile: Calibration | None) -> Calibration | None:
    """What was learned earlier in this game, or else its profile, with the game's own colours."""
    scheme = game.state.scheme
    learned = next((action.learned for action in game.latest(Opening, Played) if action.learned), None)
    known = recalled(learned, scheme) or profile
    return replace(known or Calibration(), scheme=scheme) if scheme else known
