"""All that the whole table can see of a game. A player is known by their seat: their index in turn order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

from companion.errors import Refusal
from companion.rules.board.moves import Ask, Draw, Pair, Skip, Toll
from companion.rules.record import house_rules

SPACES = 40  # numbered clockwise from Go, which is 0
CORNERS = (0, 10, 20, 30)
DRAW_SPACES = (7, 22, 36)
DIE = range(1, 7)
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DECK_SIZE = 52
HAND_SIZE = 6
HOUSE_RULES = {  # the default first
    "house": ("earner", "main"),
    "split": ("exact", "up-to"),
    "ask": ("any", "held"),
    "pairs": ("6", "5", "4"),
}


@dataclass(frozen=True)
class House:
    """A house, and so a pair: each pair builds exactly one."""

    space: int
    rank: str | None = None


@dataclass(frozen=True)
class Player:
    name: str
    corner: int
    pieces: tuple[int, ...]  # the spaces of the main piece, the first helper and the second
    earner: int  # the space where they last gained a card
    hand: int = HAND_SIZE
    houses: tuple[House, ...] = ()
    removed: tuple[House, ...] = ()  # the houses of one who has conceded, whose pairs stay laid

    @property
    def is_playing(self) -> bool:
        """One who has conceded has no pieces."""
        return bool(self.pieces)

    @property
    def pairs(self) -> tuple[House, ...]:
        return self.houses + self.removed


@dataclass(frozen=True)
class Duty:
    """Something that a piece of the mover's has still to settle on the space that it reached."""

    kind: Literal["ask", "toll", "draw"]
    piece: int
    space: int
    opponents: tuple[int, ...] = ()  # those who may be asked, or the one who takes the toll


@dataclass(frozen=True)
class Outcome:
    """A move that has settled a duty or laid a pair since the last roll."""

    move: Ask | Toll | Draw | Skip | Pair
    cause: Duty | None = field(compare=False)  # None for a pair that no card of this turn made
    follows_on: bool = False  # it has the cause of the one before: a draw after a miss, or a pair after a card
    house: House | None = None

    @property
    def is_gain(self) -> bool:
        return isinstance(self.move, Draw) or (isinstance(self.move, Ask) and self.move.hit)


@dataclass(frozen=True)
class LastRoll:
    """What is needed to put a miscount right."""

    seat: int
    origins: tuple[int, ...]  # of their pieces
    earner: int  # as it was then
    outcomes: tuple[Outcome, ...] = ()

    @property
    def has_just_missed(self) -> bool:
        last = next((each.move for each in reversed(self.outcomes) if each.cause), None)
        return isinstance(last, Ask) and not last.hit


@dataclass(frozen=True)
class Position:
    players: tuple[Player, ...]
    house_rule: str
    split_rule: str
    ask_rule: str
    pairs_to_win: int
    mover: int = 0
    duties: tuple[Duty, ...] = ()
    turns: int = 0  # rolls so far
    last_roll: LastRoll | None = None

    @cached_property
    def pile(self) -> int:
        return DECK_SIZE - sum(player.hand + 2 * len(player.pairs) for player in self.players)

    @cached_property
    def winner(self) -> Player | None:
        playing = [player for player in self.players if player.is_playing]
        return next(
            (player for player in playing if len(playing) == 1 or len(player.houses) == self.pairs_to_win), None
        )

    @property
    def waiting(self) -> str | None:
        """`roll`, `ask`, `toll` or `draw`, and None after the end."""
        if self.winner:
            return None
        return self.duties[0].kind if self.duties else "roll"

    @property
    def chooser(self) -> int:
        """The seat with the next choice: the mover's, except that a toll is for the house's owner to take."""
        return self.duties[0].opponents[0] if self.waiting == "toll" else self.mover

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def rules(self) -> dict[str, str]:
        return {
            "house": self.house_rule,
            "split": self.split_rule,
            "ask": self.ask_rule,
            "pairs": str(self.pairs_to_win),
        }

    def building_site(self, seat: int) -> int:
        """The space on which that player's next pair would build."""
        return self.players[seat].pieces[0] if self.house_rule == "main" else self.players[seat].earner

    def seat_after(self, seat: int) -> int:
        seats = ((seat + step) % len(self.players) for step in range(1, len(self.players) + 1))
        return next(each for each in seats if self.players[each].is_playing)

    def with_player(self, seat: int, **changes: Any) -> Self:
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))


def splits(position: Position, die: int) -> list[tuple[int, int]]:
    """Every way in which the helpers may share a roll, those that use most of it first."""
    totals = range(die, -1, -1) if position.split_rule == "up-to" else (die,)
    return [(total - second, second) for total in totals for second in range(total + 1)]


def opening(seats: Sequence[tuple[str, int]], rules: Mapping[str, str] | None = None) -> Position:
    """The position after the deal. `seats` holds each player's name and corner, in turn order."""
    corners = [corner for _, corner in seats]
    if not 2 <= len(seats) <= len(CORNERS):
        raise Refusal("players", f"The board game is for 2 to 4 players, not {len(seats)}.")
    if not set(corners) <= set(CORNERS):
        raise Refusal("players", "The corners are 0, 10, 20 and 30.")
    if len(set(corners)) < len(corners):
        raise Refusal("players", "Two players cannot start on the same corner.")
    chosen = house_rules(rules or {}, HOUSE_RULES)
    players = tuple(Player(name, corner, pieces=(corner,) * 3, earner=corner) for name, corner in seats)
    return Position(players, chosen["house"], chosen["split"], chosen["ask"], int(chosen["pairs"]))
