"""What the review is told of a turn or a fault, under the real referee; and the pictures that decided it."""

from functools import partial
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.cube.facelets import VIEWS
from companion.live import clips
from companion.live.clips import Clips
from companion.live.session import Session
from companion.rules.cube import HouseRules, Move
from companion.rules.cube.moves import twists_for
from companion.table.cube.disputes import _as_held
from tests.cube_game.stand_ins import OUTLINE, frame, tapped_game
from tests.support.hands import SCRAMBLED, Hands

FACES = [SimpleNamespace(quad=np.array(OUTLINE))]


def rulings(game):
    return [row["ruling"] for row in game.kind.review(game)["log"] if row["ruling"]]


def squares(clip):
    picture = cv2.imdecode(np.frombuffer(clip, np.uint8), cv2.IMREAD_COLOR)
    return np.hsplit(picture, picture.shape[1] // picture.shape[0])


@pytest.mark.parametrize(("face", "top"), VIEWS)
def test_twists_are_named_by_their_layer_as_the_mover_held_the_cube(face, top):
    def names(cell):
        return [_as_held(twist, Move(face, cell, top)) for twist in twists_for(Move(face, cell, top), HouseRules())]

    assert [names(cell) for cell in (2, 4, 9)] == [
        ["middle column up"],
        ["middle row left"],
        ["right column down", "back layer anticlockwise"],
    ]


def test_a_turn_has_who_what_was_due_and_what_was_done(tables):
    ruling = rulings(tapped_game(tables, ["G5", "G2"]))[-1]
    assert (ruling["name"], ruling["due"]["must_play"], ruling["done"]["cell"]) == ("Ben", "G", 19)
    assert ruling["due"]["text"] == "One O on green. From the ringed cell: middle column up."


@pytest.mark.parametrize(
    ("move", "mark", "twists", "due", "done"),
    [
        ("G3", "O", "R'", "right column up, then back layer clockwise.", "(white on top). Right column down."),
        ("R2", "O", "S'", "One O on green.", "An O on the top of red (white on top). Middle column up."),
        (
            "G4",
            "X",
            "E'",
            "From the ringed cell: middle row left.",
            "An X on the left of green (white on top). Middle row left.",
        ),
    ],
    ids=["wrong twist", "wrong face", "wrong player"],
)
def test_a_fault_has_them_too_with_the_cube_as_it_was_left(tables, camera_game, move, mark, twists, due, done):
    session = Session(tables, camera_game.id)
    hands = Hands(watcher=SimpleNamespace(see=partial(session.see, frame())))
    hands.show("WRGYOB")
    hands.play("G5")
    hands.show("G")
    hands.mark(move, mark)
    hands.twist(twists)
    hands.show("GRWOYB", 1.5)
    ruling = rulings(session.game)[-1]
    assert (ruling["name"], ruling["seen"]) == ("Ben", {"colours": hands.colours, "marks": hands.marks})
    assert (ruling["due"]["text"][-len(due) :], ruling["done"]["text"][-len(done) :]) == (due, done)
    assert (ruling["done"]["cell"], ruling["done"]["colours"]) == (Move.parse(move).facelet, SCRAMBLED)
    assert [twist["name"] for twist in ruling["done"]["twists"]] == twists.split()


def test_a_clip_runs_from_the_last_one_to_the_present_frame_and_shows_nothing_of_the_room():
    camera = Clips(0)
    for number in range(150):
        camera.see(frame() // (2 if number == 149 else 1), FACES, number / 15)
    *earlier, last = squares(camera.cut())
    assert (len(earlier), earlier[-1][120, 120, 1] > 240, last[120, 120, 1] < 140) == (15, True, True)
    assert (earlier[0][..., 2] > 128).mean() < 0.15
    camera.see(np.zeros_like(frame()), [], 11)
    assert (len(squares(camera.cut())), len(squares(camera.still()))) == (6, 1)


def test_a_games_pictures_stay_within_their_limit_however_many_and_noisy(monkeypatch):
    monkeypatch.setattr(clips, "GAME_BYTES", 2_000_000)
    noise, stored = np.random.default_rng(0).integers(0, 255, frame().shape, np.uint8), []
    for _ in range(60):
        camera = Clips(sum(stored))  # as after a restart
        for number in range(4):
            camera.see(noise, FACES, number)
        stored.append(len(camera.cut() or b""))
    assert sum(stored) < 2_000_000
    assert stored[0] > 2 * stored[35] > 0
