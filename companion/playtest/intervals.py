"""95% confidence intervals."""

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


def median_interval(ordered: Sequence[int]) -> tuple[int, int]:
    """The two values that bracket the median, whatever the distribution. With few values it is their whole range."""
    count = len(ordered)
    margin = _Z * sqrt(count) / 2
    low, high = floor(count / 2 - margin), ceil(count / 2 + margin) + 1  # ranks, counted from 1
    return ordered[max(low, 1) - 1], ordered[min(high, count) - 1]
