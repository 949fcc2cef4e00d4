"""Muon (Jordan and others, 2024): momentum whose step is made orthogonal, so that a small network learns sooner.

Torch's own takes no convolutions, and works in a precision that most processors lack.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _DECAY = 0.92, 0.03
_QUINTIC, _ROUNDS = (3.4445, -4.775, 2.0315), 4  # of the Newton-Schulz iteration


class Muon:
    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._velocities = {weight: torch.zeros_like(weight) for weight in weights}

    def step(self, rate: float) -> None:
        for weight, velocity in self._velocities.items():
            assert weight.grad is not None
            ahead = weight.grad.lerp(velocity.lerp_(weight.grad, 1 - _MOMENTUM), _MOMENTUM)
            weight.data.mul_(1 - rate * _DECAY).sub_(_orthogonal(ahead.flatten(1)).view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Of a matrix with no more rows than columns."""
    matrix, (a, b, c) = matrix / (matrix.norm() + 1e-7), _QUINTIC
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix
