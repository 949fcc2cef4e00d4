"""Twists, from the layer that is out of line in each frame: a hidden Markov model over how far round it has gone.

A turning is one of 18, numbered as in `poses.TURNINGS`.
"""

from functools import lru_cache
from typing import Final

import numpy as np
from msgspec.structs import astuple

from companion.referee.fits import FITS
from vision.arrays import Array
from vision.encoding import MOTIONS, PHASES

TURNINGS: Final = 18
_BEGUN_A_SECOND = 0.5  # twists that are expected, before any frame has told for one
_SECONDS_A_PHASE = 0.07  # seconds: a third of a quick twist
_HARD_ON = 4.0  # how much likelier a twist is to begin as another ends
_GIVEN_UP = 0.2  # the share of twists in their first phase that go back, for each phase's time
_USUAL_S = 0.25  # a layer that has looked out of line for this long is only askew
_GUESSED = 0.05  # a probability that the network gives to a layer merely because it cannot see it
_PLAINLY = 800.0  # how much better a frame that leaves no doubt fits that phase than rest
_MISREAD = 0.1  # the least that a frame fits any state, against a frame at rest
_WORTH_TELLING = 0.02  # the chance that a twist has ended

# State 0 is rest. The others run by turning and phase, and a left-handed turning shows its phases backward.
_PHASES = 1 + np.arange(TURNINGS * PHASES).reshape(TURNINGS, PHASES)
_SHOWS = np.array([0] + [1 + PHASES * (k // 2) + (~p % PHASES if k % 2 else p) for k, p in np.ndindex(_PHASES.shape)])


class Turning:
    def __init__(self) -> None:
        # By the turning that has ended and has not been told, with none last, and by the present state.
        self._chances = np.zeros((TURNINGS + 1, len(_SHOWS)))
        self._chances[-1, 0] = 1
        self._usual = np.zeros(MOTIONS)
        self.begun = 0.0  # the chance that a layer is on its way round
        self.under_way = 0.0  # that it is so far round that the cube is neither as it was nor as it will be

    def see(self, motion: Array, sureness: float, seconds: float) -> Array | None:
        """Takes a frame, that many seconds after the last. If a twist may have ended, gives the chance of each."""
        news = sureness * np.maximum(motion - self._usual - _GUESSED, 0)
        self._usual += (motion - self._usual) * min(seconds / _USUAL_S, 1)
        if not news[1:].any() and self.begun < _WORTH_TELLING / 10:
            return None
        fits = _PLAINLY * np.square(news) + _MISREAD + motion / (motion[0] + _GUESSED + motion)
        fits[0] = 1 + _MISREAD - news[1:].sum()
        going_on, ending, afterwards = _transitions(round(seconds, 2))
        chances = self._chances @ going_on
        chances[:-1] += (ending @ self._chances[-1])[:, None] * afterwards
        chances *= fits[_SHOWS]
        self._chances = chances = chances / chances.sum()
        states, ended = chances.sum(0), chances[:-1].sum(1)
        self.begun, self.under_way = float(1 - states[0]), float(states[_PHASES[:, 1:]].sum())
        if ended.sum() < max(_WORTH_TELLING, 2 * chances[-1, 1:].sum()):
            return None
        self._chances = np.vstack([np.zeros_like(chances[:-1]), states])
        return ended


def likelihood_ratios(ended: Array) -> Array:
    """From what `Turning.see` gave: the likelihood of each turning against that of none, in seconds.

    The first row is for a tracker that stayed with the layers at rest, and the second for one that went with this one.
    This model's own idea of how often layers turn is divided out, so that the lattice can put its own in.
    """
    fits, told = FITS.twists, ended.reshape(3, 3, 2)
    back, beside = told[..., ::-1], told[:, [1, 0, 1]] + told[:, [1, 2, 1]]
    stayed = (1 - sum(astuple(fits))) * told + fits.opposite * back + fits.beside * beside / 2
    carried = (fits.carried_for_far * back[:, ::-1] + fits.carried_for_middle * back[:, 1:2]) * [[1], [0], [1]]
    chances = np.array([stayed + fits.other * told.mean(), carried]).reshape(2, TURNINGS)
    return chances * TURNINGS / _BEGUN_A_SECOND / (1 - chances.sum())


@lru_cache(16)
def _transitions(seconds: float) -> tuple[Array, Array, Array]:
    """From state to state with no twist ending; by turning and state, that it ends; and the state after that."""
    onward = seconds / (seconds + _SECONDS_A_PHASE)
    steps = (1 - onward) * onward ** np.arange(PHASES)  # the chance of passing so many phases
    begun = np.tile(steps, TURNINGS) * _BEGUN_A_SECOND * seconds / TURNINGS
    going_on, ending = np.zeros((len(_SHOWS),) * 2), np.zeros((TURNINGS, len(_SHOWS)))
    going_on[0], afterwards = np.append(1, begun), np.append(1, _HARD_ON * begun)
    for turning, states in enumerate(_PHASES):
        for phase, state in enumerate(states):
            going_on[state, states[phase:]] = steps[: PHASES - phase]
            ending[turning, state] = onward ** (PHASES - phase)
        going_on[states[0], 0] = _GIVEN_UP * onward
    total = going_on.sum(1) + ending.sum(0)
    return going_on / total[:, None], ending / total, afterwards / afterwards.sum()
