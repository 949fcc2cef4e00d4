"""Stand-ins for the referee and the camera, and seeded games to play with them."""

import queue
import time
from pathlib import Path
from random import Random

import numpy as np

from companion.cube.facelets import SOLVED, UNMARKED
from companion.live.camera_games import DEMO_FILM
from companion.referee import Opened, Ruled, Status, Withdrawn
from companion.rules.cube import Move, Position, legal_moves, play
from companion.rules.record import load_record
from vision.cameras import Health, Shot
from vision.tracker import READS_PER_SECOND
from vision.videos import Video

PATIENCE_S = 60
OUTLINE = ((40.0, 30.0), (100.0, 30.0), (100.0, 90.0), (40.0, 90.0))
DEMO_RECORD = DEMO_FILM.with_suffix(".txt")
DEMO_MOVES = " ".join(line.text for line in load_record(DEMO_RECORD).body).split()

# X takes white in turn 9, is given blue in turn 10, and wins with orange in turn 13.
SHORT_GAME = ["R9", "B6", "B1/O", "W3", "R9", "B8", "B1/O", "W4", "W6", "O9", "G7/R", "G4", "G9"]


def turns_of(moves, position=None):
    position, turns = position or Position(), []
    for move in moves:
        turns.append(play(position, Move.parse(move)))
        position = turns[-1].after
    return turns


def random_turns(seed, position=None):
    chance, position = Random(seed), position or Position()
    while not position.result:
        turn = play(position, chance.choice(legal_moves(position)))
        position = turn.after
        yield turn


def frame():
    """Green inside OUTLINE, in a red room."""
    image = np.full((120, 160, 3), (0, 0, 255), np.uint8)
    image[28:92, 38:102] = (0, 255, 0)
    return image


def eventually(condition):
    """It asks less and less often, as asking a page is not cheap."""
    deadline, pause = time.monotonic() + PATIENCE_S, 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(1.6 * pause, 0.2))
    return value


class ScriptedReferee:
    """Says what a test has queued, a batch a frame, and keeps what it was told in `told`. It is its own factory."""

    calibration = None

    def __init__(self):
        self._script = queue.SimpleQueue()
        self.told = []

    def __call__(self, rules, calibration):
        self.told.append("new")
        self.calibration, self.position = calibration, Position(rules)
        self._status = Status("opening", "?" * 54, UNMARKED, "Show me all six faces.")
        return self

    def say(self, *events, status=None):
        self._script.put((events, status))

    def open_and_rule(self, moves):
        self.say(Opened(SOLVED))
        for turn in turns_of(moves):
            self.say(Ruled(turn, OUTLINE))

    def see(self, faces, seconds):
        if self._script.empty():
            return []
        events, status = self._script.get()
        for event in events:
            if isinstance(event, Ruled):
                self._last, self.position = event.turn, event.turn.after
            elif isinstance(event, Withdrawn):
                self.position = self._last.before
        self._status = status or self._at_rest("waiting", "")
        return list(events)

    def status(self):
        return self._status

    def follow(self, position, last=None):
        self.told.append(("follow", position, last))
        self.position = position
        self._status = self._at_rest("waiting", "")

    def rescan(self):
        self.told.append("rescan")
        self._status = self._at_rest("checking", "Show me all six faces.")

    def _at_rest(self, phase, text):
        return Status(phase, self.position.colours, self.position.marks, text)


class Blind:
    def read(self, image, seconds):
        return []


class Rig:
    """Makes stand-in feeds, which show one frame for as long as `health` says that the camera is running."""

    def __init__(self):
        self.health = Health("running", "")
        self.open = []  # the sources of the feeds that have been started and not stopped
        self.opened = []

    def __call__(self, source, name=None):
        return _FilmFeed(self, source) if Path(source).is_file() else _StillFeed(self, source)


class _StillFeed:
    def __init__(self, rig, source):
        self._rig, self.source = rig, source

    def start(self):
        self._rig.open.append(self.source)
        self._rig.opened.append(self.source)
        return self

    def stop(self):
        self._rig.open.remove(self.source)

    def health(self):
        return self._rig.health

    def newest(self, after, timeout):
        time.sleep(0.05)
        return Shot(frame(), after / READS_PER_SECOND, after + 1) if self._rig.health.state == "running" else None


class _FilmFeed(_StillFeed):
    """A film that waits for its reader, so that a busy machine drops no frames."""

    def start(self):
        self._frames, self._ended = Video(Path(self.source)).frames(6), False
        return super().start()

    def health(self):
        return Health("ended", "The video has ended.") if self._ended else self._rig.health

    def newest(self, after, timeout):
        if self._rig.health.state == "running":
            if found := next(self._frames, None):
                return Shot(found.image, found.seconds, after + 1)
            self._ended = True
        time.sleep(timeout)
        return None


def tapped_game(tables, moves, **setup):
    game = tables.create("cube", {"players": ["Ana", "Ben"], **setup})
    for move in moves:
        game = tables.act(game.id, game.revision, {"type": "move", "move": move})
    return game
