"""How each centre looks while it is bare. Makers print there, so a sticker is known by the change that it makes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import mul
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.encoding import FORM_SIZE

WHITE = 0  # the place whose centre has the logo, as a rule
_MEMORY = 12  # looks
_SUREST = 0.003  # the least probability that the reader's word counts for
# Log odds of a sticker for each of `changes`, by a logistic regression on rendered films. `tests.benchmarks.centres`
# makes one. On only 16 films it comes out steeper than this, and a bare white centre can then pass for a marked one.
_WORTH = -5.8, 1.2, 0.64, 0.5
_USUAL_STRAY = 2.5  # how far a bare centre's form lies from its mean
_OTHER_INK = 0.25
_OTHER_CENTRE = 0.02  # how well a centre that seems to be one colour fits the bare look of another
_LIKE_A_MARKER = 3.0  # the reader's log odds
_SAME_FORM = 0.93  # cosine
_MOST_COLOUR_FIT = 4.0
_SLACK = 2.5  # log odds that say nothing, as every look at one centre is apt to make the same mistake
# A real logo changes with the view far more than a rendered one. These bound the odds that a change can give.
_BY_CHANGE_ALONE, _WITH_NO_LOGO, _SEEN_AS_SUCH = 3.5, 7.0, 0.08


class Hints(NamedTuple):
    """What the two kinds of sticker make of one look at a centre."""

    at_first_sight: float  # the odds of a sticker, by that look alone
    colour_fit: float  # of whatever is on it, to the nearer kind
    has_picture: bool  # either kind is no cross or ring, and so may pass for a logo at first sight


@dataclass(frozen=True, eq=False)
class BareCentre:
    """Means over its looks."""

    looks: int
    markedness: float  # the reader's log odds of a marker
    names: Array  # (6,) the colours that it seems to be; a large logo hides the true one
    form: Array = field(default_factory=lambda: np.zeros(FORM_SIZE))  # all 0 if it is not known
    ink: Array = field(default_factory=lambda: np.zeros(3))  # the colour of its print, as that of a sticker

    @classmethod
    def seen(cls, bare: float, names: Array, *look: Array) -> "BareCentre":
        """From one look, in which it was bare with that probability. `look` is its form and ink."""
        return cls(1, math.log((1 - bare + _SUREST) / (bare + _SUREST)), names, *look)

    def joined(self, now: "BareCentre") -> "BareCentre":
        share = 1 / min(self.looks + 1, _MEMORY)
        return BareCentre(
            self.looks + 1,
            self.markedness + share * (now.markedness - self.markedness),
            self.names + share * (now.names - self.names),
            self.form + share * (now.form - self.form) if self.form.any() else now.form,
            self.ink + share * (now.ink - self.ink) if self.form.any() else now.ink,
        )

    @property
    def is_like_a_marker(self) -> bool:
        return self.markedness > _LIKE_A_MARKER

    def has_form(self, form: Array) -> bool:
        return bool(self.form @ form > _SAME_FORM * math.hypot(*self.form) * math.hypot(*form))

    def changes(self, now: "BareCentre", colour_fit: float) -> tuple[float, ...]:
        """1, and then the change in the reader's opinion, in the form and in the colour."""
        stray = math.dist(now.form, self.form) if self.form.any() else _USUAL_STRAY
        recoloured = min(math.dist(now.ink, self.ink) / _OTHER_INK, 1) ** 2  # a logo may be of a sticker's colour
        colour = min(max(colour_fit, -_MOST_COLOUR_FIT), _MOST_COLOUR_FIT * recoloured)
        return 1, now.markedness - self.markedness, stray, colour

    def odds_of_sticker(self, now: "BareCentre", hints: Hints) -> float:
        at_first_sight, colour_fit, has_picture = hints
        lead = sum(map(mul, _WORTH, self.changes(now, colour_fit)))
        beyond_slack = math.exp(max(abs(lead) - _SLACK * (1 + 1 / self.looks), 0))
        if lead < 0:
            return min(1 / beyond_slack, at_first_sight)
        by_change = _WITH_NO_LOGO if self._has_no_logo else _BY_CHANGE_ALONE if has_picture else 1
        return min(beyond_slack, max(_SEEN_AS_SUCH * at_first_sight, by_change))

    @property
    def _has_no_logo(self) -> bool:
        """The reader takes a logo on white for bare, so only another colour can be known to be plain."""
        return self.markedness < -_LIKE_A_MARKER and self.names.argmax() != WHITE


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
            known.odds_of_sticker(now, hints) / max(fit, _OTHER_CENTRE)
            if (known := self.known.get(place))
            else hints.at_first_sight / fit
            for place, fit in enumerate((fits / fits.max()).tolist())
        )

    def is_plain(self, form: Array) -> bool:
        """Whether it is the form of a centre that has no logo."""
        return any(known.has_form(form) for place, known in self.known.items() if place != WHITE)

    @cached_property
    def _seeming(self) -> Array:
        return np.array([known.names if (known := self.known.get(k)) else own for k, own in enumerate(np.eye(6))])
