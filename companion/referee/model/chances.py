"""How players behave. These are guesses, and `tests.benchmarks.chances` halves and doubles each in turn."""

import numpy as np

from vision.arrays import Array

# Between turns. Times are for players at the usual pace, and follow the pace of each game.
TURN_S = 6.0  # from the end of one turn to the end of the next
THINKING_S = 4.3  # after which the next player is ready to put a marker down
TWISTING_S = 1.2  # that a marker's twists take at the least
TURNS_A_SECOND = 0.25  # once ready
AT_ONCE = 0.03  # how ready they are in the first half of the thinking time
AFTER_LONG_THOUGHT = 0.1  # and how ready at the least, when the usual time is long past
TURN_SPREAD = 0.7  # of the logarithm of a turn's time

# Against 1 for a legal turn
WRONG_FACE = 0.02
WRONG_PLAYER = 0.02
NO_MARKER = 0.004
SLIP = 0.012  # a twist reversed, doubled or out of order
ODD_SLIP = 0.008  # any other wrong twist
FALLEN = 0.002  # a marker comes off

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
SOLVED_AGAIN = 1e-3  # while it was lost

# Once a game
MIRRORED = 0.02  # the camera mirrors its picture
MISRULED = 1e-3  # for each turn back: the last ruling was wrong, or has been taken back on the cube
STILL_AHEAD = 3.0  # odds that the cube is as it was last seen, after an undo
STILL_AS_SEEN = 0.01  # the same, after any other override


def readiness(seconds: float) -> float:
    """The share of `TURNS_A_SECOND` that long after a turn."""
    rising = min(max(2 * seconds / THINKING_S - 1, 0), 1) ** 2
    return AT_ONCE + rising * max((TURN_S / max(seconds, TURN_S)) ** 2, AFTER_LONG_THOUGHT)


def untwisted(waited: Array, lately: float) -> Array:
    """The chance that a marker which has waited that long for its twist went without one for the last seconds."""
    return np.square((np.maximum(waited - lately, 0) + PAUSE_S) / (waited + PAUSE_S))
