"""Which look is which face."""

from dataclasses import replace
from random import Random

import pytest

from companion.cube.facelets import COLOURS, NET_TOP, SOLVED, UNMARKED
from companion.cube.twists import TWISTS, twisted
from companion.scan.assembly import assemble
from companion.scan.looks import glances
from tests.support.simulation import Eye


@pytest.mark.parametrize("unseen", COLOURS)
def test_five_faces_that_were_held_for_long_are_laid_in_their_places_whichever_is_missing(unseen):
    for seed in range(2):
        colours, eye = twisted(SOLVED, Random(seed).choices(TWISTS, k=30)), Eye(seed, noise=0.2)
        shown = [eye.look_at(colours, UNMARKED, (face, NET_TOP[face]), 0, ()) for face in COLOURS if face != unseen]
        found = assemble([replace(look, frames=40) for face in shown for look in glances([face])])
        assert colours in [candidate.colours for candidate, _ in found.candidates]
        assert not found.calibration.scheme
