"""Which look is which face."""

from dataclasses import replace
from random import Random

import pytest

from companion.cube.facelets import COLOURS, NET_TOP, SOLVED, UNMARKED
from companion.cube.twists import TWISTS, twisted
from companion.scan.assembly import assemble
from companion.scan.looks import glances
from tests.support.simulation import Eye

BESIDE_WHITE = 46, 37, 10, 19  # the other facelets of its four edges


def five_faces(seed, unseen, hidden=()):
    """A scrambled cube's colours, and a look at each of its other faces."""
    colours, eye = twisted(SOLVED, Random(seed).choices(TWISTS, k=30)), Eye(seed, noise=0.2)
    shown = [eye.look_at(colours, UNMARKED, (face, NET_TOP[face]), 0, hidden) for face in COLOURS if face != unseen]
    return colours, [look for face in shown for look in glances([face])]


@pytest.mark.parametrize("unseen", COLOURS)
def test_five_faces_that_were_held_for_long_are_laid_in_their_places_whichever_is_missing(unseen):
    for seed in range(2):
        colours, looks = five_faces(seed, unseen)
        found = assemble([replace(look, frames=40) for look in looks])
        assert colours in [candidate.colours for candidate, _ in found.candidates]
        assert not found.calibration.scheme


@pytest.mark.parametrize("seed", range(6))
def test_every_cube_that_fits_five_faces_and_two_fingers_is_listed(seed):
    colours, looks = five_faces(seed, "W", BESIDE_WHITE[:2])
    found = assemble(looks)
    assert found.lists_all
    assert colours in [candidate.colours for candidate, _ in found.candidates]


def test_a_scan_knows_when_more_cubes_fit_than_it_lists():
    _, looks = five_faces(0, "W", BESIDE_WHITE)
    found = assemble(looks)
    assert found.candidates
    assert not found.lists_all
