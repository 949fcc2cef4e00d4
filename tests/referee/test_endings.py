"""The seconds after the last ruling, in which players do what they like with the cube."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from companion.cube.facelets import COLOURS, SOLVED, face_of, with_facelet
from companion.cube.twists import TWISTS
from companion.referee import Faulted, Withdrawn
from tests.cube_game.stand_ins import random_turns
from tests.support.hands import Hands, kinds


@cache
def ended(seed):
    *_, earlier, before, last = random_turns(seed)
    hands = Hands(SOLVED)
    hands.position, hands.colours, hands.marks = earlier.after, earlier.after.colours, earlier.after.marks
    hands.referee.follow(hands.position)
    hands.show(COLOURS)
    for turn in (before, last):
        hands.wait(3)
        hands.show(face_of(hands.play(str(turn.move)).landed) * 2)
    assert hands.referee.position == last.after
    return hands, last


@pytest.mark.parametrize("seed", [2, 3, 7])
@pytest.mark.parametrize("twists", [1, 2])
def test_a_win_stands_when_the_cube_is_twisted_afterwards(seed, twists):
    hands, last = deepcopy(ended(seed))
    hands.twist(" ".join(map(str, Random(seed).sample(TWISTS, twists))))
    assert hands.show(face_of(last.landed) + COLOURS[:4]) == []


@pytest.mark.parametrize("seed", [2, 3, 7])
def test_a_win_stands_when_the_markers_come_off(seed):
    hands, _ = deepcopy(ended(seed))
    for facelet in Random(seed).sample([facelet for facelet, mark in enumerate(hands.marks) if mark != "."], 4):
        hands.marks = with_facelet(hands.marks, facelet, ".")
        assert hands.show(face_of(facelet)) == []


def test_a_win_is_withdrawn_when_its_marker_proves_to_be_the_other_players():
    hands, last = deepcopy(ended(3))
    hands.marks = with_facelet(hands.marks, last.landed, "XO".replace(last.before.player, ""))
    assert kinds(hands.show(face_of(last.landed) * 3, 2)) == [Withdrawn, Faulted]
