"""One player's kind of sticker, as it has looked on cells that were known to bear it.

Colours are BGR over the cube's white. A fit is the natural log of a likelihood against that of any sticker at all.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.encoding import FORM_SIZE
from vision.readings import sigmoid

OTHER_STYLE = 2  # after a cross and a ring
_MISTAKEN_STYLE = 0.01
_FORM_WORTH = 0.8  # of what the reader claims, as it has met only rendered stickers
_INK_WORTH = 0.4  # of the colour of a cross or ring, which the two mostly share
_ANY_FORM = 0.55  # the cosine at which a form says nothing for a kind or against it
_DARK_SPREAD, _SPREAD_BY_BRIGHTNESS = 0.05, 0.06  # how far one sticker's colour strays
_SELDOM_STRAYS = 0.45  # a distance that few lights make of one sticker
_SHOWS_THROUGH = 0.5  # the most of a cell's colour that clear tape or a blurred picture mixes into a sticker's
_FAINT, _FAINT_SPREAD = 0.3, 0.06  # distance from a cell's colour at which a sticker is as likely missed as not
_UNTRIED = 0.7  # how much a cell that looks bare may yet have a sticker of unknown colour
_MISSED, _SEEN, _MOST_FAINTNESS = 0.8, -0.4, 4.0  # log odds that one look adds, and that all of them can
_NOT_ITS_OWN = 0.25  # of the chance that it hides its cell, for the cell to seem of a colour that it has not
_A_READING = 0.6  # the power of that chance that one reading bears, as it hides its cell in all of a look's or in none
_IF_LARGE = 0.15  # the share of looks in which it hides its cell, if it leaves nothing of that to be read
_UNPROVEN = -2.2  # the least log odds that it is missed on a colour on which it has not been seen as a rule
_BY_SHAPE = 0.5  # of the faintness that its colour does not explain, the share that is expected on every cell
_PLAIN = 0.2  # the probability of a bare cell under which a look teaches the sticker's appearance
_ANOTHER_COLOUR = -6.0  # a fit
_MEMORY = 12  # looks


class Cells(NamedTuple):
    """Measurements of some cells, each taken to have a sticker."""

    styles: Array  # (n, 3) probabilities of a cross, a ring and anything else
    forms: Array  # (n, FORM_SIZE)
    colours: Array  # (n, 3) of the sticker
    under: Array  # (n, 3) of the cell around it

    @property
    def stand_out(self) -> Array:
        """By cell. An outline or a clear sticker seems to be of its cell's colour, which says nothing of its own."""
        return np.linalg.norm(self.colours - self.under, axis=1) > _FAINT


@dataclass(frozen=True, eq=False)
class Likeness:
    looks: int = 0  # in which it was plain to see; the next four are means over those
    styles: Array = field(default_factory=lambda: np.eye(3)[OTHER_STYLE])
    form: Array = field(default_factory=lambda: np.zeros(FORM_SIZE))
    colour: Array | None = None
    under: Array | None = None
    faintness: Array = field(default_factory=lambda: np.zeros(6))  # by colour, log odds that it does not show there
    hiding: float = 0.12  # the share of looks in which its cell seemed of another colour
    met_on: frozenset[int] = frozenset()  # the colours on which it has been plain to see

    @property
    def typical(self) -> Cells:
        colour, under = (np.zeros(3) if each is None else each for each in (self.colour, self.under))
        return Cells(self.styles[None], self.form[None], colour[None], under[None])

    @property
    def has_picture(self) -> bool:
        """Whether it is known, and is no cross or ring."""
        return bool(self.looks and self.styles.argmax() == OTHER_STYLE)

    @property
    def has_been_missed(self) -> bool:
        """More than it has been seen, on some colour."""
        return bool(self.faintness.max() > _MISSED / 2)

    @property
    def may_pass_for_logo(self) -> bool:
        return self.has_picture or not self.looks

    def fit(self, cells: Cells) -> Array:
        return np.log(3 * cells.styles @ self.styles + _MISTAKEN_STYLE) + self.make_fit(cells)

    def make_fit(self, cells: Cells) -> Array:
        """Of form and colour, which a cross and a ring from one sheet or one pen mostly share."""
        return _form_fit(cells.forms, self.form) + self.colour_fit(cells) * max(self.styles[OTHER_STYLE], _INK_WORTH)

    def colour_fit(self, cells: Cells) -> Array:
        if self.colour is None:
            return np.zeros(len(cells.colours))
        return colour_fit(self._away(cells.colours, cells.under), self.colour)

    def is_of_another_colour(self, cells: Cells) -> Array:
        """By cell. False until it is known as a picture."""
        if not self.has_picture:
            return np.zeros(len(cells.colours), bool)
        return (self._away(cells.colours, cells.under) > _SELDOM_STRAYS) & cells.stand_out

    def missed(self, palette: Array) -> Array:
        """By the colour of a cell, the chance that it looks bare with this sticker on it."""
        guess = np.full(6, np.log(_UNTRIED / (1 - _UNTRIED)))
        if self.colour is not None:
            guess = np.minimum((_FAINT - self._away(palette, palette)) / _FAINT_SPREAD, guess * 2)
            guess = np.maximum(guess, self._least_missed(guess < _UNPROVEN))
        chance = np.maximum(sigmoid(guess + self.faintness), self._fills(palette))
        return chance * self.styles[OTHER_STYLE] ** 2  # ink shows on any colour

    def hides(self, palette: Array) -> Array:
        """By colour, the chance that a cell of another seems to be of that one. A large dot lends it its own."""
        if self.colour is None:
            return np.full(6, self.hiding)
        return np.maximum(self.hiding * max(1 - self._like(palette).max(), _NOT_ITS_OWN), self._fills(palette))

    def tried_on(self, colour: int, names: Array, bare: float, clarity: float, is_misnamed: bool) -> "Likeness":
        """With one more cell of that colour that bears it. The rest is how that cell was read."""
        faintness = self.faintness + names * (_MISSED * bare + _SEEN * (1 - bare))
        hiding = self.hiding + (max(is_misnamed, _IF_LARGE * (1 - clarity)) - self.hiding) * (1 + is_misnamed) / _MEMORY
        met_on = self.met_on | {colour} if bare <= _PLAIN else self.met_on
        return replace(self, faintness=faintness.clip(-_MOST_FAINTNESS, _MOST_FAINTNESS), hiding=hiding, met_on=met_on)

    def seen_as(self, cell: Cells, bare: float) -> "Likeness":
        """With the measurements of one such cell."""
        if bare > _PLAIN:
            return self
        if self.looks == 1 and self.colour_fit(Cells(*(each[None] for each in cell)))[0] < _ANOTHER_COLOUR:
            return replace(self, looks=0).seen_as(cell, bare)  # one was misread, and their mean would be like neither

        def mean(old: Array | None, new: Array) -> Array:
            return new if old is None else old + (new - old) / min(self.looks + 1, _MEMORY)

        styles, form, colour, under = map(mean, (self.styles, self.form, self.colour, self.under), cell)
        return replace(self, looks=self.looks + 1, styles=styles, form=form, colour=colour, under=under)

    def _least_missed(self, contrasts: Array) -> Array:
        """By colour, as log odds. One that is missed where its colour stands out, like a crescent, may be anywhere."""
        tried = self.faintness[contrasts]
        by_shape = _BY_SHAPE * max(np.average(tried, weights=np.abs(tried) + 1e-9), 0) if len(tried) else 0
        is_proven = np.isin(range(6), list(self.met_on)) & (self.faintness <= 0) & (not by_shape)
        return np.where(is_proven, -np.inf, _UNPROVEN + by_shape)

    def _fills(self, palette: Array) -> Array:
        """By colour, the chance that it passes for a bare cell of that one."""
        return self.hiding**_A_READING * self._like(palette)

    def _like(self, palette: Array) -> Array:
        """By colour, the chance that it is of that one."""
        if self.colour is None:
            return np.zeros(len(palette))
        return sigmoid((_FAINT - np.linalg.norm(palette - self.colour, axis=1)) / _FAINT_SPREAD)

    def _away(self, colours: Array, under: Array) -> Array:
        """How far those are from its colour, on cells whose own colour may show through."""
        off, way = colours - self.colour, under - (under if self.under is None else self.under)
        through = ((off * way).sum(1) / (np.square(way).sum(1) + 1e-3)).clip(0, _SHOWS_THROUGH)
        return np.linalg.norm(off - through[:, None] * way, axis=1)


def _form_fit(forms: Array, known: Array) -> Array:
    if not (length := np.linalg.norm(known)):
        return np.zeros(len(forms))
    return _FORM_WORTH * (forms @ known / length - _ANY_FORM * np.linalg.norm(forms, axis=1))


def colour_fit(distances: Array, colour: Array) -> Array:
    """Student's t with six degrees of freedom, against colours spread evenly."""
    spread = _DARK_SPREAD + _SPREAD_BY_BRIGHTNESS * float(colour.max())
    return np.log(0.07 / spread**3) - 4.5 * np.log1p(np.square(distances / spread) / 6)
