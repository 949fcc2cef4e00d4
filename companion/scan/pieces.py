"""The likeliest legal cubes, given a log-likelihood for each colour of each facelet."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from companion.cube.facelets import COLOURS
from companion.cube.validity import CORNERS, EDGES, Slot, placings
from vision.arrays import Array

_BEAM = 200
_RUNNERS_UP = 4
_LETTERS = np.frombuffer(COLOURS.encode(), np.uint8)
_CENTRES = np.kron(np.arange(6), np.arange(9) == 4)


class _PieceKind:
    """The edges, or the corners."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        known = placings(slots)
        self.slots = np.array(slots)
        self.colours = np.array([[COLOURS.index(colour) for colour in colouring] for colouring in known])
        self.piece, self.turn = np.array(list(known.values())).T

    def fillings(self, table: Array) -> list[tuple[float, int, Array]]:
        """The best ways to use every piece once with none left turned: score, parity, and 54 colours.

        The colours are indices into `COLOURS`, and 0 on the facelets of other pieces.
        """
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
        rows = np.concatenate([np.flatnonzero(parity == odd)[:_RUNNERS_UP] for odd in (0, 1)])
        colours = np.zeros((len(rows), 54), int)
        colours[:, self.slots[order]] = self.colours[chosen[rows]]
        return list(zip(total[rows].tolist(), parity[rows].tolist(), colours, strict=True))


_KINDS = (_PieceKind(EDGES), _PieceKind(CORNERS))


def legal_cubes(table: Array) -> dict[str, float]:
    """The best few cubes and their scores, centres aside, for a table of 54 facelets by 6 colours."""
    cubes = {}
    for (a, odd_edges, edges), (b, odd_corners, corners) in product(*(kind.fillings(table) for kind in _KINDS)):
        if odd_edges == odd_corners:
            cubes[_LETTERS[edges + corners + _CENTRES].tobytes().decode()] = a + b
    return cubes


def rotation_bounds(faces: Array) -> Array:
    """For each of the 4 ** 6 ways to turn the faces, a score that no legal cube can beat.

    `faces` runs by face, rotation, cell and colour. Each slot takes its best piece, as if none were ever used up.
    """
    bounds = np.zeros((4,) * 6)
    for kind in _KINDS:
        # By slot, then facelet of the slot, rotation of that facelet's face, and colouring.
        scores = faces[kind.slots[..., None] // 9, :, kind.slots[..., None] % 9, kind.colours.T].swapaxes(2, 3)
        size = kind.slots.shape[1]
        spread = [np.expand_dims(scores[:, k], [1 + axis for axis in range(size) if axis != k]) for k in range(size)]
        for slot_faces, best in zip(kind.slots // 9, np.max(sum(spread), -1), strict=True):
            shape = np.ones(6, int)
            shape[slot_faces] = 4
            bounds += best.transpose(slot_faces.argsort()).reshape(shape)
    return bounds


def along_face(by_rotation: Array, face: int) -> Array:
    """Lays four values along one of the six rotation axes."""
    return by_rotation.reshape([4 if axis == face else 1 for axis in range(6)])
