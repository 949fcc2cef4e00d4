"""What a film is to show, and the plan of it second by second."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.cube.twists import Twist
from companion.rules.cube import HouseRules, Turn
from vision.synth.faces import Body
from vision.synth.markers import NEAT
from vision.synth.stickers import Sticker

Fault = Literal[
    "wrong-face",
    "wrong-player",
    "two-markers",
    "reversed",
    "doubled",
    "wrong-layer",
    "left-out",
    "after-centre",
    "missing-marker",
    "moved-marker",
]
Habit = Literal["fidget", "pause", "outer-layers", "second-thoughts", "unshown"]
"""What players do that must be forgiven."""

Style = Literal["printed", "pen", "dot", "drawer"]
"""The last is two kinds of sticker at random, of shapes that no network was trained on."""

Light = Literal["day", "warm", "cool", "dim", "swinging", "switched"]
Seat = Literal["facing", "side", "overhead", "shoulder"]


@dataclass(frozen=True)
class Script:
    seed: int
    rules: HouseRules = field(default_factory=HouseRules)
    moves: tuple[str, ...] = ()  # random ones when empty
    most_turns: int = 54
    scrambled: bool = False
    mishaps: tuple[Fault | Habit, ...] = ()  # each happens once, in order, on a turn that allows it
    out_of_view: float = 0.3  # the share of moves made below the frame; unless it is 0, all faults are
    body: Body = "black"
    markers: Style | tuple[Sticker, Sticker] = "printed"
    slop: float = NEAT  # as for a `Marker`
    light: Light = "day"
    size: tuple[int, int] = (640, 480)
    rate: float = 15.0
    mirrored: bool = False
    seat: Seat | None = None  # the camera's, beside players who ignore it; without one they show it each move
    haste: float = 1.0  # how many times as fast as usual everything is done


class Beat(NamedTuple):
    """A stretch of film with the cube in one state, or in one twist."""

    start: float
    seconds: float
    colours: str
    marks: str
    hold: tuple[str, str] | None = None  # the face toward the viewer and the one on top; None is below the frame
    moving: bool = False  # on its way to that hold
    twist: Twist | None = None
    touch: int | None = None  # the facelet under a finger
    viewer: str | None = None  # the player who holds it toward their own eyes, or None for the camera


class Played(NamedTuple):
    turn: Turn
    start: float  # when its marker went on
    shown: float  # when the face that decides it came to rest, or at a table when its twists ended


class Committed(NamedTuple):
    kind: str  # as the referee should name it
    start: float
    end: float


@dataclass(frozen=True)
class Plan:
    opening: str
    beats: tuple[Beat, ...]
    turns: tuple[Played, ...]
    faults: tuple[Committed, ...]

    @property
    def seconds(self) -> float:
        return self.beats[-1].start + self.beats[-1].seconds
