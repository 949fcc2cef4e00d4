"""Players who pass the cube to and fro, before a camera that sees their twists and none of their markers."""

import numpy as np

from companion.cube.facelets import COLOURS, OPPOSITE
from companion.referee import Ruled
from companion.rules.cube import legal_moves
from tests.support.hands import Hands

CORNERS = 1, 3, 7, 9
APART, TOGETHER = {"X": (150, 240), "O": (600, 240)}, {"X": (320, 240), "O": (320, 240)}


def play_from_behind(hands, move, seats, thinking):
    hands.place = np.array(seats[hands.position.player])
    face, colours, marks = OPPOSITE[move[0]], hands.colours, hands.marks
    hands.twist_in_view("", face, rest=thinking, tilt=(0.4, 0, 0))
    turn = hands.play(move)
    hands.colours, hands.marks = colours, marks
    hands.mark(move, turn.before.player)
    hands.twist_in_view(" ".join(map(str, turn.twists)), face, rest=0.3, tilt=(0.4, 0, 0))
    return turn


def turns_ruled(seats, last_cells):
    """How many of three corners and then those moves are ruled. No centre of those moves is ever in view."""
    hands, turns = Hands(), []
    hands.show(COLOURS)
    for cells in (CORNERS, CORNERS, CORNERS, *last_cells):
        move = next(move for move in legal_moves(hands.position) if move.cell in cells)
        turns.append(play_from_behind(hands, str(move), seats, 8 if len(turns) >= 3 else 3))
        hands.show(move.face * (len(turns) <= 3), 0.6)
    hands.twist_in_view("", OPPOSITE[move.face], rest=4, tilt=(0.4, 0.6, 0))
    ruled = [event.turn for event in hands.heard if isinstance(event, Ruled)]
    assert ruled == turns[: len(ruled)]
    return len(ruled)


def test_a_long_turn_is_no_unseen_centre_move_if_the_cube_has_been_passed_once():
    assert (turns_ruled(APART, [CORNERS]), turns_ruled(TOGETHER, [CORNERS])) == (4, 3)


def test_a_twist_in_the_seat_of_the_last_one_waits_for_the_centre_between():
    assert turns_ruled(APART, [(5,), CORNERS]) == 3
