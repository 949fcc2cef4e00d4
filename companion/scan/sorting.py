"""A cube's cells sorted into its own six colours, with no thought of what the colours are called."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from calibration.colour_names import name_scores
from calibration.palette import Palette, Sample
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import CENTRE

_ROUNDS = 3
_BALANCING_ROUNDS = 20
_ONE_COLOUR, _DISTINCT = 1.2, 4.0  # spreads apart, at which two colours are plainly the same, and plainly not


@dataclass(frozen=True, eq=False)
class Sorting:
    """Colour k is that of the centre of face k."""

    faces: tuple[Look | None, ...]
    colours: Array  # (6, 9) each cell's colour
    palette: Palette

    @classmethod
    def of(cls, faces: Sequence[Look | None], colours: Array) -> "Sorting":
        pairs = zip(faces, colours, strict=True)
        return cls(tuple(faces), colours, Palette.fit([Sample(f.colours, f.clarity, row) for f, row in pairs if f]))

    @property
    def is_distinct(self) -> bool:
        """False when two of the colours are one, as when a face that was seen twice is taken for two."""
        return bool(self.palette.separations()[np.triu_indices(6, 1)].min() > _ONE_COLOUR)

    def opinions(self) -> Array:
        """(6, 6): what the namer made of each colour, on average over its cells."""
        total = self._opinion_totals() + 1e-3
        return total / total.sum(1, keepdims=True)

    def name_scores(self) -> Array:
        """The log odds of each name for each colour, against its best. Any name fits a colour that no cell showed."""
        scores = name_scores(self.palette.colours, self.opinions())
        shown = self._opinion_totals().sum(1, keepdims=True) > 0.5
        return (scores - scores.max(1, keepdims=True)) * shown

    def _opinion_totals(self) -> Array:
        total = np.zeros((6, 6))
        for look, colours in zip(self.faces, self.colours, strict=True):
            if look:
                np.add.at(total, colours, look.names * look.clarity[:, None])
        return total

    def chances(self) -> Array:
        """(6, 9, 6): each cell's probability of being each colour, by the palette alone."""
        unseen = np.full((9, 6), 1 / 6)
        return np.stack([self.palette.name(look.colours, look.clarity) if look else unseen for look in self.faces])


def sort_by_centres(looks: Sequence[Look]) -> Sorting:
    """From five looks or more, the best seen first. Each colour starts as a centre's, and gets nine cells."""
    faces = _six_faces(looks)
    seeds = [look.colours[CENTRE] if look else _odd_cell(looks) for look in faces]
    sorting = Sorting(faces, np.zeros((6, 9), int), Palette(np.array(seeds)))
    for _ in range(_ROUNDS):
        sorting = Sorting.of(faces, _nine_of_each(sorting.chances()).argmax(2))
    return sorting


def _six_faces(looks: Sequence[Look]) -> tuple[Look | None, ...]:
    """Those whose centres are least alike, as a face may have been seen twice."""
    if len(looks) < 6:
        return (*looks, None)
    apart = Palette(np.array([look.colours[CENTRE] for look in looks])).separations().clip(0, _DISTINCT)
    chosen = max(combinations(range(len(looks)), 6), key=lambda six: apart[np.ix_(six, six)].sum())
    return tuple(looks[k] for k in chosen)


def _odd_cell(looks: Sequence[Look]) -> Array:
    """The colour of a clear cell that is unlike every centre."""
    cells = np.concatenate([look.colours for look in looks])
    apart = Palette(cells).separations()[CENTRE::9].min(0) * np.concatenate([look.clarity for look in looks])
    return cells[np.argsort(apart)[-3]]  # the very oddest may be glare or a finger


def _nine_of_each(names: Array) -> Array:
    """The probabilities scaled until each colour has its own centre and eight other cells (Sinkhorn's method)."""
    names = names + 1e-4
    names[:, CENTRE] = np.eye(6)
    for _ in range(_BALANCING_ROUNDS):
        names /= names.sum((0, 1))
        names /= names.sum(2, keepdims=True)
    return names
