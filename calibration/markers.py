"""Whose marker is whose. Both kinds are learned from the moves; a cross for X and a ring for O are a first guess."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations

import numpy as np

from calibration.likeness import OTHER_STYLE, Cells, Likeness, colour_fit
from vision.arrays import Array
from vision.encoding import MARK_PRIOR

PLAYERS = "XO"
_FIRST_GUESS = np.array([[1.5, 0.01, 1.5], [0.01, 1.5, 1.5]])  # by player and style, against any sticker
_MAY_BE_TWINS = 0.2  # how well one player's sticker fits the other, whose own is not known yet
_SAME_COLOUR = 2.0, 3.5  # the fits between which that comes to count, as orange is not far from red or yellow
_OTHER_COLOUR = 0.6  # a distance that no light makes of one sticker
_ALIKE, _UNLIKE = 1.5, 4.0  # by which a kind's typical look fits it better than the other kind
_SOME_LOOKS, _ENOUGH_LOOKS = 3, 8  # of each: to say whose a sticker is, and to say that they are alike
_WITH_SEVERAL = -2.0  # log odds of faintness
_ANOTHER_KIND = -4.0  # the least that a sticker fits a player, who may have run out of theirs
_STRANGE = 0.2  # how much a sticker of neither kind still says that there is one


@dataclass(frozen=True, eq=False)
class Markers:
    kinds: Mapping[str, Likeness] = field(default_factory=lambda: dict.fromkeys(PLAYERS, Likeness()))
    # The colours of a saved profile's stickers. They have no owner, because who is X changes from game to game.
    expected: tuple[Array, ...] = ()
    guess: Likeness = field(default_factory=Likeness)  # for a kind that is not known yet, from markers of no owner
    met: tuple[Array, ...] = ()  # the different colours that those have had

    def evidence(self, bare: Array, cells: Cells) -> Array:
        """By cell, the likelihoods of its looking empty, like X's marker and like O's."""
        fits = self._fits(cells)
        fits = np.maximum(fits, _ANOTHER_KIND) if self.has_picture and self._are_well_known else fits
        best = fits.max(1, keepdims=True)
        there = (1 - bare[:, None]) / MARK_PRIOR[1] * np.exp(best.clip(np.log(_STRANGE), 0))
        owners = np.exp((fits - best) * min(max((self._apart - _ALIKE) / (_UNLIKE - _ALIKE), 0), 1))
        return np.column_stack([bare / MARK_PRIOR[0], there * owners]) + 1e-9

    def familiarity(self, cells: Cells, cell: int) -> float:
        """Up to 1 for a cross, a ring or a sticker of a known kind."""
        fits = [np.exp(min(kind.fit(cells)[cell], 0)) for kind in self.kinds.values() if kind.has_picture]
        return float(max([(1 - cells.styles[cell, OTHER_STYLE]) ** 2, *fits]))

    def colour_fit(self, cells: Cells, cell: int) -> float:
        """To the nearer kind."""
        return max(float(kind.colour_fit(cells)[cell]) for kind in self.kinds.values())

    def expectations(self) -> list[Likeness]:
        """By player. Beside a picture, what has read as a cross or a ring is most likely a picture too.

        A kind that is not known is likely to be as large as the other, as both may be from one packet.
        """
        kinds = [replace(kind, styles=self._styles) for kind in self.kinds.values()]
        hiding, faintness = max(kind.hiding for kind in kinds), self.guess.faintness
        return [
            kind if kind.looks else replace(kind, hiding=hiding, faintness=kind.faintness + faintness) for kind in kinds
        ]

    def having_met(self, cells: Cells) -> "Markers":
        """With the markers that are plain on one face. Several show that few are likely to be faint."""
        faintness = np.full(6, _WITH_SEVERAL) if len(cells.styles) > 1 else self.guess.faintness
        met = *self.met, *(colour for colour in cells.colours if not is_among(colour, self.met))
        markers = replace(self, guess=replace(self.guess, styles=cells.styles.mean(0), faintness=faintness), met=met)
        for player, other in permutations(PLAYERS):  # one that is not of the only known kind shows the other's colour
            strange = cells.colours[self.kinds[other].is_of_another_colour(cells)]
            if len(strange) and not self.kinds[player].looks:
                return markers.with_kind(player, replace(self.kinds[player], colour=strange[0]))
        return markers

    def doubting_twins(self, first: str, cells: Cells) -> "Markers":
        """If those markers are not all of two kinds that seem alike, both were learned from that player's stickers."""
        x, o = (kind.is_of_another_colour(cells) for kind in self.kinds.values())
        return self.with_kind(PLAYERS.replace(first, ""), Likeness()) if self.seem_alike and (x & o).any() else self

    def with_kind(self, player: str, kind: Likeness) -> "Markers":
        return replace(self, kinds={**self.kinds, player: kind})

    def exchanged(self) -> "Markers":
        return replace(self, kinds=dict(zip(PLAYERS, reversed(list(self.kinds.values())), strict=True)))

    def unowned(self) -> "Markers":
        """Its kinds of sticker are expected again, but either player may take either."""
        colours = (kind.colour for kind in self.kinds.values() if kind.has_picture and kind.colour is not None)
        return Markers(expected=(*self.expected, *(each for each in colours if not is_among(each, self.expected))))

    @property
    def are_known(self) -> bool:
        return all(kind.looks for kind in self.kinds.values())

    @property
    def has_picture(self) -> bool:
        return any(kind.has_picture for kind in self.kinds.values())

    @property
    def seem_pictures(self) -> bool:
        """Until a kind is known, by the markers that have been met."""
        return bool(self._styles.argmax() == OTHER_STYLE)

    @property
    def seem_alike(self) -> bool:
        return self._apart < _UNLIKE

    @property
    def are_twins(self) -> bool:
        return self._are_well_known and self._apart < _ALIKE

    @property
    def can_tell_owner(self) -> bool:
        """A sticker that is unlike the only known kind may be that kind in another light. A ring is never a cross."""
        kinds = self.kinds.values()
        return all(kind.looks >= _SOME_LOOKS for kind in kinds) or not self.seem_pictures

    @property
    def _are_well_known(self) -> bool:
        return all(kind.looks >= _ENOUGH_LOOKS for kind in self.kinds.values())

    @cached_property
    def _styles(self) -> Array:
        known = [kind for kind in self.kinds.values() if kind.looks] or [self.guess]
        return max((kind.styles for kind in known), key=lambda each: each[OTHER_STYLE])

    @cached_property
    def _apart(self) -> float:
        x, o = self.kinds.values()
        if not (x.looks and o.looks):
            return np.inf
        leads = (a.fit(a.typical) - b.fit(a.typical) for a, b in ((x, o), (o, x)))
        return float(np.mean(list(leads)))

    def _fits(self, cells: Cells) -> Array:
        fits, kinds = np.log(cells.styles @ _FIRST_GUESS.T + 1e-9), list(self.kinds.values())
        for player, kind in enumerate(kinds):
            if kind.looks:
                fits[:, player] = kind.fit(cells)
        for player, other in ((0, 1), (1, 0)):
            if kinds[other].looks and not kinds[player].looks:
                alike = kinds[other].colour_fit(cells)
                may_be = np.interp(alike, _SAME_COLOUR, (1, _MAY_BE_TWINS)) * kinds[other].styles[OTHER_STYLE] ** 2
                twins = np.log(may_be + 1e-9) + fits[:, other]
                shared = np.maximum(kinds[other].make_fit(cells), 0) * (1 - kinds[other].styles[OTHER_STYLE])
                own = np.maximum(fits[:, player] + shared, twins - alike)  # dots share their form
                own += self._as_expected(cells, kinds[other])
                fits[:, player] = own if self._has_met_another(kinds[other]) else np.maximum(own, twins)
        return fits

    def _has_met_another(self, known: Likeness) -> bool:
        """Whether some marker has been plainly of another colour, so that the two kinds are not twins."""
        return known.colour is not None and any(math.dist(each, known.colour) > _OTHER_COLOUR for each in self.met)

    def _as_expected(self, cells: Cells, taken: Likeness) -> Array:
        """The fit to a colour of the profile that the other player has not taken."""
        left = [each for each in self.expected if taken.colour is not None and not is_among(each, [taken.colour])]
        fits = (colour_fit(np.linalg.norm(cells.colours - colour, axis=1), colour) for colour in left)
        return np.max([np.zeros(len(cells.colours)), *fits], axis=0)


def is_among(colour: Array, others: Iterable[Array]) -> bool:
    return any(colour_fit(np.linalg.norm(colour - other, axis=-1), other) > 0 for other in others)
