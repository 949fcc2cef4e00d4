"""What a cube game's log holds. This is a stored format: see `companion.table.entries`."""

from typing import Annotated, Literal

from msgspec import Meta

from companion.store import Json
from companion.table.entries import CodeRenewed, Data, Details, Remark

_Player = Annotated[str, Meta(pattern="^[XO]$")]
_Colours = Annotated[str, Meta(pattern="^[WRGYOB]{54}$")]
_Marks = Annotated[str, Meta(pattern="^[XO.]{54}$")]
_Picture = Annotated[str, Meta(pattern=r"^[A-Za-z0-9+/=]+$", max_length=20_000)]  # WebP in base64


class _Action(Data, frozen=True, kw_only=True):
    by: Literal["referee", "table"] | None = None  # "table" is an override; a move in a game of taps has neither
    learned: Json | None = None  # what the referee knows of colours and stickers, for itself after a restart


class Opening(_Action, frozen=True, tag="open"):
    """The position on which a refereed game opens."""

    colours: str
    scheme: dict[str, str] | None = None  # such as {"O": "purple"}


class Played(_Action, frozen=True, tag="move"):
    move: str  # such as "G1/R"
    retraced: bool = False  # the referee worked it out, and did not see it
    scheme: dict[str, str] | None = None  # from here on, if the cube's colours were made out only after the opening
    stickers: dict[_Player, _Picture] | None = None  # from here on, as the referee cut them from the picture


class Accepted(_Action, frozen=True, tag="accept"):
    """The game goes on from this cube, however it came about."""

    colours: str
    marks: str
    player: str
    face: str | None = None
    won: dict[str, str] | None = None  # who holds which face, the first won first
    scheme: dict[str, str] | None = None  # if this is the game's first action


class Conceded(_Action, frozen=True, tag="concede"):
    player: _Player


class Swapped(_Action, frozen=True, tag="swap"):
    """The second player takes over X."""


class Fault(Data, frozen=True, tag="fault"):
    kind: str
    text: str
    repair: tuple[str, ...]
    colours: _Colours | None = None  # of the cube as it was seen
    marks: _Marks | None = None
    twists: tuple[str, ...] | None = None  # that lead there from the position, in cubers' notation, if any are known
    planned: str | None = None  # the move that the computer or the lesson had asked for


class Repair(Data, frozen=True, tag="repaired"):
    pass


class Rescan(Data, frozen=True, tag="rescan"):
    pass


class Plan(Data, frozen=True, tag="plan"):
    """The computer's choice, to be made on a real cube."""

    move: str


class Hinted(Data, frozen=True, tag="hint"):
    move: str
    reason: str


class TrackLost(Data, frozen=True, tag="lost"):
    """The cube in view has stopped fitting the log."""

    at: float | None = None  # the second of a video at which it stopped


class TrackFound(Data, frozen=True, tag="found"):
    pass


class PhoneFilms(Data, frozen=True, tag="phone-films"):
    """A phone has become the game's camera."""

    sender: str  # the name of its page


class PhoneDismissed(Data, frozen=True, tag="phone-dismissed"):
    """The host has chosen another camera."""

    sender: str  # the page that was filming, and may be sending still


Action = Opening | Played | Accepted | Conceded | Swapped
Note = (
    Fault
    | Repair
    | Rescan
    | Plan
    | Hinted
    | TrackLost
    | TrackFound
    | PhoneFilms
    | PhoneDismissed
    | Remark
    | Details
    | CodeRenewed
)
