"""What the referee says: events, each said once, and a status that is true until the next frame."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.cube.twists import Twist
from companion.rules.cube import Turn

Point = tuple[float, float]
"""Pixels of the frame."""


@dataclass(frozen=True)
class Step:
    """One thing to do to the cube: a twist, or taking a marker off a facelet or putting one on it."""

    action: Literal["twist", "remove", "add"]
    text: str
    twist: Twist | None = None
    facelet: int | None = None
    player: str | None = None


@dataclass(frozen=True)
class Opened:
    """The opening position is known. Until a turn stands, another may take its place."""

    colours: str
    scheme: Mapping[str, str] = field(default_factory=dict, hash=False)  # real colours that are not the usual ones


@dataclass(frozen=True)
class Ruled:
    turn: Turn
    outline: tuple[Point, ...]  # of the face that shows the new marker; empty when it is not in the present frame
    retraced: bool = False  # it was not seen, and was worked out from what followed


@dataclass(frozen=True)
class Faulted:
    """`kind` is one of opening, wrong-face, wrong-player, occupied, two-markers, wrong-rotation, missing-marker,
    moved-marker, wrong-move and wrong-position."""

    kind: str
    text: str
    repair: tuple[Step, ...]  # empty when the cube is far off and the solver is not installed
    outline: tuple[Point, ...]
    colours: str | None = None  # of the cube as it is
    marks: str | None = None
    twists: tuple[Twist, ...] | None = None  # that lead there from the last ruling, if any are known


@dataclass(frozen=True)
class Repaired:
    """The cube is back in the game."""


@dataclass(frozen=True)
class Withdrawn:
    """A later view contradicts a ruling. That turn, counted from 1, is taken back."""

    turn: int


@dataclass(frozen=True)
class Lost:
    """The cube in view has not fitted the log for ten seconds."""

    since: float  # on the frames' clock


@dataclass(frozen=True)
class Found:
    """It fits again."""


@dataclass(frozen=True)
class Asked:
    """Something to say that changes nothing: a request to be shown the cube, a reminder, or that a request is met."""

    text: str
    face: str | None = None
    kind: Literal["request", "reminder", "satisfied"] = "request"


Event = Opened | Ruled | Faulted | Repaired | Withdrawn | Lost | Found | Asked
Phase = Literal["opening", "waiting", "twisting", "fault", "undoing", "checking", "asking", "lost", "over"]


class Specimen(NamedTuple):
    """A player's sticker on the frame. Colours are BGR from 0 to 1."""

    sticker: int  # numbered by its place on a solved cube
    owners: str  # by sticker, the mark that each is now believed to have
    outline: tuple[Point, ...]  # of its cell
    cell: tuple[float, ...]  # the colour around it
    white: tuple[float, ...]  # under the same light
    plainness: float  # the more, the better a picture it makes


@dataclass(frozen=True)
class Status:
    """`colours` and `marks` are the cube as the referee believes it now, in the middle of a turn or a fault too."""

    phase: Phase
    colours: str  # with "?" for cells not seen yet, while opening
    marks: str
    text: str  # what the table should do
    show: str | None = None  # the face that the referee wants to see
    due: tuple[tuple[Twist, ...], ...] = ()  # the ways to finish the turn: two for a corner
    repair: tuple[Step, ...] = ()  # what is left of it
    arrows: tuple[tuple[Point, Point], ...] = ()  # tail and head on the frame, for the next twist of each way
    rings: tuple[Point, ...] = ()  # on the frame, the cell that the next step of a repair is about
    labels: tuple[tuple[str, Point], ...] = ()  # on the frame, A and B at the tails of a corner's two arrows
    holding: tuple[str, str] | None = None  # the face toward the camera, and the one on top
    progress: float | None = None  # from 0 to 1, while turns are being retraced
    scheme: Mapping[str, str] = field(default_factory=dict, hash=False)
    specimens: tuple[Specimen, ...] = ()
    tip: str = ""  # what would help the referee; it is shown, and never said or waited for
