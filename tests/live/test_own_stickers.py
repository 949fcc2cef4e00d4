"""A film with stickers from a drawer, from its frames to the pages."""

from base64 import b64decode

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.film import Script, film
from companion.live.cutouts import Cutouts
from companion.live.session import Session
from companion.referee.events import Specimen
from vision.synth.stickers import Form, Sticker
from vision.tracker import FaceTracker

GOLD, PURPLE = (30, 190, 235), (150, 40, 130)
SCRIPT = Script(
    seed=3,
    moves=("G2", "G7", "O5", "O2"),
    markers=(Sticker(Form("star", 0.65), GOLD), Sticker(Form("heart", 0.6), PURPLE)),
    out_of_view=0,
    size=(480, 360),
    rate=6,
)


def test_each_players_sticker_is_cut_from_the_picture_and_drawn(tables, camera_game, open_page):
    session, tracker = Session(tables, camera_game.id), FaceTracker()
    for number, image in enumerate(film(SCRIPT)):
        session.see(image, tracker.read(image, number / SCRIPT.rate), number / SCRIPT.rate)
    state = tables.game(camera_game.id).state
    assert state.position.turns == len(SCRIPT.moves)
    for player, colour in (("X", GOLD), ("O", PURPLE)):
        picture = cv2.imdecode(np.frombuffer(b64decode(state.stickers[player]), np.uint8), cv2.IMREAD_UNCHANGED)
        drawn = np.median(picture[picture[..., 3] == 255], axis=0)[:3]
        assert np.abs(drawn / drawn.max() - np.divide(colour, max(colour))).max() < 0.15  # whatever the light
        assert picture[0, 0, 3] == 0
    for path in ("", "/review#turn-4"):
        page = open_page(f"/cube/{camera_game.id}{path}")
        drawn = page.locator('#score [data-player="O"] .cutout')
        expect(drawn).to_have_attribute("href", f"data:image/webp;base64,{state.stickers['O']}")
        expect(page.locator("#net .cutout")).to_have_count(len(SCRIPT.moves))


def test_the_pictures_change_hands_when_their_stickers_do():
    image, cutouts, grey = np.full((60, 120, 3), 128, np.uint8), Cutouts(), (0.5, 0.5, 0.5)
    outlines = [((left, 0), (left + 60, 0), (left + 60, 60), (left, 60)) for left in (0, 60)]
    for centre, colour in (((30, 30), GOLD), ((90, 30), PURPLE)):
        cv2.circle(image, centre, 18, colour, cv2.FILLED)
    cutouts.see(image, [Specimen(k, "XO", outline, grey, (1, 1, 1), 9) for k, outline in enumerate(outlines)])
    first = cutouts.newer_than({})
    cutouts.see(image, [Specimen(0, "OX", outlines[0], grey, (1, 1, 1), 1)])
    assert first["X"] != first["O"]
    assert cutouts.newer_than(first) == {"X": first["O"], "O": first["X"]}


def test_a_tapped_move_cannot_change_a_sticker(tables):
    game = tables.create("cube", {})
    assert tables.act(game.id, 0, {"type": "move", "move": "G1", "stickers": {"X": "AAAA"}}).state.stickers == {}
