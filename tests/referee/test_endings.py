"""After the last turn, when players do what they like with the cube."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from companion.cube.facelets import COLOURS, SOLVED, face_of, with_facelet
from companion.cube.twists import TWISTS
from companion.referee import cubes
from companion.referee.model.branches import reachable
from companion.referee.model.hypotheses import Faulty, Settled
from companion.referee.policy.certainty import undoes_the_end
from companion.rules.cube import other
from companion.rules.cube.moves import Move, twists_for
from tests.cube_game.stand_ins import random_turns
from tests.support.hands import Hands, said


@cache
def before_the_end(seed):
    *_, earlier, before, last = random_turns(seed)
    hands = Hands(SOLVED)
    hands.position, hands.colours, hands.marks = earlier.after, earlier.after.colours, earlier.after.marks
    hands.referee.follow(hands.position)
    hands.show(COLOURS)
    hands.wait(3)
    hands.show(face_of(hands.play(str(before.move)).landed) * 2)
    hands.wait(3)
    return hands, last


@cache
def ended(seed):
    hands, last = deepcopy(before_the_end(seed))
    hands.show(face_of(hands.play(str(last.move)).landed) * 2)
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


def test_only_the_other_players_marker_tells_against_a_win():
    *_, last = random_turns(2)
    over, before = Settled.at(last.before, (last,)), Settled.at(last.before)

    def tells(mark):
        seen = Faulty.of(before, cubes.marked(over.cube, last.landed, mark), "wrong-player")
        return undoes_the_end(seen, over, has_seen_marker=True)

    assert [mark for mark in ".XO" if tells(mark)] == [other(last.before.player)]


def played_on(hands, face):
    """A turn after the last, on that face's first free edge."""
    move = next(move for cell in "2468" if hands.marks[(move := Move.parse(face + cell)).facelet] == ".")
    hands.mark(str(move), "XO"[(len(hands.marks) - hands.marks.count(".")) % 2])
    hands.twist(" ".join(map(str, twists_for(move, hands.position.rules))))


@pytest.mark.parametrize("seed", [2, 3, 7])
def test_a_win_that_nobody_noticed_is_ruled_though_play_went_on(seed):
    hands, last = deepcopy(before_the_end(seed))
    hands.play(str(last.move))
    hands.wait(8)
    played_on(hands, "G")
    assert [event.turn for event in said(hands.show(COLOURS))] == [last]


def test_a_fault_after_the_end_leads_to_no_further_turn():
    *_, last = random_turns(3)
    over = Settled.at(last.after)
    fault = Faulty.of(over, cubes.twist(over.cube, TWISTS[0]), "out-of-view")
    rows, _ = reachable([(fault, 1.0)], onward=1, ready=1, most=300)
    assert {rows.hypothesis(row).position for row in range(len(rows.keys))} == {last.after}
