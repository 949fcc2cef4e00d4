"""The engine's fast copy of the rules agrees with the rules."""

import itertools
import random

import pytest

from companion.engine.cube.boards import OVER, board_of, rulebook, winner
from companion.rules.cube import HouseRules, Position, legal_moves, play

EVERY_RULE = [
    HouseRules(*values)
    for values in itertools.product(("landed", "held"), ("free", "fixed"), ("at-once", "after-twists"), (3, 2, 1))
]


def test_it_counts_the_published_sequences():
    book = rulebook(HouseRules())
    boards, counts = [board_of(Position())], []
    for _ in range(3):
        boards = [after for board in boards for _, after in book.turns(board)]
        counts.append(len(boards))
    assert counts == [78, 888, 9960]


@pytest.mark.parametrize("rules", EVERY_RULE, ids=lambda rules: "-".join(map(str, vars(rules).values())))
def test_every_move_of_random_games_leads_to_the_same_position(rules):
    rng, book = random.Random(str(rules)), rulebook(rules)
    for slow in (False, True):
        position = Position(rules)
        while not position.result:
            after = {move: play(position, move).after for move in legal_moves(position)}
            fast = {lane.move: board for lane, board in book.turns(board_of(position))}
            assert fast == {move: board_of(reached) for move, reached in after.items()}
            taking = {move for move in after if after[move].faces(position.player) > position.faces(position.player)}
            assert {lane.move: board for lane, board in book.takes(board_of(position))} == {m: fast[m] for m in taking}
            for move, reached in after.items():
                if fast[move][5] == OVER:
                    assert reached.result == ("draw", reached.player, position.player)[winner(fast[move][4])]
            # Players who avoid scoring go on to fill faces, and at last the cube.
            quiet = [reached for reached in after.values() if slow and reached.won == position.won]
            position = rng.choice(quiet or list(after.values()))
