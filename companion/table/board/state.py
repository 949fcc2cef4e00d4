"""A board game between two taps, and how a stored action leads from one to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, takewhile

from companion.errors import Refusal
from companion.rules.board import Move, Pair, Position, Roll, Toll, play
from companion.rules.board.cards import Cards, Luck, follow, without
from companion.rules.board.dealt import Play
from companion.rules.board.miscounts import taken_back_by
from companion.rules.board.notation import read_move
from companion.table.board.entries import Tap
from companion.table.replay import Replay

_read_move = lru_cache(maxsize=1024)(read_move)  # a long log is a few hundred lines over and over


@dataclass(frozen=True)
class Settings:
    """What was chosen at the set-up, beside the rules."""

    colours: tuple[str, ...]
    computers: tuple[str | None, ...]  # by seat: the level, or None for a person
    space_names: tuple[str, ...]
    optional: bool  # with dealt cards, whether players are asked about draws and tolls


@dataclass(frozen=True)
class BoardState:
    position: Position
    settings: Settings
    cards: Cards | None = None  # None with real cards
    plays: tuple[Play, ...] = ()  # those of the latest action; at the opening, the pairs that were dealt
    earlier: tuple[Play, ...] = ()  # if those are all pairs: the ones before, back to an action that did more
    deals: tuple[tuple[Cards, Cards], ...] = ()  # the cards on either side of each of the last roll's outcomes
    # The rest are known only while the next action is being decided.
    shuffle_due: bool = False  # somebody may know what lies where in the pile
    thrown: int | None = None  # the companion's own die
    scripted: str = ""  # the line that the lesson asks for

    @property
    def computer(self) -> str | None:
        """The level of the computer, if the next choice is its."""
        return None if self.position.winner else self.settings.computers[self.position.chooser]

    @property
    def open_plays(self) -> tuple[Play, ...]:
        """Those among which a toll can still be waived."""
        return self.earlier + self.plays

    def then(self, move: Move, luck: Luck | None = None, thrown: int | None = None) -> "BoardState":
        after = play(self.position, move)
        cards, deals = self._dealt(self.cards, move, luck, after) if self.cards else (None, ())
        made = Play(self.position, move, after, cards, luck, thrown if isinstance(move, Roll) else None)
        earlier = self.earlier if isinstance(move, Pair) else ()
        return BoardState(after, self.settings, cards, (*self.plays, made), earlier, deals)

    def _dealt(
        self, cards: Cards, move: Move, luck: Luck | None, after: Position
    ) -> tuple[Cards, tuple[tuple[Cards, Cards], ...]]:
        if mistaken := taken_back_by(self.position, move):
            for index in reversed(mistaken):
                cards = without(cards, *self.deals[index])
            return cards, tuple(each for index, each in enumerate(self.deals) if index not in mistaken)
        moved, outcomes = (
            follow(cards, self.position.mover, move, luck),
            after.last_roll.outcomes if after.last_roll else (),
        )
        return moved, (*self.deals, (cards, moved))[: len(outcomes)]

    def fresh(self) -> "BoardState":
        """Ready for a new action."""
        return BoardState(self.position, self.settings, self.cards, (), self.open_plays, self.deals)

    def rewound(self) -> "BoardState":
        """As it was before its `open_plays`. For real cards only."""
        return BoardState(self.open_plays[0].before, self.settings)

    def with_pile(self, pile: Sequence[str]) -> "BoardState":
        if not self.cards or sorted(pile) != sorted(self.cards.pile):
            raise Refusal("pile", "A shuffle cannot change which cards are in the pile.")
        return replace(self, cards=replace(self.cards, pile=tuple(pile)))


def tap_of(plays: Sequence[Play], pile: tuple[str, ...] | None = None, replaces: bool = False) -> Tap:
    lines, luck = tuple(made.line for made in plays), tuple(made.luck for made in plays if made.luck)
    return Tap(lines, luck, pile, replaces, next((made.thrown for made in plays if made.thrown), None))


def apply(state: BoardState, action: Tap) -> BoardState:
    state = state.rewound() if action.replaces else state.fresh()
    if action.pile is not None:
        state = state.with_pile(action.pile)
    luck = list(action.luck)
    for line in action.lines:
        move = _read_move(line, state.position.names)
        state = state.then(move, luck.pop(0) if state.cards and move == Toll() else None, action.thrown)
    return state


def history(game: Replay[BoardState], since_turn: int = 0) -> list[Play]:
    """Every move that stands, as the record lists them."""
    return list(takewhile(lambda made: made.after.turns >= since_turn, _latest_first(game)))[::-1]


def turns(game: Replay[BoardState], since_turn: int = 0) -> dict[int, list[Play]]:
    """The history by turn. Turn 0 is the deal, and a turn lasts until the next roll."""
    grouped = groupby(history(game, since_turn), lambda made: made.after.turns)
    return ({0: []} if since_turn <= 0 else {}) | {turn: list(plays) for turn, plays in grouped}


def _latest_first(game: Replay[BoardState]) -> Iterator[Play]:
    replaced = 0  # plays that a later action stands in for
    for step in reversed(game.steps):
        if replaced:
            replaced -= len(step.after.plays)
        else:
            yield from reversed(step.after.plays)
        replaced += len(step.before.open_plays) if step.what.replaces else 0
    yield from reversed(game.opening.plays)
