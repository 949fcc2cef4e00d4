"""Which of a cube's six colours is at which place, and what each is called.

Six colours can be arranged on a cube in 30 ways, and the pieces say which it is. Each arrangement can be given the
letters WRGYOB in 24 ways, and the names choose among those: as many places as possible keep their usual colour.

A cube seen in a mirror looks exactly like another whose colours run the other way round. Nothing in the pictures tells
the two apart, so a mirror is supposed only where it turns the cube into one that is commonly made, or already known.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from calibration.colour_names import NAMES, Scheme
from calibration.model import Calibration
from calibration.palette import IN_A_MIRROR, Palette
from companion.cube.facelets import COLOUR_NAMES, COLOURS, OPPOSITE, VIEWS, right_of
from companion.scan.fitting import MARGIN, MOST_OVERRULED, cell_scores, score_bound, side_scores
from companion.scan.sorting import Sorting
from vision.arrays import Array

# Log odds against the usual cube in a plain picture.
MIRROR_LOG_ODDS = -4.5
_UNUSUAL = {"purple": -2, "pink": -2, "black": -2, "grey": -6, "brown": -6, "turquoise": -6}  # on top of the namer's
_DISPLACED = np.array([0, -7, -13, -14, -15, -15, -15])  # by how many usual colours are at another's place
BLUE_OPPOSITE_WHITE = {"Y": "blue", "B": "yellow"}
_OFTEN_MADE = [(BLUE_OPPOSITE_WHITE, -5.5), ({"R": "orange", "O": "red"}, -9.0)]  # in place of the above
_ANOTHER_CUBE = -2.0  # than the unusual one that was expected

_TIE_BREAK = 1e-3 / 2 ** np.arange(6)  # of two letterings that keep as many colours, the earlier letters keep theirs
_RARITY = np.array([_UNUSUAL.get(name, 0) for name in NAMES])
_NAMINGS = 24
_MOST_GUESSES = 4


def _lettering(front: str, top: str) -> list[int]:
    """The faces that come to the six places when the cube is held with these in green's and white's."""
    three = [top, right_of(front, top), front]
    return [COLOURS.index(face) for face in (*three, *(OPPOSITE[face] for face in three))]


_ROTATIONS = np.array([_lettering(*hold) for hold in VIEWS])
_ARRANGEMENTS = np.array(sorted({min(map(tuple, np.array(order)[_ROTATIONS])) for order in permutations(range(6))}))
_LETTERINGS = _ARRANGEMENTS[:, _ROTATIONS]  # the colour at each place: by arrangement, rotation and place


@dataclass(frozen=True)
class Guess:
    """A way of reading the looks, and its log odds before any piece is fitted."""

    calibration: Calibration
    mirrored: bool
    prior: float


def guesses(sorting: Sorting, known: Calibration, mirrors: dict[bool, float]) -> list[Guess]:
    """The likeliest ways to place and name the sorted colours. `mirrors` has the log odds of each kind of picture."""
    if not sorting.is_distinct:
        return []
    opinions = sorting.opinions()
    cells = np.stack([cell_scores(chances) for chances in sorting.chances()])
    by_colour = (opinions / opinions.sum(0)).T
    sides = np.stack([side_scores((look.beside if look else np.zeros((4, 6))) @ by_colour) for look in sorting.faces])
    bounds = [score_bound(cells[order][..., order], sides[order][..., order]) for order in _ARRANGEMENTS]
    ideal = np.delete(cells[:, 0], 4, axis=1).max(2).sum()
    possible = {k: bound for k, bound in enumerate(bounds) if bound > max(ideal - MOST_OVERRULED, 0)}
    if not possible:
        return []
    namings, evidence = _namings(sorting.name_scores())
    found = []
    for mirrored, mirror_odds in mirrors.items():
        orders = _LETTERINGS[..., IN_A_MIRROR] if mirrored else _LETTERINGS
        names = namings[:, orders]  # by naming, arrangement, rotation and place
        priors = _priors(names, known.scheme, common_only=mirrored and len(mirrors) > 1) + evidence[:, None, None]
        for k, bound in possible.items():
            naming, rotation = np.unravel_index(priors[:, k].argmax(), priors[:, k].shape)
            palette, scheme = Palette(sorting.palette.colours[orders[k, rotation]]), _scheme(names[naming, k, rotation])
            prior = float(priors[naming, k, rotation]) + mirror_odds
            found.append((bound + prior, Guess(replace(known, palette=palette, scheme=scheme), mirrored, prior)))
    found.sort(key=lambda entry: -entry[0])
    return [guess for bound, guess in found[:_MOST_GUESSES] if bound > found[0][0] - MARGIN]


def naming_doubt(sorting: Sorting, scheme: Scheme) -> float:
    """The log odds for the best names that the colours could have where they are, against this scheme's."""
    scores = sorting.name_scores()
    namings, evidence = _namings(scores)
    own = _indices(scheme)
    best = (evidence + _priors(namings, scheme, common_only=False)).max()
    return float(best - scores[np.arange(6), own].sum())


def mirror_doubt(sorting: Sorting, scheme: Scheme) -> float:
    """The log odds that the colours are this scheme's in a mirror, which exchanges red's place and orange's."""
    scores, own = sorting.name_scores(), _indices(scheme)
    return float(scores[IN_A_MIRROR, own].sum() - scores[np.arange(6), own].sum()) + MIRROR_LOG_ODDS


def with_substitutes(sorting: Sorting, expected: Scheme, is_odd: Array) -> dict[str, str]:
    """That scheme, with an unusual name at each odd place where one fits better. The colours are sorted by place."""
    names, scores = _indices(expected).tolist(), sorting.name_scores() + _RARITY
    for place in np.flatnonzero(is_odd):
        unused = (name for name in range(len(COLOURS), len(NAMES)) if name not in names)
        names[place] = max((names[place], *unused), key=scores[place].__getitem__)
    return _scheme(names)


def _namings(scores: Array) -> tuple[Array, Array]:
    """The likeliest ways to give six colours six different names, and their log odds against each colour's best."""
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for row in scores.tolist():
        grown = [(total + row[n], (*names, n)) for total, names in beam for n in range(len(NAMES)) if n not in names]
        beam = sorted(grown, reverse=True)[: 4 * _NAMINGS]
    totals, namings = zip(*beam[:_NAMINGS], strict=True)
    return np.array(namings), np.array(totals)


def _priors(names: Array, known: Scheme, common_only: bool) -> Array:
    """The log odds of cubes with these names at their six places, along the last axis."""
    unusual = names >= len(COLOURS)
    moved = ~unusual & (names != np.arange(6))
    displaced = moved.sum(-1)
    arranged = np.where(displaced, -np.inf if common_only else _DISPLACED[displaced] - moved @ _TIE_BREAK, 0)
    for scheme, odds in _OFTEN_MADE:
        arranged = np.where(((names == _indices(scheme)) | unusual).all(-1) & (displaced > 1), odds, arranged)
    others = arranged + _RARITY[names].sum(-1) + (_ANOTHER_CUBE if known else 0)
    return np.where((names == _indices(known)).all(-1), 0, others)


def _indices(scheme: Scheme) -> Array:
    """Into `NAMES`. A name that a player chose is taken for purple, as good a guess as any."""
    names = (COLOUR_NAMES | dict(scheme)).values()
    return np.array([NAMES.index(name if name in NAMES else "purple") for name in names])


def _scheme(names: Sequence[int]) -> dict[str, str]:
    return {place: NAMES[n] for place, n in zip(COLOURS, names, strict=True) if NAMES[n] != COLOUR_NAMES[place]}
