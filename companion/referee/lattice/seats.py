"""Where each player holds the cube. Those who pass it to and fro show whose turn it is, though no marker is in view.

Seats are told apart by the parity of turns, and not by player, so that a history with one more unseen centre move at
its start fits them just as well. Players who keep the cube in one place give no evidence either way.
"""

import math
from collections.abc import Sequence

from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from companion.referee.observing.moments import Moment
from companion.rules.cube import Turn

_REMEMBERED = 10  # turns; players shift in their seats
_LIKELY = 0.6  # the chance of a turn's twists from which their place is learned
_FADING = 0.3  # seconds for which a place still counts, as the beam is not extended on every frame
_LATELY = 3.0  # seconds after a twist in which a new turn is put down to it


class Seats:
    """The first seat is that of whoever made the last twists."""

    def __init__(self) -> None:
        self._shares = [1.0, 1.0]  # by seat
        self._places: dict[str, complex] = {}  # where twists were made, by the colours that they left
        self._latest = ""  # of those colours
        self._seats: list[list[complex]] = [[], []]
        self._twisted: Moment | None = None
        self._spread = 0.0  # pixels

    def at_hand(self, history: Hypothesis) -> float:
        """The share of the usual chance that its next player does anything, where the cube has lately been."""
        recent = reversed(history.turns[-_REMEMBERED:] if history.is_legal else ())
        backs = (back for back, turn in enumerate(recent, 1) if turn.twists and turn.after.colours == self._latest)
        return next((self._shares[back % 2] for back in backs), 1.0)

    def see(self, moment: Moment) -> None:
        self._twisted = moment if moment.twist is not None and moment.place else self._twisted
        shares = self._shares_at(moment.place) if moment.place and self._seats[0] else (1.0, 1.0)
        kept = math.exp(-(moment.watched + moment.blind) / _FADING) * (moment.twist is None)
        self._shares = [now + kept * (before - now) for before, now in zip(self._shares, shares, strict=True)]

    def learn(self, odds: Odds[Hypothesis]) -> None:
        turns, twisted = odds.best.turns[-_REMEMBERED:], self._twisted
        if not (turns and turns[-1].twists and twisted and twisted.place and odds.best.is_legal):
            return
        colours = turns[-1].after.colours
        if colours == self._latest or odds.view.moment.seconds - twisted.seconds > _LATELY:
            return
        if odds.of(lambda each: each.position.colours == colours) > _LIKELY:
            self._places[colours], self._latest, self._shares = twisted.place, colours, [1.0, 1.0]
            self._seat(turns, twisted.width)

    def _seat(self, turns: Sequence[Turn], width: float) -> None:
        """Shares the places out between the seats, as those turns have it."""
        seated = {turn.after.colours: back % 2 for back, turn in enumerate(reversed(turns)) if turn.twists}
        seated[self._latest] = 0  # though an earlier turn may have left the same colours
        self._places = places = {left: place for left, place in self._places.items() if left in seated}
        self._seats = [[place for left, place in places.items() if seated[left] == seat] for seat in (0, 1)]
        squares = sum(abs(place - _mean(seat)) ** 2 for seat in self._seats for place in seat) / 2
        guessed = chances.TURNS_GUESSED * (chances.SEAT_WIDTH * width) ** 2
        freedom = sum(max(len(seat) - 1, 0) for seat in self._seats)
        self._spread = math.sqrt((squares + guessed) / (freedom + chances.TURNS_GUESSED))

    def _shares_at(self, place: complex) -> Sequence[float]:
        first, second = (self._fit(seat, place) for seat in self._seats)
        second = second if self._seats[1] else chances.PASSED * second + (1 - chances.PASSED) * first
        return [max(fit / max(first, second), chances.IN_THE_OTHERS_SEAT) for fit in (first, second)]

    def _fit(self, seat: Sequence[complex], place: complex) -> float:
        """A density, in which a seat's middle has about 1."""
        if not seat:
            return chances.ANYWHERE
        widening = 1 + 1 / len(seat)
        near = math.exp(-((abs(place - _mean(seat)) / self._spread) ** 2) / widening / 2) / widening
        return near + chances.ANYWHERE * chances.IN_THE_OTHERS_SEAT


def _mean(places: Sequence[complex]) -> complex:
    return sum(places) / len(places)
