"""Rendered photos of a known cube."""

from dataclasses import replace

import numpy as np

from companion.cube.facelets import COLOUR_NAMES, COLOURS, UNMARKED
from companion.film import Script, plan
from vision.synth import optics, rooms
from vision.synth.faces import face_picture, random_make
from vision.synth.markers import NEAT, Marker, Symbol
from vision.synth.solid import Pose, draw_cube, facing, rotation
from vision.synth.stickers import dot

CORNER_VIEW = (0.55, -0.68, 0)
PRINTED = Symbol("printed", "X"), Symbol("printed", "O")
PEN = Symbol("pen", "X"), Symbol("pen", "O")
DOTS = dot((25, 25, 25)), dot((190, 120, 245))
UNUSUAL = {"purple": (165, 50, 125), "pink": (190, 110, 245), "black": (30, 28, 28)}


def painted(palette, scheme):
    """The usual six with a scheme's colours in their places. It may give a name, or blue, green and red levels."""
    paints = dict(zip(COLOUR_NAMES.values(), palette, strict=True)) | UNUSUAL
    return np.array([paints.get(name, name) for name in (COLOUR_NAMES | scheme).values()], float)


def photo(colours, marks=UNMARKED, *, face=2, tilt=(0.1, 0.15, 0), roll=0.0, width=170, seed=15, **look):
    """The picture and the cube's pose. `look` may set body, finish, markers, slop, gains and scheme."""
    rng = np.random.default_rng(seed)
    make, canvas = random_make(rng, look.get("body", "black")), rooms.room(rng, (640, 480))
    make = replace(make, palette=painted(make.palette, look.get("scheme", {})), finish=look.get("finish", make.finish))
    turned = rotation(np.array([0, 0, roll])) @ rotation(np.array(tilt)) @ facing(face)
    pose = Pose(turned, np.array([320.0, 240.0]), width)

    def picture(side):
        cells = range(9 * side, 9 * side + 9)
        kinds = dict(zip("XO", look.get("markers", PRINTED), strict=True))
        markers = [Marker(kinds[marks[f]], f, look.get("slop", NEAT)) if marks[f] != "." else None for f in cells]
        return face_picture(make, np.reshape([COLOURS.index(colours[f]) for f in cells], (3, 3)), markers)

    draw_cube(canvas, pose, picture, make.plastic, np.array([0, 0.1, 0.2]))
    return optics.photograph(canvas, optics.Camera(np.array(look.get("gains", (1.0, 1.0, 1.0)))), rng), pose


def played_cube(seed, turns=12):
    """The colours and marks of a game in progress."""
    position = plan(Script(seed, most_turns=turns, scrambled=True)).turns[-1].turn.after
    return position.colours, position.marks
