"""A bare cube, followed through any twists."""

from itertools import accumulate
from random import Random

import numpy as np
import pytest

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, SOLVED, UNMARKED
from companion.cube.twists import twisted
from companion.cube.validity import PIECE_OF
from companion.referee import Follower, cubes, poses
from companion.referee.appearance.views import Appearance
from companion.referee.lattice.beam import Beam, Width
from companion.referee.lattice.mosaic import Mosaic
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import Bare
from companion.referee.observing.moments import Observer
from companion.referee.policy.following import Announcer
from companion.referee.policy.proving import _has_no_better
from companion.rules.cube import Move
from tests.support.hands import CORNER, NAMED, SCRAMBLED, Hands
from tests.support.simulation import Eye


def with_edges_flipped(colours):
    cells = list(colours)
    for one, other in (PIECE_OF[Move.parse(edge).facelet] for edge in ("Y4", "B4")):
        cells[one], cells[other] = cells[other], cells[one]
    return "".join(cells)


def following(colours=SOLVED, **eye):
    hands = Hands(colours, eye=Eye(2, **eye), watcher=Follower())
    return hands, hands.referee


@pytest.mark.parametrize("mirrored", [False, True])
def test_each_position_is_said_once_and_in_order(mirrored):
    hands, follower = following(noise=0.5, mirrored=mirrored)
    positions = [SOLVED]
    hands.show("BWG", tilt=CORNER)
    for twist in Random(4).choices(["R", "U", "F'", "L", "D'", "B"], k=12):
        hands.twist(twist)
        positions.append(hands.colours)
        hands.show("G", 0.7, tilt=CORNER)
    assert hands.heard == positions
    assert follower.colours == hands.colours


class OneHue(Eye):
    """Its camera gives red and orange one hue, and the namer cannot choose. Orange is only brighter."""

    def __init__(self, mirrored):
        super().__init__(2, noise=0.2, mirrored=mirrored)
        self.palette[[1, 4]] = (0.1, 0.1, 0.55), (0.14, 0.14, 0.85)

    def read(self, *given):
        reading = super().read(*given)
        reading.names[:, [1, 4]] = reading.names[:, [1, 4]] @ np.full((2, 2), 0.5)
        return reading


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_cube_is_told_from_its_mirror_image_by_the_brightness_of_its_orange(mirrored):
    hands = Hands(SOLVED, eye=OneHue(mirrored), watcher=Follower())
    hands.show("G", tilt=CORNER)
    for twist in Random(4).choices(["R", "U", "F'", "L", "D'", "B"], k=14):
        hands.twist(twist)
        hands.show("G", 0.7, tilt=CORNER)
    assert hands.referee.colours == hands.colours and not hands.referee.is_lost


def test_a_cube_that_is_lost_just_as_it_is_exchanged_for_its_mirror_image_is_called_lost():
    class Unlucky(Follower):
        def see(self, faces, seconds):
            said = super().see(faces, seconds)
            hands.is_swapped |= bool(self._appearance.exchanged)
            hands.colours = SCRAMBLED if hands.is_swapped else hands.colours
            return said

    hands = Hands(SOLVED, eye=OneHue(mirrored=True), watcher=Unlucky())
    hands.is_swapped = False
    hands.show("G", tilt=CORNER)
    for twist in Random(4).choices(["R", "U", "F'", "L", "D'", "B"], k=14):
        hands.twist(twist)
        hands.show("G", 0.7, tilt=CORNER)
    assert hands.is_swapped and hands.referee.is_lost


def test_a_cube_that_is_wrong_in_a_few_stickers_is_soon_called_lost_and_is_found_by_turning_it_over():
    hands, follower = following(noise=0.2)
    hands.show("G", tilt=CORNER)
    wrong = []
    for number, twist in enumerate(Random(2).choices(["R", "U", "F'", "L", "D'", "B"], k=20)):
        hands.twist(twist)
        if number == 8:
            hands.colours = with_edges_flipped(hands.colours)
        wrong += [number for said in hands.show("G", 0.7, tilt=CORNER) if said != hands.colours]
    assert len(wrong) < 6 and follower.is_lost
    assert hands.show(COLOURS * 2) == [hands.colours]


def test_a_twist_behind_the_cube_is_made_out_from_later_faces():
    hands, _ = following(SCRAMBLED, noise=0.2)
    assert hands.show(COLOURS) == [SCRAMBLED]
    hands.twist("B")
    assert hands.show("G") == []
    behind = hands.colours
    hands.twist("R")
    assert hands.show("GW") == [behind, hands.colours]


def test_no_position_is_said_between_unseen_twists_that_may_have_come_in_either_order():
    hands, _ = following(SCRAMBLED, noise=0.2)
    hands.show(COLOURS)
    hands.twist("R L")
    assert hands.show("GW") == [hands.colours]


def test_a_lost_cube_is_found_again_when_it_is_turned_over():
    hands, follower = following(noise=0.2)
    hands.show("G")
    hands.colours = SCRAMBLED
    assert hands.show(COLOURS) == [SCRAMBLED]
    assert follower.holding == ("B", "W")


def test_a_lost_cube_is_called_lost_and_nothing_is_announced_until_it_is_found():
    hands, follower = following(noise=0.2)
    hands.show("G")
    hands.colours = SCRAMBLED
    assert (hands.show("GR"), follower.is_lost) == ([], True)
    hands.colours = SOLVED[:27] + SCRAMBLED[27:]  # a face or two of the cube that it knew prove nothing now
    assert (hands.show("GW"), follower.is_lost) == ([], True)
    hands.colours = SOLVED
    hands.show(COLOURS, tilt=CORNER)
    assert (follower.colours, follower.is_lost) == (SOLVED, False)


def test_a_position_that_is_passed_a_second_time_is_said_a_second_time():
    hands, _ = following(SCRAMBLED, noise=0.2)
    hands.show(COLOURS)
    hands.twist_in_view("R", "G")
    again = hands.colours
    assert hands.twist_in_view("R'", "G") == [SCRAMBLED]
    passed = hands.twist_in_view("R", "G", rest=0.1) + hands.twist_in_view("U", "G")
    assert passed == [again, hands.colours]


@pytest.mark.parametrize("goes_on", [True, False], ids=["from the last that was said", "from nowhere"])
def test_positions_that_went_by_unseen_are_said_only_of_a_trail(goes_on):
    trail = list(accumulate(map(NAMED.get, "RUF"), cubes.twist, initial=cubes.pack(SCRAMBLED, UNMARKED)))
    announcer, eye, said = Announcer(), Eye(2, noise=0.2), []
    for start, each in enumerate([trail[:1] if goes_on else [cubes.pack(SOLVED, UNMARKED)], trail]):
        beam = Beam([(Bare(tuple(each)), 1.0)], 1e-6, Width(1, 0, 0))
        appearance, observer = Appearance(Calibration(), bare=True), Observer()
        for seconds in start + np.arange(5) / 5:
            face = eye.look_at(cubes.colours_of(each[-1]), UNMARKED, ("G", "W"))
            beam.step(view := appearance.judge(observer.see([face], seconds)))
            said += announcer.decide(Odds(beam, view), False)
    assert said[1:] == (trail[1:] if goes_on else trail[-1:])


def test_a_half_turn_in_one_flick_is_followed_without_a_search(monkeypatch):
    monkeypatch.setattr("companion.referee.lattice.bare._WIDTH", Width(1500, 0, 150))  # nothing unseen is tried
    monkeypatch.setattr("companion.referee.lattice.searching.WideSearch.widen", lambda *_: None)
    hands, follower = following(noise=0.2)
    hands.show("G", tilt=CORNER)
    twist = hands.twist
    hands.twist = lambda name: twist(f"{name} {name}")
    hands.twist_in_view("R", "G", tilt=CORNER)
    assert follower.colours == hands.colours


def test_a_lost_cube_is_pieced_together_while_it_is_twisted_with_one_corner_in_view():
    hands, follower = following(noise=0.2)
    hands.show("G")
    hands.colours, passed = SCRAMBLED, {SOLVED}
    for twist in Random(1).choices(["R", "U", "F", "L", "D", "B"], k=40):
        hands.twist_in_view(twist, "G", tilt=CORNER)
        passed.add(hands.colours)
    assert (follower.colours, follower.is_lost) == (hands.colours, False)
    assert set(hands.heard) <= passed


@pytest.mark.parametrize("colours", [SOLVED, SCRAMBLED])
def test_a_mosaic_that_is_a_whole_legal_cube_lists_no_rival(colours):
    assert list(Mosaic(poses.spread(0), cubes.pack(colours, UNMARKED)).cubes([])) == [colours]


def test_a_half_turn_behind_the_cube_is_put_in_when_a_cell_shows_it_several_twists_later():
    hands, follower = following(SCRAMBLED, noise=0.2)
    hands.show(COLOURS)
    hands.twist("B B")
    hands.twist_in_view("F F", "G")
    hands.twist_in_view("R", "G")
    hands.twist_in_view("U", "G", rest=1.5)
    hands.twist_in_view("L", "G", rest=1.5)
    assert (follower.colours, follower.is_lost) == (hands.colours, False)


def test_a_found_cube_that_is_nearly_right_is_not_proved_while_another_legal_cube_fits_better():
    three_edges_round = "R U' R U R U R U' R' U' R R"
    true, found = SOLVED, twisted(SOLVED, map(NAMED.get, three_edges_round.split()))
    seen = np.array([[0 if a == b else 0.5 if {a, b} == {"R", "O"} else 4 for b in COLOURS] for a in true])
    assert sum(a != b for a, b in zip(true, found, strict=True)) == 3
    assert [_has_no_better(cubes.pack(colours, UNMARKED), seen) for colours in (true, found)] == [True, False]
