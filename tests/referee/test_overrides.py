"""Players who put an early turn right in the log. X's white dot on the white centre has gone unnoticed."""

import pytest

from companion.referee import Ruled
from tests.referee.test_stickers import opened, played
from tests.support.hands import kinds, said


def misruled(moves):
    """The hands, the centre move, the turns after it, and the rulings that gave those to the wrong players."""
    hands = opened(dots="WR")
    centre = hands.play("W5")
    turns = played(hands, moves.split())
    rulings = [event.turn for event in hands.heard if isinstance(event, Ruled)]
    assert [each.before.player for each in rulings] == [each.after.player for each in turns]
    hands.heard.clear()
    return hands, centre, turns, rulings


def undo_all(hands, rulings):
    for undone, last in reversed(list(zip(rulings, [None, *rulings], strict=False))):
        hands.referee.follow(undone.before, last)
        hands.show("G", 0.5)


@pytest.mark.parametrize("moves", ["W7 O6 O7", "W9/R G9/R Y2 Y9/R", "W8 W1/R B9/O Y8 Y2 Y3/R", "W2 W4 W6 W9"])
def test_undone_turns_are_ruled_again_after_the_tapped_move_though_other_turns_would_leave_those_colours(moves):
    hands, centre, turns, rulings = misruled(moves)
    undo_all(hands, rulings)
    hands.referee.follow(centre.after)
    hands.show("GYR", 2)
    assert [getattr(event, "turn", event) for event in said(hands.heard)] == turns


def test_a_turn_that_is_played_before_the_tap_comes_is_not_lost():
    hands, centre, turns, rulings = misruled("W8 W1/R")
    undo_all(hands, rulings)
    turns.append(hands.play("B9/O"))
    hands.wait(4)
    hands.referee.follow(centre.after)
    hands.show("BOYG", 2)
    assert [getattr(event, "turn", event) for event in said(hands.heard)] == turns


@pytest.mark.parametrize("shown", ["WB", ""], ids=["in view", "out of view"])
def test_undone_turns_that_were_also_taken_back_on_the_cube_are_not_ruled_again(shown):
    hands, centre, _, rulings = misruled("W8 W1/R")
    undo_all(hands, rulings)
    hands.position, hands.colours, hands.marks = centre.after, centre.after.colours, centre.after.marks
    hands.wait(5)
    hands.show(shown)
    hands.referee.follow(centre.after)
    hands.wait(3)
    hands.show("WOG", 2)
    assert said(hands.heard) == []
    played(hands, ["W2", "W1", "O6"])
    assert kinds(hands.heard) == [Ruled] * 3 and hands.referee.position == hands.position
