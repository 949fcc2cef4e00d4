"""The four levels. Each gives every split and every ask a score, and the seed settles ties."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from companion.engine.board.counting import chances_held
from companion.engine.board.foresight import Foresight, landings
from companion.engine.board.worth import Worth
from companion.errors import Refusal
from companion.rules.board import Choice, Question, Roll, SeatView
from companion.rules.board.cards import rank_of
from companion.rules.record import listing, quote

Scored = TypeVar("Scored", Roll, Question)
Score = Callable[[Scored], float]

_TIE_DIGITS = 9  # equal scores must stay equal, in whatever order their terms were added


def _indifferent(view: SeatView) -> Callable[[Choice], float]:
    return lambda choice: 0.0


def _own_rank(view: SeatView) -> Score[Question]:
    """Asks the fullest hand for a rank that would make a pair, and remembers nothing."""
    held = set(map(rank_of, view.hand))
    return lambda question: (question.rank in held) * (1 + view.position.players[question.opponent].hand)


def _likeliest_card(view: SeatView) -> Score[Question]:
    """Counts cards, and asks where the answer is worth most."""
    worth, chances, held = Worth(view.position, view.seat), chances_held(view), set(map(rank_of, view.hand))
    return lambda ask: worth.ask(ask.opponent, chances[ask.opponent][ask.rank], pairs=ask.rank in held)


def _best_now(view: SeatView) -> Score[Roll]:
    """Takes the asks and draws that this roll offers, and steps round tolls."""
    worth = Worth(view.position, view.seat)
    spaces = worth.spaces({seat: worth.blind_ask(seat) for seat in worth.rivalry})
    return lambda roll: sum(spaces[space] for space in landings(view.position, roll))


def _best_ahead(view: SeatView) -> Score[Roll]:
    """Also knows whom it would pay to ask, and looks one roll ahead for every player."""
    worth, ask, ranks = Worth(view.position, view.seat), _likeliest_card(view), view.askable
    asks = {seat: max((ask(Question(seat, rank)) for rank in ranks), default=0.0) for seat in worth.rivalry}
    spaces = worth.spaces(asks)
    foresight = Foresight(view.position, worth, spaces)
    return lambda roll: sum(spaces[space] for space in landings(view.position, roll)) + foresight.after(roll)


@dataclass(frozen=True)
class _Level:
    splitting: Callable[[SeatView], Score[Roll]]
    asking: Callable[[SeatView], Score[Question]]
    carelessness: float = 0.0  # the share of its rolls that it splits without looking


_LEVELS = {
    "random": _Level(_indifferent, _indifferent),
    "easy": _Level(_best_now, _own_rank, carelessness=0.6),
    "medium": _Level(_best_now, _own_rank),
    "hard": _Level(_best_ahead, _likeliest_card),
}
LEVELS = tuple(_LEVELS)


def choose(view: SeatView, level: str = "hard", seed: int = 0, die: int | None = None) -> Choice:
    """The seat's choice, which is always the same for the same arguments. A roll needs the `die` that was thrown."""
    position = view.position
    if level not in _LEVELS:
        raise Refusal("bad-request", f"{quote(level)} is not a level; there are {listing(LEVELS, 'and')}.")
    if position.winner:
        raise Refusal("ended", f"The game is over: {position.winner.name} has won.")
    if view.seat != position.chooser:
        raise Refusal("not-your-turn", f"The table is waiting for {position.names[position.chooser]}.")
    player, legal = _LEVELS[level], view.choices(die)
    chance = Random(f"{seed} {position.turns} {len(position.duties)}")  # so that one seed serves for a whole game
    if rolls := [choice for choice in legal if isinstance(choice, Roll)]:
        splitting = _indifferent if chance.random() < player.carelessness else player.splitting
        return _best(rolls, splitting(view), chance)
    if questions := [choice for choice in legal if isinstance(choice, Question)]:
        return _best(questions, player.asking(view), chance)
    return legal[0]  # Skip is listed last: no level turns down a draw or a toll


def _best(options: list[Scored], score: Score[Scored], chance: Random) -> Scored:
    scores = [round(score(option), _TIE_DIGITS) for option in options]
    best = max(scores)
    return chance.choice([option for option, scored in zip(options, scores, strict=True) if scored == best])
