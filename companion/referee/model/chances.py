"""How players behave. These are guesses, and `tests.benchmarks.chances` halves and doubles each in turn."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from vision.arrays import Array

# Between turns
THINKING_S = 4.3  # from the end of one turn until the next marker is down, as a rule
THINKING_SPREAD = 0.35  # of that time's logarithm
TURNS_GUESSED = 2.0  # how many of a game's own turns those two guesses are worth
AT_ONCE = 0.005  # markers a second, before anyone is expected to be ready
AFTER_LONG_THOUGHT = 0.025  # and at the least, when the usual time is past
TWISTING_S = 1.2  # that a marker's twists take at the least
TURNS_A_SECOND = 0.25  # where the time since the last turn is not known
TURN_S = 6.0  # from the end of one turn to the end of the next, out of view
TURN_SPREAD = 0.7  # of that time's logarithm
HURRIED = 0.8  # the share of that time that a turn may take at a pinch
PAUSED = 0.1  # for each number of turns that is too few for their time, as the players may have stopped
TURN_UNSEEN = 0.3  # against 1 for a turn whose twists are known from the next look

# Where the cube is held
PASSED = 0.5  # the players hold it in different places
SEAT_WIDTH = 0.6  # face widths by which one player's place varies
ANYWHERE = 0.05  # how well a place fits a seat that is not known yet, against the middle of one that is
IN_THE_OTHERS_SEAT = 0.04  # against 1 for a marker or a twist in a player's own
SHOWINGS_GUESSED = 0.4  # how many turns it is worth to guess that a landing face is seen no more than any other

# Against 1 for a legal turn
CENTRE_FIRST = 3.0  # a game begins there, as tic-tac-toe does
WRONG_FACE = 0.02
WRONG_PLAYER = 0.02
OCCUPIED = 0.001
NO_MARKER = 0.004
SLIP = 0.012  # a twist reversed, doubled or out of order
ODD_SLIP = 0.008  # any other wrong twist
END_UNNOTICED = 0.5  # another is played after the last
FALLEN = 0.002  # a marker comes off
PUT_BACK_WRONGLY = 0.001  # out of view, on another cell of that face

# Each a second, between turns
STRAY_TWIST = 0.002
TWIST_AFTER_CENTRE = 0.005
OVERSHOT = 8.0  # how many times as likely these are in the second after a turn

# Once a marker is down
PAUSE_S = 4.0  # after which three markers in four have been twisted
TWISTS_A_SECOND = 0.7
# Against 1 for the twist that is due
REVERSED = 0.005
WRONG_TWIST = 0.005
OUTER_LAYERS = 0.02  # both are turned in place of the middle one
SECOND_MARKER = 0.002
SECOND_THOUGHTS = 0.01  # the marker is taken off again

# After a fault, each a second
UNDONE = 0.08  # the last action
ALL_UNDONE = 0.025
PLAYED_AFRESH = 0.012
ANOTHER_TWIST = 0.05
MARKER_OFF = 0.012
MARKER_MOVED = 0.002
AS_TOLD = 0.25  # the next step of a repair

# A bare cube
BARE_TWISTS_A_SECOND = 0.5
MIDDLE_TWIST = 0.01  # against 1 for an outer one
SAME_AGAIN = 4.0  # likewise the last twist once more, as in a half turn
FLICKED_TWICE = 0.15  # against 1 for a quarter turn, what is seen as one twist is a half turn
SOLVED_AGAIN = 1e-3  # while it was lost

# Once a game
MIRRORED = 0.05  # the camera mirrors its picture
MIRROR_SWITCHED = 1e-3  # by a setting of the camera, if a search has not found the cube
THOUGHT_BEFORE_S = 0.5  # for which the players have been ready when the referee starts
MISRULED = 1e-2  # shared out by turns back: the last rulings were wrong, if another game fits the looks as well
TAKEN_BACK = 0.1  # against that, a turn was right and has been taken back on the cube
STILL_AHEAD = 3.0  # odds that the cube is as it was last seen, after an undo
STILL_AS_SEEN = 0.01  # the same, after any other override


class Thinking(NamedTuple):
    """How long the players of one game take over a turn."""

    seconds: float
    spread: float

    @property
    def haste(self) -> float:
        """How many times as fast as usual a whole turn is."""
        return (THINKING_S + 2 * TWISTING_S) / (self.seconds + 2 * TWISTING_S)

    def readiness(self, ages: Array) -> Array:
        """The share of `TURNS_A_SECOND` that long after a turn."""
        ages = np.maximum(ages, 0.01)
        usual = np.exp(-np.square(np.log(ages / self.seconds) / self.spread) / 2) / (2.5 * self.spread * ages)
        return (usual + np.where(ages < self.seconds, AT_ONCE, AFTER_LONG_THOUGHT)) / TURNS_A_SECOND


def untwisted(waited: Array, lately: float) -> Array:
    """The chance that a marker which has waited that long for its twist went without one for the last seconds."""
    return np.square((np.maximum(waited - lately, 0) + PAUSE_S) / (waited + PAUSE_S))


def time_for(turns: int, seconds: float) -> float:
    """The chance that so many turns can be played in that time. The first may have been thought out before it."""
    needed = max(turns - 0.8, 0.2) * TURN_S * HURRIED
    return NormalDist(math.log(needed), TURN_SPREAD / math.sqrt(max(turns, 1))).cdf(math.log(seconds + 0.1))


def played_in(turns: int, seconds: float) -> float:
    """How well just so many turns fit that time out of view."""
    return max((1 + PAUSED) * time_for(turns, seconds) - time_for(turns + 1, seconds), 1e-9)
