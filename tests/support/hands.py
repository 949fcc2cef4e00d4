"""A cube in the hands, before a referee: its faces are simulated readings, laid out as a camera would see them."""

from dataclasses import replace
from random import Random

import numpy as np

from companion.cube.facelets import COLOURS, NET_TOP, NORMALS, SOLVED, UNMARKED, face_of, right_of, tops, with_facelet
from companion.cube.twists import TWISTS, twisted
from companion.referee import Asked, Referee
from companion.rules.cube import HouseRules, Move, Position, play
from tests.support.simulation import Eye
from vision import quads
from vision.encoding import MOTIONS, motion_code
from vision.holds import UPRIGHT
from vision.synth.solid import Pose, facing, rotation

READS_PER_SECOND = 6  # a slow camera, which sees no twist
SCRAMBLED = twisted(SOLVED, Random(8).choices(TWISTS, k=30))
NAMED = {str(twist): twist for twist in TWISTS}
SQUARE_ON, CORNER = (0, 0, 0), (0.6, -0.7, 0)  # radians about the camera's axes
_READABLE = 0.4  # squareness


class Hands:
    """`position` is the game as really played. The watcher is a referee, or anything else that can `see`."""

    def __init__(self, colours=SCRAMBLED, rules=None, eye=None, watcher=None):
        self.position = Position(rules or HouseRules(), colours)
        self.colours, self.marks = colours, UNMARKED
        self.referee = watcher or Referee(rules)
        self.eye, self.now, self.heard = eye or Eye(1, noise=0.2), 0.0, []
        self.place = np.array([320, 240])  # of the cube in the picture

    def show(self, faces, seconds=1.2, hidden=(), tilt=SQUARE_ON, top=0):
        """Turns each face to the camera in turn, and returns what was said."""
        events = []
        for face in faces:
            events += self.wait(0.5)
            self.eye.regrip()
            up = tops(face)[top]
            held = np.array([NORMALS[right_of(face, up)], NORMALS[up], NORMALS[face]], float)
            pose = Pose(rotation(np.array(tilt, float) + 1e-9) @ held, self.place, 150)
            for _ in range(round(READS_PER_SECOND * seconds)):
                events += self._see(self._readings(pose, hidden))
        return events

    def twist_in_view(self, names, face, rest=0.6, tilt=SQUARE_ON):
        """Turns outer layers before a quick camera that follows the whole cube, and has that face in front."""
        pose = Pose(rotation(np.array(tilt, float) + 1e-9) @ facing(COLOURS.index(face)), self.place, 150)
        events = self._watch(pose, [0] * 6, slip=1.0)
        for twist in map(NAMED.get, names.split()):
            axis = np.abs(NORMALS[twist.face]).argmax()
            layer = NORMALS[twist.face][axis]
            angles = np.radians([20, 45, 70]) * layer * (-1 if twist.clockwise else 1)
            events += self._watch(pose, [motion_code(axis, layer, angle) for angle in angles])
            self.twist(str(twist))
            events += self._watch(pose, [0] * 2)
        return events + self._watch(pose, [0] * round(15 * rest))

    def _watch(self, pose, motions, slip=0.0):
        events = []
        for motion in motions:
            cube = {"motion": np.eye(MOTIONS)[motion] * 0.9 + 0.1 / MOTIONS, "slip": slip}
            faces = [replace(each, hold=UPRIGHT[each.track % 6], **cube) for each in self._readings(pose, ())]
            events, slip = events + self._see(faces, 15), 0.0
        return events

    def wait(self, seconds):
        """With the cube out of view."""
        return [event for _ in range(round(READS_PER_SECOND * seconds)) for event in self._see([])]

    def mark(self, move, mark):
        self.marks = with_facelet(self.marks, Move.parse(move).facelet, mark)

    def twist(self, names):
        twists = [NAMED[name] for name in names.split()]
        self.colours, self.marks = twisted(self.colours, twists), twisted(self.marks, twists)

    def play(self, moves):
        """Unseen, and in no time. Returns the last turn."""
        for move in moves.split():
            turn = play(self.position, Move.parse(move))
            self.position, self.colours, self.marks = turn.after, turn.after.colours, turn.after.marks
        return turn

    def play_in_view(self, moves, seconds=1.2):
        for move in moves.split():
            turn = self.play(move)
            assert [event.turn for event in said(self.show(face_of(turn.landed), seconds))] == [turn]

    def do(self, step):
        if step.twist:
            self.twist(str(step.twist))
        else:
            self.marks = with_facelet(self.marks, step.facelet, step.player if step.action == "add" else ".")

    def _see(self, faces, rate=READS_PER_SECOND):
        self.now += 1 / rate
        events = self.referee.see(faces, self.now)
        self.heard += events
        return events

    def _readings(self, pose, hidden):
        readings = []
        for side, face in enumerate(COLOURS):
            quad = pose.quad(side)
            if quads.squareness(quad) > _READABLE:
                quad = (quad * (-1, 1) + (640, 0))[[1, 0, 3, 2]] if self.eye.mirrored else quad
                reading = self.eye.look_at(self.colours, self.marks, (face, NET_TOP[face]), self.now, hidden)
                readings.append(replace(reading, quad=quad.astype(np.float32), track=6 * self.eye.track + side))
        return readings


def said(events):
    """Those that go into the log."""
    return [event for event in events if not isinstance(event, Asked)]


def kinds(events):
    return [type(event) for event in said(events)]


def requests(events):
    return [event.text for event in events if isinstance(event, Asked) and event.kind == "request"]
