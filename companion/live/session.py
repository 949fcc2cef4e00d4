"""One referee keeping one game's log. Live play, recorded videos and reports all go through it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from calibration.model import Calibration
from companion.errors import Refusal
from companion.live.clips import Clips
from companion.live.cutouts import Cutouts
from companion.live.recorder import Recorder, Sighting
from companion.referee import Asked, Event, Faulted, Found, Lost, Opened, Referee, Repaired, Ruled, Status, Withdrawn
from companion.referee.appearance.memory import from_the_game_before, recalled, remembered
from companion.rules.cube import HouseRules, Move
from companion.store import StoreError
from companion.table import Tables, Transition
from companion.table.cube import REFEREE, CubeGame, CubeState, planned
from companion.table.cube.entries import Fault, Opening, Played, Repair, Rescan, TrackFound, TrackLost
from companion.table.cube.notes import last_learned, standing_loss
from companion.table.entries import Data, Remark, Undo
from vision.arrays import Image
from vision.readings import FaceReading

NewReferee = Callable[[HouseRules, Calibration | None], Referee]

RESTARTED = Remark("The referee ran into a fault of its own, and starts again from the log.", "error")


@dataclass(frozen=True)
class Restarted:
    """An error inside the referee was logged, and a new one takes over."""


@dataclass(frozen=True)
class Call:
    """Something that the referee said, and the game once that was on the disk."""

    event: Event | Restarted
    seconds: float
    game: CubeGame


class Session:
    """For one thread. Other threads reach the referee through the log, as `catch_up` reads it."""

    def __init__(
        self,
        tables: Tables,
        game_id: int,
        calibration: Calibration | None = None,
        new_referee: NewReferee = Referee,
        recorder: Recorder | None = None,
    ) -> None:
        self.game: CubeGame = tables.game(game_id)
        self.status = _starting(self.game)
        self._tables, self._profile, self._new_referee, self._recorder = tables, calibration, new_referee, recorder
        self._referee: Referee | None = None  # also after an error, until the next frame
        self._news: list[Transition[CubeState]] = []  # what others have logged, and the referee has not been told
        self._calls: list[Call] = []  # that have not been returned yet
        self._cutouts = Cutouts()
        self._clips = Clips(tables.store.picture_bytes(game_id))
        self._image: Image  # the last frame
        self._seconds: float | None = None  # of the last frame
        self.start_again()

    def start_again(self) -> None:
        """With a new referee, which knows only the log."""
        self._referee = None
        self._attempt(lambda referee: None)

    def catch_up(self) -> None:
        """Tells the referee of the players' overrides."""
        game = self._tables.game(self.game.id)
        news, self._news, self.game = [*self._news, *game.transitions[self.game.revision :]], [], game
        if self._referee and any(each.entry.type != "note" for each in news):
            self._attempt(self._follow)
        if any(isinstance(each.what, Rescan) for each in news):
            self._attempt(lambda referee: referee.rescan())

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> list[Call]:
        """Shows the referee a frame and logs what it says."""
        if self._recorder:
            self._recorder.add(image, Sighting(seconds, self.game.revision, faces, is_first=self._seconds is None))
        self._image, self._seconds = image, seconds
        self._clips.see(image, faces, seconds)
        calls = self._hear(lambda referee: referee.see(faces, seconds))
        self._cutouts.see(image, self.status.specimens if faces else ())
        return calls

    def finish(self) -> list[Call]:
        """Logs what the referee has left to say at the end of a video."""
        return self._hear(lambda referee: referee.finish())

    def _hear(self, ask: Callable[[Referee], list[Event]]) -> list[Call]:
        def listen(referee: Referee) -> None:
            referee.names, referee.planned = self.game.state.names, planned(self.game)
            for event in ask(referee):
                self._called(event, self._log(event, referee))

        self._attempt(listen)
        calls, self._calls = self._calls, []
        return calls

    def _attempt(self, job: Callable[[Referee], object]) -> None:
        """Every use of the referee. Only trouble with the store gets out: the log is all that a new referee needs."""
        try:
            job(self._referee or self._start(_calibration(self.game, self._profile)))
            self.status = self._referee.status() if self._referee else self.status
        except StoreError:
            raise
        except Exception as error:
            if isinstance(error, Refusal) and error.code in ("stale", "not-found"):
                self.catch_up()  # the players were quicker, and they have the last word
            else:
                self._drop_referee()

    def _drop_referee(self) -> None:
        """While its error is being handled. That is logged once, if it goes on failing."""
        self._referee, self.status = None, _starting(self.game)
        if not self.game.transitions or self.game.transitions[-1].what != RESTARTED:
            logging.getLogger(__name__).exception("The referee failed, and starts again from the log.")
            self._called(Restarted(), self._tables.note(self.game.id, RESTARTED))

    def _start(self, calibration: Calibration | None) -> Referee:
        self._referee = self._new_referee(self.game.state.position.rules, calibration)
        if self.game.state.start:
            self._follow(self._referee)
        return self._referee

    def _follow(self, referee: Referee) -> None:
        state = self.game.state
        if not state.start:
            self._start(referee.calibration)
            return
        # The referee may withdraw the turn that it is given, which it must never do to a move of the players' own.
        is_ruling = bool(self.game.steps) and self.game.steps[-1].what.by == "referee"
        referee.follow(state.position, state.last if is_ruling else None)
        referee.is_lost = bool(standing_loss(self.game))

    def _called(self, event: Event | Restarted, game: CubeGame) -> None:
        if self._recorder and game is not self.game:
            self._recorder.add_ruling(game.revision, isinstance(event, Lost))
        self._news += game.transitions[self.game.revision : -1]
        self.game = game
        self._calls.append(Call(event, self._seconds or 0.0, game))

    def _log(self, event: Event, referee: Referee) -> CubeGame:
        tables, game = self._tables, self.game

        def act(action: Opening | Played, picture: bytes | None) -> CubeGame:
            learned = referee.calibration and remembered(referee.calibration)
            return tables.act(game.id, game.revision, structs.replace(action, learned=learned), REFEREE, picture)

        def note(what: Data, picture: bytes | None) -> CubeGame:
            return tables.note(game.id, what, picture, game.revision)

        match event:
            case Opened(colours, scheme):
                return act(Opening(colours, dict(scheme) or None), self._clips.still())
            case Ruled(turn, _, retraced):
                known = dict(referee.calibration.scheme) if referee.calibration else game.state.scheme
                self._cutouts.see(self._image, referee.status().specimens)
                new_scheme = None if known == game.state.scheme else dict(known)
                played = Played(str(turn.move), retraced, new_scheme, self._cutouts.newer_than(game.state.stickers))
                return act(played, self._clips.cut())
            case Faulted():
                return note(_fault(event, referee.planned), self._clips.cut())
            case Repaired():
                return note(Repair(), self._clips.still())
            case Lost(since):
                return note(TrackLost(round(since, 2) if game.state.mode == "video" else None), self._clips.cut())
            case Found():
                return note(TrackFound(), None)
            case Withdrawn():
                return tables.undo(game.id, game.revision, why=Undo("referee"))
            case Asked():
                return game


def _fault(event: Faulted, plan: Move | None) -> Fault:
    repair = tuple(step.text for step in event.repair)
    twists = None if event.twists is None else tuple(map(str, event.twists))
    return Fault(event.kind, event.text, repair, event.colours, event.marks, twists, str(plan) if plan else None)


def _starting(game: CubeGame) -> Status:
    position = game.state.position
    return Status("checking", position.colours, position.marks, "The referee is starting again.")


def _calibration(game: CubeGame, profile: Calibration | None) -> Calibration | None:
    """What was learned in this game or the one before, or else its profile, with the game's own colours."""
    scheme = game.state.scheme
    known = recalled(last_learned(game), scheme) or from_the_game_before(game.setup.get("learned"), scheme) or profile
    return replace(known or Calibration(), scheme=scheme) if scheme else known
