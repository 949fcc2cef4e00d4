"""Games that are equally likely are treated alike, however a processor rounds."""

from dataclasses import replace

import numpy as np
import pytest

from companion.cube.facelets import SOLVED
from companion.referee.lattice.beam import Beam, Width
from companion.referee.lattice.weighing import Weighing
from companion.referee.model.hypotheses import Settled
from companion.referee.observing.moments import Moment
from companion.referee.ranking import in_order, leaders
from companion.rules.cube import Position
from tests.referee.test_stickers import opened, played
from tests.support.hands import Hands


def rounded(chances, rng):
    return chances * (1 + 1e-6 * rng.standard_normal(chances.shape))


@pytest.mark.parametrize(
    ("most", "kept"),
    [(1, [3]), (2, [3, 0, 2, 4]), (3, [3, 0, 2, 4, 6]), (6, [3, 0, 2, 4, 6, 5]), (9, [3, 0, 2, 4, 6, 5, 1])],
)
def test_a_cut_keeps_the_equals_of_the_last_up_to_twice_its_size(most, kept):
    rng = np.random.default_rng(0)
    for _ in range(20):
        assert leaders(rounded(np.array([0.1, 0, 0.1, 0.5, 0.1, 1e-200, 0.1]), rng), most).tolist() == kept


def test_there_may_be_nothing_to_rank():
    assert (len(leaders(np.zeros(0), 3)), len(in_order(np.zeros(0)))) == (0, 0)


def test_the_last_digit_of_a_weight_changes_no_chance_on_a_nearly_solved_cube(monkeypatch):
    def chances():
        hands = opened()
        played(hands, ["W2", "W1/R", "B9/O"])
        hands.wait(4)
        return {rival.hypothesis.cube: rival.chance for rival in hands.referee._account.odds.listed}

    exact, given, rng = chances(), Weighing.given, np.random.default_rng(0)
    monkeypatch.setattr(Weighing, "given", lambda *others: rounded(given(*others), rng))
    assert chances() == pytest.approx(exact, rel=1e-4)


def test_the_likeliest_cube_is_kept_however_many_markers_might_go_on_it():
    hands, bare = Hands(SOLVED), Settled.at(Position())
    hands.show("G")
    beam = Beam([(bare, 1.0)], 1e-6, Width(kept=20, extended=1, twisted=0, favour=20))
    beam.step(replace(hands.referee._account.odds.view, moment=Moment(hands.now, watched=2.0)))
    assert beam.likeliest(1, 0)[0].hypothesis is bare
