"""How long ago each hypothesis came to be. It may have done so at many times, so each has a share for every age."""

import numpy as np

from vision.arrays import Array

_STEP, _STEPS = 0.7, 28  # seconds, and how many; the last holds all that is older


class Ages:
    def __init__(self, rows: int, seconds: float) -> None:
        self._late = _STEP / 2  # seconds since the youngest step began
        self._shares = np.zeros((rows, _STEPS), np.float32)
        self._shares[:, self._step_of(seconds)] = 1

    @property
    def seconds(self) -> Array:
        """The age at each step."""
        return np.maximum(_STEP * (np.arange(_STEPS) - 0.5) + self._late, self._late / 2)

    def mean(self, by_step: Array) -> Array:
        """For each row, of something that depends on its age."""
        return self._shares @ by_step

    def fade(self, rows: Array, by_step: Array) -> Array:
        """Keeps those shares of each age of the rows, and gives the share of each row that is left."""
        shares = self._shares[rows] * by_step
        left = shares.sum(1, keepdims=True)
        self._shares[rows] = shares / left
        return left

    def grow(self, seconds: float) -> None:
        steps, self._late = divmod(self._late + seconds, _STEP)
        if steps := min(int(steps), _STEPS - 1):
            older = np.zeros_like(self._shares)
            older[:, steps:] = self._shares[:, :-steps]
            older[:, -1] += self._shares[:, -steps:].sum(1)
            self._shares = older

    def merge(self, places: Array, weights: Array, age: float) -> None:
        """The rows there are now, and new ones of that age after them, go to those places, or nowhere if it is -1."""
        old, rows = len(self._shares), int(places.max()) + 1
        shares = np.zeros((rows + 1, _STEPS))
        shares[places[:old]] = self._shares * weights[:old, None]
        shares[:-1, self._step_of(age)] += np.bincount(places[old:] + 1, weights[old:], rows + 1)[1:]
        self._shares = (shares[:-1] / shares[:-1].sum(1, keepdims=True)).astype(np.float32)

    def _step_of(self, seconds: float) -> int:
        return min(int((seconds - self._late) // _STEP) + 1, _STEPS - 1)
