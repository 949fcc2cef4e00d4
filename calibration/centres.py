"""How each centre looks while it is bare. Makers print there, so a sticker is known by the change that it makes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import mul
from typing import NamedTuple

import numpy as np

from calibration.rings import Rings
from vision.arrays import Array
from vision.encoding import FORM_SIZE

WHITE = 0  # the place whose centre has the logo, as a rule
_MEMORY = 12  # looks
_SUREST = 0.003  # the least probability that the reader's word counts for
_USUAL_STRAY = 2.5  # how far a bare centre's form points from its mean
_USUAL_SPREAD, _LEAST_SPREAD = 0.05, 0.035  # and its rings
_SAME_PRINT = 2.0  # spreads, within which a look is learned from
_FEWEST_SPREADS, _MOST_SPREADS = 0.5, 12.0  # beyond which it says no more
_AT_A_SLANT = (0.3, 0.4, 0.52, 0.65), (3.0, 2.0, 1.3, 1.0)  # by squareness, how many times as far they stray
_UNDER_A_FINGER = (0.05, 0.3), (1.0, 8.0)  # and by how much of the centre is covered
_OTHER_INK = 0.25
_OTHER_CENTRE = 0.02  # how well a centre that seems to be one colour fits the bare look of another
_SAME_FORM = 0.93  # cosine
_MOST_COLOUR_FIT = 4.0
_UNPRINTED, _LIKE_A_MARKER = -2.0, 3.0  # the reader's log odds
_SWING = 6.0  # by which those can rise for a bare logo; what is beyond that counts in full
# A real centre changes with the view more than a rendered one. These bound the odds that a change can give.
_BY_CHANGE_ALONE, _SEEN_AS_SUCH = 7.0, 0.08


class _Worth(NamedTuple):
    weights: tuple[float, ...]  # log odds of a sticker for each of `changes`
    slack: float  # log odds that say nothing, as every look at one centre is apt to make the same mistake


# Set from regressions on rendered films, as by `tests.benchmarks.centres`. Two weights are raised by hand: the
# reader's opinion on a plain centre, and the rings on a logo, where stickers that nobody could see dilute the fit.
_BY_READER, _BY_RINGS = _Worth((-6.4, 0.6, 0.7, 0.5, 1.6), 2.5), _Worth((-3.5, 0.45, 0.15, 0.4, 2.4), 1.2)


def markedness(bare: float) -> float:
    """The log odds of a marker, on a centre that the reader has bare with that probability."""
    return math.log((1 - bare + _SUREST) / (bare + _SUREST))


class Hints(NamedTuple):
    """How one look at a centre was had, and what the two kinds of sticker make of it."""

    at_first_sight: float  # the odds of a sticker, by that look alone
    colour_fit: float  # of whatever is on it, to the nearer kind
    may_pass_for_logo: bool  # of either kind
    squareness: float  # of the face
    covered: float = 0.0  # of the centre


@dataclass(frozen=True, eq=False)
class BareCentre:
    """Means over its looks."""

    looks: int
    markedness: float  # the reader's log odds of a marker
    names: Array  # (6,) the colours that it seems to be; a large logo hides the true one
    form: Array = field(default_factory=lambda: np.zeros(FORM_SIZE))  # all 0 if it is not known
    ink: Array = field(default_factory=lambda: np.zeros(3))  # the colour of its print, as that of a sticker
    rings: Rings = field(default_factory=Rings)
    spread: float = _USUAL_SPREAD  # how far those have strayed
    is_guessed: bool = False  # a marker may have gone on before any of its looks

    def joined(self, now: "BareCentre") -> "BareCentre":
        """A look of another print is left out, or a sticker that nobody had noticed would become part of the logo."""
        share = 1 / min(self.looks + 1, _MEMORY)
        spread = self.spread + (min(self.rings.distance(now.rings), _SAME_PRINT * self._spread) - self.spread) / _MEMORY
        if not self.has_rings_like(now.rings):
            return replace(self, spread=spread)
        return BareCentre(
            self.looks + 1,
            self.markedness + share * (now.markedness - self.markedness),
            self.names + share * (now.names - self.names),
            self.form + share * (now.form - self.form) if self.form.any() else now.form,
            self.ink + share * (now.ink - self.ink) if self.form.any() else now.ink,
            self.rings.toward(now.rings, share),
            spread,
            self.is_guessed and now.is_guessed,
        )

    @property
    def may_be_a_marker(self) -> bool:
        """One that was there all along."""
        return self.is_guessed or self.markedness > _LIKE_A_MARKER

    def has_rings_like(self, rings: Rings) -> bool:
        """True also where either were not measured."""
        return self.rings.distance(rings) <= _SAME_PRINT * self._spread

    def has_form(self, form: Array) -> bool:
        return bool(self.form @ form > _SAME_FORM * math.hypot(*self.form) * math.hypot(*form))

    def changes(self, now: "BareCentre", hints: Hints) -> tuple[float, ...]:
        """1, and then the change in the reader's opinion, in the form, in the colour and in the rings."""
        stray = self._stray(now.form) if self.form.any() else _USUAL_STRAY
        recoloured = min(math.dist(now.ink, self.ink) / _OTHER_INK, 1) ** 2  # a logo may be of a sticker's colour
        colour = min(max(hints.colour_fit, -_MOST_COLOUR_FIT), _MOST_COLOUR_FIT * recoloured)
        spreads = self.rings.distance(now.rings) / self._spread if self._has_rings(now.rings) else 1
        strays = np.interp(hints.squareness, *_AT_A_SLANT) * np.interp(hints.covered, *_UNDER_A_FINGER)
        spreads = max(spreads / float(strays), min(spreads, _SAME_PRINT))
        rings = math.log(min(max(spreads, _FEWEST_SPREADS), _MOST_SPREADS))
        return 1, now.markedness - self.markedness, stray, colour, rings

    def odds_of_sticker(self, now: "BareCentre", hints: Hints, is_plain: bool) -> float:
        at_first_sight, may_pass = hints.at_first_sight, hints.may_pass_for_logo
        is_by_reader = is_plain or not self._has_rings(now.rings)
        weights, slack = _BY_READER if is_by_reader else _BY_RINGS
        lead = sum(map(mul, weights, self.changes(now, hints)))
        lead += max(now.markedness - self.markedness - _SWING, 0)
        beyond_slack = math.exp(max(abs(lead) - slack * (1 + 1 / self.looks), 0))
        if lead < 0:
            return min(1 / beyond_slack, at_first_sight if is_by_reader or beyond_slack > 1 else 1)
        by_sight, by_change = _SEEN_AS_SUCH * at_first_sight, _BY_CHANGE_ALONE if is_plain or may_pass else 1
        if is_plain:  # a change never counts for less than on a centre that has not been seen before
            return max(min(beyond_slack, max(by_change, at_first_sight)), by_sight)
        return min(beyond_slack, max(by_sight, by_change))

    def _stray(self, form: Array) -> float:
        """How far it points another way. Its length is only how sure the reader is, which any blur or slant lessens."""
        return math.dist(form, self.form * math.hypot(*form) / math.hypot(*self.form))

    def _has_rings(self, rings: Rings) -> bool:
        return self.rings.are_measured and rings.are_measured

    @property
    def _spread(self) -> float:
        return max(self.spread, _LEAST_SPREAD)


@dataclass(frozen=True, eq=False)
class Centres:
    known: Mapping[int, BareCentre] = field(default_factory=dict)  # by place, those that have been seen bare

    def with_look(self, place: int, now: BareCentre) -> "Centres":
        return Centres({**self.known, place: self.known[place].joined(now) if place in self.known else now})

    def without(self, place: int) -> "Centres":
        return Centres({other: known for other, known in self.known.items() if other != place})

    def fits(self, names: Array) -> Array:
        """By place, how well those colours fit its centre, as it is or as it has seemed to be."""
        return np.maximum(names, self._seeming @ names)

    def odds_of_sticker(self, now: BareCentre, hints: Hints) -> float:
        """Against whichever bare centre it is most like."""
        fits = self.fits(now.names)
        return min(
            known.odds_of_sticker(now, hints, place in self.plain) / max(fit, _OTHER_CENTRE)
            if (known := self.known.get(place))
            else hints.at_first_sight / fit
            for place, fit in enumerate((fits / fits.max()).tolist())
        )

    def is_plain(self, form: Array) -> bool:
        """Whether it is the form of a centre that has no logo."""
        return any(known.has_form(form) for place, known in self.known.items() if place != WHITE)

    def is_print(self, form: Array) -> bool:
        """Whether it was measured, and is of a logo or a sticker."""
        return bool(form.any()) and not self.is_plain(form)

    @property
    def knows_logo(self) -> bool:
        """Whether the white centre has been seen when it was surely bare."""
        return WHITE in self.known and not self.known[WHITE].may_be_a_marker

    @cached_property
    def plain(self) -> set[int]:
        """The places that have no print. The reader takes a logo on white for bare, so that one goes by its form."""
        return {
            place
            for place, known in self.known.items()
            if (self.is_plain(known.form) if place == WHITE else known.markedness < _UNPRINTED)
        }

    @cached_property
    def _seeming(self) -> Array:
        return np.array([known.names if (known := self.known.get(k)) else own for k, own in enumerate(np.eye(6))])
