"""The likeliest legal cubes, given a log-likelihood for each colour of each facelet."""

from collections.abc import Sequence

import numpy as np

from companion.cube.facelets import COLOURS
from companion.cube.validity import CORNERS, EDGES, Slot, placings
from vision.arrays import Array
from vision.readings import CENTRE

_BEAM = 200
# Each cell has its own unlikely misreading, and a few stand for them all. Any that fits nearly as well must be listed.
_RUNNERS_UP, _NEARLY = 4, 4.0  # of each parity, and the natural log of the odds
MOST_CUBES = 40  # that are listed, however many fit as well
_LETTERS = np.frombuffer(COLOURS.encode(), np.uint8)
_CENTRES = np.kron(np.arange(6), np.arange(9) == CENTRE)


class _PieceKind:
    """The edges, or the corners."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        known = placings(slots)
        self.slots = np.array(slots)
        self.colours = np.array([[COLOURS.index(colour) for colour in colouring] for colouring in known])
        self.piece, self.turn = np.array(list(known.values())).T
        # By slot, and by way of turning the six faces: its place in a table by slot and the turns of the slot's faces.
        turns = np.indices((4,) * 6).reshape(6, -1)[self.slots.T // 9]
        self.turned = np.ravel_multi_index((np.arange(len(slots))[:, None], *turns), (len(slots), *(4,) * len(turns)))
        self._pairs = np.triu_indices(len(slots), 1)

    def fillings(self, table: Array) -> tuple[Array, Array, Array]:
        """The best ways to use every piece once with none left turned: their scores, parities, and 54 colours each.

        The colours are indices into `COLOURS`, and 0 on the facelets of other pieces.
        """
        scores = table[self.slots[:, None], self.colours].sum(2)
        ranked = np.sort(scores, axis=1)
        order = np.argsort(ranked[:, -2] - ranked[:, -1])  # the plainest slots first, so that the beam stays true
        total, (used, turn) = np.zeros(1), np.zeros((2, 1), int)
        steps = []  # for each slot, the rows that go on and the colouring that each takes
        for slot in order:
            allowed = (used[:, None] >> self.piece) & 1 == 0
            if slot == order[-1]:
                allowed &= (turn[:, None] + self.turn) % self.slots.shape[1] == 0
            ways = np.flatnonzero(allowed)
            totals = (total[:, None] + scores[slot]).take(ways)
            keep = np.argpartition(totals, -min(_BEAM, len(ways)))[-_BEAM:]
            total, (rows, picks) = totals[keep], np.divmod(ways[keep], len(self.piece))
            used, turn = used[rows] | 1 << self.piece[picks], turn[rows] + self.turn[picks]
            steps.append((rows, picks))
        rows, chosen = np.argsort(-total), np.empty((len(total), len(order)), int)
        total = total[rows]
        for slot, (earlier, picks) in zip(order[::-1], steps[::-1], strict=True):
            chosen[:, slot], rows = picks[rows], earlier[rows]
        pieces = self.piece[chosen]
        parity = (pieces[:, self._pairs[0]] > pieces[:, self._pairs[1]]).sum(1) % 2
        rows = np.concatenate([_best(np.flatnonzero(parity == odd), total) for odd in (0, 1)])
        colours = np.zeros((len(rows), 54), int)
        colours[:, self.slots] = self.colours[chosen[rows]]
        return total[rows], parity[rows], colours


def _best(rows: Array, scores: Array) -> Array:
    """Of those rows, which run from the best down."""
    close = np.count_nonzero(scores[rows] > scores[rows].max(initial=-np.inf) - _NEARLY)
    return rows[: np.clip(close, _RUNNERS_UP, MOST_CUBES)]


_KINDS = (_PieceKind(EDGES), _PieceKind(CORNERS))


def legal_cubes(table: Array) -> dict[str, float]:
    """The best few cubes and their scores, centres aside, for a table of 54 facelets by 6 colours."""
    (edge_scores, odd_edges, edges), (corner_scores, odd_corners, corners) = (kind.fillings(table) for kind in _KINDS)
    edge, corner = np.nonzero(odd_edges[:, None] == odd_corners)
    scores = edge_scores[edge] + corner_scores[corner]
    best = np.argsort(-scores, kind="stable")[:MOST_CUBES]
    cubes = _LETTERS[edges[edge[best]] + corners[corner[best]] + _CENTRES]
    return {cube.tobytes().decode(): score for cube, score in zip(cubes, scores[best].tolist(), strict=True)}


def rotation_bounds(faces: Array) -> Array:
    """For each of the 4 ** 6 ways to turn the faces, a score that no legal cube can beat.

    `faces` runs by face, rotation, cell and colour. Each slot takes its best piece, as if none were ever used up.
    """
    bounds = np.zeros(4**6)
    for kind in _KINDS:
        # By slot, facelet of the slot, colouring, and rotation of that facelet's face.
        scores = faces[kind.slots[..., None] // 9, :, kind.slots[..., None] % 9, kind.colours.T]
        together, *others = scores.transpose(1, 2, 0, 3)
        for other in others:
            together = (together[..., None] + other[:, :, None]).reshape(*other.shape[:2], -1)
        bounds += together.max(0).take(kind.turned).sum(0)
    return bounds.reshape((4,) * 6)


def along_face(by_rotation: Array, face: int) -> Array:
    """Lays four values along one of the six rotation axes."""
    return by_rotation.reshape([4 if axis == face else 1 for axis in range(6)])
