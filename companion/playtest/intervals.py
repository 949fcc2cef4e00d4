"""95% confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor, hypot, sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def share_interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound for shares near 0 and 1."""
    middle = count + _Z**2 / 2
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4)
    return max((middle - margin) / (total + _Z**2), 0.0), min((middle + margin) / (total + _Z**2), 1.0)


def change_interval(before: tuple[int, int], after: tuple[int, int]) -> tuple[float, float]:
    """Newcombe's interval for the change from one share to another. Each is given as a count and a total."""
    was, now = before[0] / before[1], after[0] / after[1]
    (was_low, was_high), (now_low, now_high) = share_interval(*before), share_interval(*after)
    return now - was - hypot(now - now_low, was_high - was), now - was + hypot(now_high - now, was - was_low)


def mean(counts: Counter[float]) -> float:
    """Of values that are counted. They are added in order, so the order of the games changes no digit."""
    return sum(value * count for value, count in sorted(counts.items())) / counts.total()


def mean_change_interval(before: Counter[float], after: Counter[float]) -> tuple[float, float]:
    """For the change from one mean to another. The 1 keeps a few equal values from seeming certain."""

    def variance_of_mean(counts: Counter[float]) -> float:
        middle = mean(counts)
        return (1 + sum(count * (value - middle) ** 2 for value, count in sorted(counts.items()))) / counts.total() ** 2

    change, margin = mean(after) - mean(before), _Z * sqrt(variance_of_mean(before) + variance_of_mean(after))
    return change - margin, change + margin


def median_interval(ordered: Sequence[float]) -> tuple[float, float]:
    """The two values that bracket the median, whatever the distribution. With few values it is their whole range."""
    count = len(ordered)
    margin = _Z * sqrt(count) / 2
    low, high = floor(count / 2 - margin), ceil(count / 2 + margin) + 1  # ranks, counted from 1
    return ordered[max(low, 1) - 1], ordered[min(high, count) - 1]
