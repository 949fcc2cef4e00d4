"""A cube game's position with what the table knows beside it, and how a stored action changes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from companion.cube.facelets import UNMARKED
from companion.errors import Refusal
from companion.rules.cube import IllegalMove, Position, Turn, other, play
from companion.rules.cube.game import concede
from companion.rules.cube.overrides import Acceptance, accept, require_real
from companion.rules.cube.record import read_move
from companion.rules.cube.schemes import Scheme, colour_names, recoloured, require_scheme
from companion.table.cube.entries import Accepted, Action, Conceded, Opening, Swapped
from companion.table.game import Game
from companion.table.replay import Replay

Mode = Literal["taps", "camera", "video", "demo"]


@dataclass(frozen=True)
class Computer:
    player: str
    level: str
    seed: int


@dataclass(frozen=True)
class CubeState:
    names: Mapping[str, str]  # of X and O
    mode: Mode
    position: Position
    start: str | None  # the opening colours; None until the referee has seen them
    last: Turn | None = None  # the turn that led here, unless an override did
    scheme: Scheme = field(default_factory=dict)
    computer: Computer | None = None
    is_lesson: bool = False
    has_swapped: bool = False
    allows_hints: bool = True  # and advice before the end
    stickers: Mapping[str, str] = field(default_factory=dict)  # by player, as in `Played`

    @property
    def colour_names(self) -> Mapping[str, str]:
        return colour_names(self.scheme)

    @property
    def is_in_play(self) -> bool:
        return bool(self.start) and not self.position.result

    @property
    def is_computers_turn(self) -> bool:
        return self.is_in_play and self.computer is not None and self.computer.player == self.position.player

    @property
    def may_swap(self) -> bool:
        position = self.position
        return self.is_in_play and position.rules.opening == "swap" and position.turns == 1 and not self.has_swapped

    @property
    def may_be_hinted(self) -> bool:
        is_live = self.is_in_play and self.mode in ("taps", "camera")
        return is_live and self.allows_hints and not self.is_computers_turn

    @property
    def may_be_advised(self) -> bool:
        return self.allows_hints or bool(self.position.result)


CubeGame = Game[CubeState]
CubeReplay = Replay[CubeState]


def apply(state: CubeState, action: Action) -> CubeState:
    if isinstance(action, Opening):
        # Until a marker is down, the players may reset their cube or pick up another, and the referee correct itself.
        if state.start and (state.mode == "taps" or state.position.marks != UNMARKED):
            raise Refusal("opened", "The game has its opening position already.")
        return _opened(state, action)
    if isinstance(action, Accepted):
        state = state if state.start else _opened(state, action)
        return replace(state, position=accept(state.position, acceptance(action)), last=None)
    if isinstance(action, Swapped):
        return _swapped(state)
    if isinstance(action, Conceded):
        return replace(state, position=concede(state.position, action.player), last=None)
    if not state.start:
        raise Refusal("unopened", "Let the referee see the cube first, or start from a solved cube.")
    try:
        turn = play(state.position, read_move(action.move))
    except IllegalMove as illegal:
        raise IllegalMove(illegal.code, recoloured(str(illegal), state.colour_names)) from None
    scheme = state.scheme if action.scheme is None else require_scheme(action.scheme)
    stickers = {**state.stickers, **(action.stickers or {})}
    return replace(state, position=turn.after, last=turn, scheme=scheme, stickers=stickers)


def acceptance(action: Accepted) -> Acceptance:
    won = None if action.won is None else tuple(action.won.items())
    return Acceptance(action.colours, action.marks, action.player, action.face, won)


def _swapped(state: CubeState) -> CubeState:
    if state.position.result:
        raise IllegalMove("ended", "The game is over.")
    if not state.may_swap:
        raise IllegalMove("swap", "A swap comes once, straight after turn 1, and needs the house rule opening=swap.")
    return replace(exchanged(state), last=None)


def exchanged(state: CubeState) -> CubeState:
    """With each player on the other's marker."""
    names = {"X": state.names["O"], "O": state.names["X"]}
    computer = state.computer and replace(state.computer, player=other(state.computer.player))
    return replace(state, names=names, computer=computer, has_swapped=not state.has_swapped)


def _opened(state: CubeState, action: Opening | Accepted) -> CubeState:
    colours, scheme = require_real(action.colours), require_scheme(action.scheme or {})
    return replace(state, position=replace(state.position, colours=colours), start=colours, scheme=scheme)
