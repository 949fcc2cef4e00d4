"""The white centre, where the reader takes some stickers for the maker's logo, and now and then a logo for a sticker.

Every look at it is apt to make the same mistake, so its looks share one allowance of evidence and do not add up.
"""

import math

import numpy as np

from calibration.centres import WHITE, BareCentre, markedness
from calibration.likeness import Likeness
from calibration.model import Calibration
from companion.referee.appearance.costs import STARE
from companion.referee.appearance.sightings import Sighting
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import CENTRE, HIDDEN

_MAY_BE_WHITE = 0.3  # the namer's probability; a logo and a warm lamp both lower it
_ALL_ROUND = 7  # white cells, by which a centre is known whose logo hides the white under it
_SEEMS_BARE = 0.3  # the reader's probability of no marker, under which its word counts
# How well a logo that looks as it was fits a sticker that is no cross or ring: at first, and again within a turn.
_TAKEN_FOR_LOGO, _SAID_AGAIN = 0.6, 0.9
_OTHER_COLOUR, _IF_OTHER_COLOUR = (0.3, 0.6), 0.2  # distances between which the first falls to that
_HEARD_AFTER, _A_TURN = 0.3, 6.0  # seconds: of a look, and until another counts
_SQUARE_ON, _CLEAR = 0.4, 0.15  # of a look that may take back what others gave
_OTHER_OWNER = 0.3  # the least that a print fits the player whose stickers it is less like
# Log odds of a sticker, in all. They are set by how often stickers and logos come so far in rendered films.
_LEAST = -1.5  # that is remembered, so a print that is still more like a logo counts against a sticker at every look
_SETTLED = 5.0  # from which nothing is taken back
_BY_CHANGE = 3.5  # too little for a ruling, as a bare logo too can change with the view
_BY_READER = (-5.4, -4.3, -2.5, -0.5, 2.5), (-3.0, -1.2, 0.3, 2.5, 5.0)  # by the reader's log odds
_BY_KINSHIP = (-1.0, 1.5, 6.0), (-2.5, 0.0, 4.5)  # by the fit to the nearer kind


class LogoWatch:
    def __init__(self) -> None:
        self._given = 0.0  # log odds of a sticker, by the looks that have ended
        self._giving: set[tuple[float, int]] = set()  # the present looks at a print there
        self._heard = -math.inf, 0  # the name of the last that said that the logo is as it was

    def tempered(self, marks: Array, look: Look, calibration: Calibration, is_where_white_is: bool) -> Array:
        """Of what `judged_marks` gave."""
        self._giving.discard(look.name)
        if (is_where_white_is or _seems_white(look)) and _has_print(look, calibration) and not look.touched[CENTRE]:
            self._giving.add(look.name)
            marks[CENTRE] = self._of_print(marks[CENTRE, 0], marks[CENTRE, 1:], look, calibration)
        return marks

    def ended(self, sighting: Sighting) -> None:
        if sighting.name in self._giving:
            self._giving.remove(sighting.name)
            self._given = max(self._given + float(sighting.markedness(WHITE)[CENTRE]) * sighting.weight, _LEAST)

    def _of_print(self, bare: float, marked: Array, look: Look, calibration: Calibration) -> tuple[float, ...]:
        """It has never been known bare, or it has changed since, or it is as it was."""
        centres = calibration.centres
        has_changed = WHITE in centres.known and marked.max() > bare
        has_other_rings = calibration.has_other_print(look, WHITE)
        if not (centres.knows_logo or has_changed or has_other_rings):
            due, fits = _case(look, calibration) - self._given, calibration.marks(look)[CENTRE, 1:]
            is_heard = look.covered[CENTRE] < HIDDEN and (due > 0 or self._given < _SETTLED)
            return math.exp(-due * is_heard / STARE), *np.maximum(fits / fits.max(), _OTHER_OWNER)
        if has_changed:
            is_certain = WHITE in centres.plain or look.marks[CENTRE, 0] < _SEEMS_BARE
            left = math.inf if is_certain else max(_BY_CHANGE + max(_case(look, calibration), 0) - self._given, 0)
            bare = max(bare, marked.max() * math.exp(-left / STARE))
            return bare, *np.maximum(marked, bare)  # with the logo around it, a sticker is unlike its own kind
        if has_other_rings:  # which the reader may not have noticed
            return bare, bare, bare
        fits = np.maximum(marked / bare, self._if_unnoticed(look, calibration))
        if 0 < self._given < _SETTLED and look.squareness > _SQUARE_ON and look.covered[CENTRE] < _CLEAR:
            fits = np.minimum(fits, _TAKEN_FOR_LOGO * math.exp(-self._given / STARE))  # the change has not lasted
        return bare, *bare * fits

    def _if_unnoticed(self, look: Look, calibration: Calibration) -> list[float]:
        """By player, how well a logo that is as it was fits their sticker."""
        markers = calibration.markers
        if markers.seem_pictures and look.name != self._heard and 0 <= look.start - self._heard[0] < _A_TURN:
            return [_SAID_AGAIN for _ in markers.kinds]
        self._heard = look.name if look.seconds > _HEARD_AFTER else self._heard
        return [_unnoticed(kind, calibration.centres.known[WHITE]) for kind in markers.kinds.values()]


def _unnoticed(kind: Likeness, logo: BareCentre) -> float:
    """How well a logo that is as it was fits a sticker of that kind. One of another colour would change its middle."""
    if not kind.has_picture or kind.colour is None:
        return 0.0
    unlikeness = math.dist(kind.colour, logo.rings.middle) * logo.rings.are_measured
    return float(np.interp(unlikeness, _OTHER_COLOUR, (_TAKEN_FOR_LOGO, _IF_OTHER_COLOUR)))


def _case(look: Look, calibration: Calibration) -> float:
    """For a sticker, of a print that has never been known bare."""
    markers, stickers = calibration.markers, calibration.stickers(look)
    fit = max((float(kind.fit(stickers)[CENTRE]) for kind in markers.kinds.values() if kind.looks), default=0.0)
    is_measured = look.forms[CENTRE].any() or look.marks[CENTRE, 0] < _SEEMS_BARE
    kinship = float(np.interp(fit, *_BY_KINSHIP)) if is_measured else 0.0
    by_reader = float(np.interp(markedness(look.marks[CENTRE, 0]), *_BY_READER))
    return by_reader + (kinship if markers.are_known else max(kinship, 0))


def _seems_white(look: Look) -> bool:
    is_white = look.names[:, WHITE] > _MAY_BE_WHITE
    return bool(is_white[CENTRE] or is_white.sum() >= _ALL_ROUND)


def _has_print(look: Look, calibration: Calibration) -> bool:
    """A centre that is known to have a logo has it still, however plain one look makes it."""
    centres = calibration.centres
    return not (centres.is_plain(look.forms[CENTRE]) and (WHITE in centres.plain or WHITE not in centres.known))
