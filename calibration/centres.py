"""How each centre looks while it is bare. Makers print there, so a sticker is known by the change that it makes."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array
from vision.encoding import FORM_SIZE

_MEMORY = 12  # looks
_SUREST = 0.003  # the least probability that the reader's word counts for
# Log odds of a sticker, by a logistic regression on rendered films: with no change, and for each unit of change.
_UNCHANGED, _BY_READER, _BY_FORM, _BY_COLOUR = -5.8, 1.2, 0.64, 0.5
_USUAL_STRAY = 2.5  # how far a bare centre's form lies from its mean
_OTHER_INK = 0.25
_SAME_FORM = 0.93  # cosine
_MOST_COLOUR_FIT = 4.0
_SLACK = 2.0  # log odds that say nothing, as every look at one centre is apt to make the same mistake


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

    def has_form(self, form: Array) -> bool:
        return bool(self.form @ form > _SAME_FORM * math.hypot(*self.form) * math.hypot(*form))

    def odds_of_sticker(self, now: "BareCentre", colour_fit: float, at_first_sight: float) -> float:
        """`colour_fit` is that of whatever is on it to the nearer kind of sticker.

        `at_first_sight` is the odds by this look alone, which can say that it is bare but not that it is marked.
        """
        stray = math.dist(now.form, self.form) if self.form.any() else _USUAL_STRAY
        lead = _UNCHANGED + _BY_READER * (now.markedness - self.markedness) + _BY_FORM * stray
        recoloured = min(math.dist(now.ink, self.ink) / _OTHER_INK, 1) ** 2  # a logo may be of a sticker's colour
        lead += _BY_COLOUR * min(max(colour_fit, -_MOST_COLOUR_FIT), _MOST_COLOUR_FIT * recoloured)
        odds = math.exp(math.copysign(max(abs(lead) - _SLACK * (1 + 1 / self.looks), 0), lead))
        return odds if lead > 0 else min(odds, at_first_sight)
