"""The likeliest legal cubes, given a log-likelihood for each colour of each facelet."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from companion.cube.facelets import COLOURS, SOLVED
from companion.cube.validity import CORNERS, EDGES, Slot, placings
from vision.arrays import Array

_BEAM = 200
_RUNNERS_UP = 4


class _PieceKind:
    """The edges, or the corners."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        known = placings(slots)
        self.slots = np.array(slots)
        self.colourings = list(known)
        self.colours = np.array([[COLOURS.index(colour) for colour in colouring] for colouring in known])
        self.piece, self.turn = np.array(list(known.values())).T

    def fillings(self, table: Array) -> list[tuple[float, int, dict[int, str]]]:
        """The best ways to use every piece once with none left turned: score, parity, and each facelet's colour."""
        scores = table[self.slots[:, None], self.colours].sum(2)
        ranked = np.sort(scores, axis=1)
        order = np.argsort(ranked[:, -2] - ranked[:, -1])  # the plainest slots first, so that the beam stays true
        total, chosen = np.zeros(1), np.zeros((1, 0), int)
        used, turn, swaps = np.zeros((3, 1), int)
        for slot in order:
            allowed = (used[:, None] >> self.piece) & 1 == 0
            if slot == order[-1]:
                allowed &= (turn[:, None] + self.turn) % self.slots.shape[1] == 0
            rows, picks = np.nonzero(allowed)
            totals = total[rows] + scores[slot, picks]
            keep = np.argsort(-totals)[:_BEAM]
            rows, picks, total = rows[keep], picks[keep], totals[keep]
            swaps = swaps[rows] + np.bitwise_count(used[rows] >> self.piece[picks])
            used, turn = used[rows] | 1 << self.piece[picks], turn[rows] + self.turn[picks]
            chosen = np.column_stack([chosen[rows], picks])
        parity = (swaps + sum(a > b for a, b in combinations(order, 2))) % 2
        facelets = self.slots[order].ravel().tolist()
        return [
            (total[row], odd, dict(zip(facelets, "".join(self.colourings[p] for p in chosen[row]), strict=True)))
            for odd in (0, 1)
            for row in np.flatnonzero(parity == odd)[:_RUNNERS_UP]
        ]


_KINDS = (_PieceKind(EDGES), _PieceKind(CORNERS))


def legal_cubes(table: Array) -> dict[str, float]:
    """The best few cubes and their scores, centres aside, for a table of 54 facelets by 6 colours."""
    cubes = {}
    for (a, odd_edges, edges), (b, odd_corners, corners) in product(*(kind.fillings(table) for kind in _KINDS)):
        if odd_edges == odd_corners:
            colours = edges | corners
            cubes["".join(colours.get(facelet, SOLVED[facelet]) for facelet in range(54))] = float(a + b)
    return cubes


def rotation_bounds(faces: Array) -> Array:
    """For each of the 4 ** 6 ways to turn the faces, a score that no legal cube can beat.

    `faces` runs by face, rotation, cell and colour. Each slot takes its best piece, as if none were ever used up.
    """
    bounds = np.zeros((4,) * 6)
    for kind in _KINDS:
        for slot in kind.slots:
            scores = np.zeros((1,) * 7)
            for facelet, colours in zip(slot, kind.colours.T, strict=True):
                scores = scores + along_face(faces[facelet // 9, :, facelet % 9][:, colours], facelet // 9)
            bounds += scores.max(-1)
    return bounds


def along_face(by_rotation: Array, face: int) -> Array:
    """Lays an array's first axis along one of the six rotation axes."""
    return by_rotation.reshape(*(4 if axis == face else 1 for axis in range(6)), *by_rotation.shape[1:])
