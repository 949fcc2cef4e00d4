import sys
from random import Random

import pytest

from companion.cube.facelets import SOLVED, with_facelet
from companion.cube.routes import reset_route, route, shortest_route
from companion.cube.twists import TWISTS, Twist, twisted, undoing
from companion.cube.validity import CORNERS, EDGES, problems

NAMED = {str(twist): twist for twist in TWISTS}
LABELLED = "".join(chr(48 + facelet) for facelet in range(54))


def sequence(text):
    return [NAMED[name] for name in text.split()]


def scramble(seed, length=25):
    return Random(seed).choices(TWISTS, k=length)


def cycled(cube, *facelets):
    for facelet, colour in zip(facelets, [cube[f] for f in facelets[1:] + facelets[:1]], strict=True):
        cube = with_facelet(cube, facelet, colour)
    return cube


@pytest.mark.parametrize("twist", TWISTS, ids=str)
def test_a_twist_has_order_four_and_leaves_the_centres(twist):
    assert [twisted(LABELLED, [twist] * n) == LABELLED for n in range(1, 5)] == [False, False, False, True]
    assert twist.apply(LABELLED)[4::9] == LABELLED[4::9]
    assert twisted(LABELLED, [twist, twist.inverse()]) == LABELLED
    assert all(twist.apply(LABELLED)[twist.carry(f)] == LABELLED[f] for f in range(54))


def test_known_facts_of_the_cube_group():
    assert next(n for n in range(1, 200) if twisted(SOLVED, sequence("R U") * n) == SOLVED) == 105
    assert twisted(SOLVED, sequence("M")) == twisted(SOLVED, sequence("L' R"))
    assert twisted(SOLVED, sequence("R"))[:9] == "WWGWWGWWG"


def test_a_middle_twist_is_the_same_from_either_side():
    assert Twist("R", clockwise=True, middle=True) == NAMED["M'"]


@pytest.mark.parametrize("seed", range(20))
def test_twisting_keeps_a_cube_real(seed):
    assert problems(twisted(SOLVED, scramble(seed))) == []


@pytest.mark.parametrize(
    ("cube", "reasons"),
    [
        (cycled(SOLVED, *EDGES[0]), ["an edge is flipped"]),
        (cycled(SOLVED, *CORNERS[0]), ["a corner is twisted"]),
        (cycled(SOLVED, EDGES[0][1], EDGES[1][1]), ["two pieces are swapped"]),
        (cycled(cycled(SOLVED, *EDGES[0]), *CORNERS[0]), ["an edge is flipped", "a corner is twisted"]),
        (
            with_facelet(SOLVED, 1, "G"),
            ["there are 8 white cells, not 9", "there are 10 green cells, not 9", "no edge is green-blue"],
        ),
        ("WRG", ["a cube is 54 letters out of WRGYOB"]),
    ],
)
def test_an_impossible_cube_gets_every_reason(cube, reasons):
    assert problems(cube) == reasons
    assert route(cube) is None


@pytest.mark.parametrize("length", range(6))
def test_short_routes_are_found_and_no_longer_than_the_way_there(length):
    start = twisted(SOLVED, scramble(1))
    goal = twisted(start, scramble(length, length))
    found = shortest_route(start, goal)
    assert twisted(start, found) == goal
    assert len(found) <= length


def test_the_solver_reaches_a_far_cube():
    pytest.importorskip("kociemba")
    start, goal = twisted(SOLVED, scramble(1)), twisted(SOLVED, scramble(2))
    assert twisted(start, route(start, goal)) == goal


def test_without_the_solver_a_reset_reverses_the_game(monkeypatch):
    monkeypatch.setitem(sys.modules, "kociemba", None)
    played = sequence("R U F D B L U R F")
    cube = twisted(SOLVED, played)
    assert route(cube) is None
    assert reset_route(cube, SOLVED, played + sequence("R L R' L'")) == undoing(played)
