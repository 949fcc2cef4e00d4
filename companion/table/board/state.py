"""A board game between two taps, and how a stored action leads from one to the next.

An action is `{"lines": [...]}`: the record lines of one tap, with all that followed by itself, so that one undo
takes back one tap. In a dealt game `luck` holds an item for each toll among them. With `replaces`, the lines stand
in for those of the action before, which is how a toll that was assumed is waived.
"""

from dataclasses import dataclass, replace
from itertools import groupby

from companion.rules.board import Move, Position, Toll, play
from companion.rules.board.cards import Cards, Luck, follow
from companion.rules.board.notation import read_move, write_move
from companion.store import Json
from companion.table.replay import Replay


@dataclass(frozen=True)
class Play:
    """A move as it was made."""

    before: Position
    move: Move
    after: Position
    cards: Cards | None  # after the move
    luck: Luck | None

    @property
    def line(self) -> str:
        return write_move(self.move, self.before.names)


@dataclass(frozen=True)
class BoardState:
    position: Position
    colours: tuple[str, ...]
    cards: Cards | None = None  # None with real cards
    plays: tuple[Play, ...] = ()  # those of the latest action; at the opening, the pairs that were dealt

    def then(self, move: Move, luck: Luck | None = None) -> "BoardState":
        after = play(self.position, move)
        cards = self.cards and follow(self.cards, self.position.mover, move, luck)
        return BoardState(after, self.colours, cards, (*self.plays, Play(self.position, move, after, cards, luck)))

    def fresh(self) -> "BoardState":
        """Ready for a new action."""
        return replace(self, plays=())

    def rewound(self) -> "BoardState":
        """As it was before the latest action. For real cards only."""
        return BoardState(self.plays[0].before, self.colours)

    def action(self) -> Json:
        """The plays, in the form in which they are stored."""
        luck = [list(made.luck) for made in self.plays if made.luck]
        return {"lines": [made.line for made in self.plays], **({"luck": luck} if luck else {})}


def apply(state: BoardState, action: Json) -> BoardState:
    state = state.rewound() if action.get("replaces") else state.fresh()
    luck = [(taken, depth) for taken, depth in action.get("luck", ())]
    for line in action["lines"]:
        move = read_move(line, state.position.names)
        state = state.then(move, luck.pop(0) if state.cards and move == Toll() else None)
    return state


def history(game: Replay[BoardState]) -> list[Play]:
    """Every move that stands, as the record lists them."""
    plays = list(game.opening.plays)
    for step in game.steps:
        if step.action.get("replaces"):
            del plays[-len(step.before.plays) :]
        plays += step.after.plays
    return plays


def turns(game: Replay[BoardState]) -> dict[int, list[Play]]:
    """The history by turn. Turn 0 is the deal, and a turn lasts until the next roll."""
    return {0: []} | {turn: list(plays) for turn, plays in groupby(history(game), lambda made: made.after.turns)}
