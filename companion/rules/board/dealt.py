"""A whole game with its cards, as a value: players choose, and the cards do the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from companion.errors import Refusal
from companion.rules.board.cards import DECK, Cards, Luck, deal, follow, forced_move, rank_of
from companion.rules.board.moves import Ask, Draw, Move, Roll, Skip, Toll
from companion.rules.board.notation import write_move
from companion.rules.board.play import play
from companion.rules.board.position import DIE, RANKS, Position, opening, splits


@dataclass(frozen=True)
class Question:
    """An ask before its answer is known."""

    opponent: int
    rank: str


Choice = Roll | Question | Draw | Toll | Skip


@dataclass(frozen=True)
class Seen:
    """A move as one seat saw it. `hand` is that seat's own, after the move."""

    before: Position
    move: Move
    hand: tuple[str, ...]


@dataclass(frozen=True)
class Play:
    """A move as it was made."""

    before: Position
    move: Move
    after: Position
    cards: Cards | None = None  # after the move; None with real cards
    luck: Luck | None = None
    thrown: int | None = None  # the companion's own die, if a roll overrode it

    @property
    def line(self) -> str:
        return write_move(self.move, self.before.names)

    @cached_property
    def seen(self) -> tuple[Seen, ...]:
        """By seat."""
        return tuple(Seen(self.before, self.move, hand) for hand in (self.cards.hands if self.cards else ()))


@dataclass(frozen=True)
class SeatView:
    """All that one player may know: the table, their own cards, and what they have seen happen."""

    seat: int
    position: Position
    hand: tuple[str, ...]
    history: tuple[Seen, ...] = ()
    optional: bool = True  # whether draws and tolls may be declined

    @property
    def askable(self) -> tuple[str, ...]:
        """The ranks that this player may ask for."""
        return RANKS if self.position.ask_rule == "any" else tuple(dict.fromkeys(map(rank_of, self.hand)))

    def choices(self, die: int | None = None) -> list[Choice]:
        """Every legal choice, or none if another player is to choose. A roll's depend on the `die`."""
        position = self.position
        if position.winner or position.chooser != self.seat:
            return []
        if position.waiting == "ask":
            return [*(Question(seat, rank) for seat in position.duties[0].opponents for rank in self.askable), Skip()]
        if position.duties:
            return [Toll() if position.waiting == "toll" else Draw(), Skip()]
        if die is None or die not in DIE:
            raise Refusal("die", f"The choices for a roll need a die from 1 to 6, not {die}.")
        return [Roll(die, split) for split in splits(position, die)]


@dataclass(frozen=True)
class DealtGame:
    """Holds every card, so hand a player `seen_by` their seat and never this."""

    position: Position
    cards: Cards
    optional: bool = True  # if not, draws and tolls are always taken, and nobody is asked about them
    plays: tuple[Play, ...] = ()

    @staticmethod
    def deal(
        seats: Sequence[tuple[str, int]], rules: Mapping[str, str] | None, chance: Random, optional: bool = True
    ) -> "DealtGame":
        """A new game, with any dealt pairs laid down. `seats` holds each player's name and corner, in turn order."""
        cards = deal(chance.sample(DECK, len(DECK)), len(seats))
        return DealtGame(opening(seats, rules), cards, optional).run_on(chance)

    def seen_by(self, seat: int) -> SeatView:
        history = tuple(made.seen[seat] for made in self.plays)
        return SeatView(seat, self.position, self.cards.hands[seat], history, self.optional)

    def after(self, choice: Choice, chance: Random) -> "DealtGame":
        """The game at the next choice, once `position.chooser` has made this one. `chance` picks a toll's card."""
        if not isinstance(choice, Choice):
            raise Refusal("dealt", "The companion holds the cards in this game, so hands and pairs cannot be entered.")
        return self._then(self._answered(choice) if isinstance(choice, Question) else choice, chance).run_on(chance)

    def run_on(self, chance: Random) -> "DealtGame":
        """Plays on until somebody has a choice."""
        game = self
        while move := forced_move(game.cards, game.position, game.optional):
            game = game._then(move, chance)
        return game

    def _answered(self, question: Question) -> Ask:
        position = self.position
        if question.opponent not in range(len(position.players)) or question.rank not in RANKS:
            raise Refusal("bad-request", "An ask names a player's seat, and a rank from A to K.")
        if position.waiting == "ask" and question.rank not in self.seen_by(position.mover).askable:
            raise Refusal("not-held", "By the house rules, you may ask only for a rank that you hold.")
        return Ask(question.opponent, bool(self.cards.held(question.opponent, question.rank)), question.rank)

    def _then(self, move: Move, chance: Random) -> "DealtGame":
        after, mover = play(self.position, move), self.position.mover
        luck = None
        if isinstance(move, Toll):
            luck = (chance.randrange(len(self.cards.hands[mover])), chance.randrange(len(self.cards.pile) + 1))
        cards = follow(self.cards, mover, move, luck)
        return DealtGame(after, cards, self.optional, (*self.plays, Play(self.position, move, after, cards, luck)))
