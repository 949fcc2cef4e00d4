"""The lesson: a dealt game against the computer, whose first five rounds are scripted."""

from typing import NamedTuple

from companion.rules.board.cards import DECK
from companion.store import Json

_HANDS = ("2S", "5H", "7D", "9C", "JS", "KH"), ("3H", "4D", "8S", "9H", "QC", "AS")
_TOP_OF_THE_PILE = ("3S", "KS", "6D")


class Step(NamedTuple):
    """One choice, as a line of a record, and the card that comes before it. The last step has no choice."""

    line: str
    title: str = ""
    text: str = ""  # it is spoken without the title, so it must stand alone


_SCRIPT = (
    Step(
        "roll 6 3+3",
        "Roll and split",
        "The first to six pairs of cards wins. Press Roll. Your main piece, with the star, goes that far. "
        "Your two helpers share the same number: give them three each.",
    ),
    Step("roll 2 1+1", "Where cards come from", "Most spaces do nothing. Watch the computer reach a question mark."),
    Step("draw"),
    Step(
        "roll 6 4+2",
        "Steer a helper",
        "It drew a card, made a pair, and built a house there. Now roll, and split so that a helper reaches the "
        "question mark too.",
    ),
    Step("draw", "Draw", "A piece that lands on a question mark may draw a card."),
    Step(
        "roll 3 3+0",
        "A pair builds a house",
        "Two kings go down at once, and cannot be lost. Their house stands where you gained the card.",
    ),
    Step("roll 5 4+1", "On you go", "A helper of the computer's is waiting on the first red. Roll again."),
    Step("roll 4 4+0"),
    Step("roll 4 4+0", "Meet an opponent", "Roll, and your main piece will land on that helper."),
    Step(
        "ask Computer hit 9",
        "Ask for a card",
        "Landing on an opponent lets you ask for a rank. If they have none you may draw. "
        "You hold a nine, so ask for nines.",
    ),
    Step("roll 5 5+0", "A second pair", "It had a nine and had to give it up, so you have another pair and a house."),
    Step("roll 1 1+0", "Mind the houses", "Your main piece has no choice, and the computer's house is next. Roll."),
    Step("toll", "A toll", "The owner of a house takes one of your cards unseen, and shuffles it into the pile."),
    Step("draw", "And a card", "The house is on a question mark, so you may still draw."),
    Step(
        "",
        "That is the whole game",
        "Steer helpers to question marks and opponents, and round houses. Four more pairs win.",
    ),
)
_CARDS = [step for step in _SCRIPT if step.text]


def setup() -> Json:
    """As it is stored."""
    known = [*_HANDS[0], *_HANDS[1], *_TOP_OF_THE_PILE]
    players = [
        {"name": "Learner", "corner": 0, "colour": "red"},
        {"name": "Computer", "corner": 20, "colour": "blue", "computer": "easy"},
    ]
    deck = known + [card for card in DECK if card not in known]
    return {"players": players, "rules": {}, "deck": deck, "draw_and_toll": "may", "lesson": True}


def step(setup: Json, actions: int) -> Step | None:
    """After that many actions, if the game is a lesson that is not past its script."""
    return _SCRIPT[actions] if setup.get("lesson") and actions < len(_SCRIPT) else None


def card(now: Step) -> Json | None:
    if not now.text:
        return None
    return {"number": _CARDS.index(now) + 1, "of": len(_CARDS), **now._asdict()}
