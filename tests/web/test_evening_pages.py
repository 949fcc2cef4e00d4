"""The end screen, the view for the room, and a game saved as one file, in Chromium."""

import pytest
from playwright.sync_api import expect

from companion.cube.facelets import SOLVED
from companion.table.cube import REFEREE
from companion.table.cube.entries import Fault, Opening, Played
from tests.board.players import cards_in, new_game, stacked_game, tap
from tests.cube_game.pages import button, hurry
from tests.cube_game.stand_ins import SHORT_GAME, frame, tapped_game, turns_of
from tests.support.screens import in_menu
from vision.drawing import jpeg

ODD_NAME = "</script><img src=x onerror=alert(1)>"
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


def test_a_player_concedes_and_the_next_two_start_in_two_taps(open_page, tables):
    tapped_game(tables, [], players=["Cy", "Di"])
    page = hurry(open_page(f"/cube/{tapped_game(tables, ['G5'], rules={'faces': 2}).id}"))
    expect(button(page, "Hint")).to_have_count(0)
    in_menu(page, "Concede").click()
    button(page, "Ana concedes").click()
    expect(page.locator("#prompt h1")).to_have_text("Ana concedes, and Ben wins.")
    assert page.evaluate("spoken") == ["Ana concedes, and Ben wins."]
    button(page, "Di").click()
    button(page, "Ben").click()
    expect(page.locator("#score .name strong")).to_have_text(["Di", "Ben"])
    expect(page.locator("#house-rules")).to_have_text("Two faces win.")


def test_a_real_cube_is_the_default_once_a_camera_has_been_used(open_page, tables):
    page = open_page("/cube/new")
    expect(page.get_by_label("On the screen")).to_be_checked()
    game = tables.create("cube", {"mode": "camera"})
    tables.act(game.id, tables.act(game.id, 0, Opening(SOLVED), REFEREE).revision, Played("G5"), REFEREE)
    page.reload()
    expect(page.get_by_label("On a real cube")).to_be_checked()


def test_the_room_sees_the_face_and_a_fault_and_then_the_next_game(open_page, tables):
    game = tapped_game(tables, ["G5"])
    page = open_page("/room", **TELEVISION)
    expect(page.locator("#headline")).to_have_text("Ben plays ongreen")
    assert page.locator("button, a").count() == 0
    largest = page.locator(".required").evaluate(SIZE)
    tables.note(game.id, Fault("wrong-face", "That marker is on the wrong face.", ()))
    tables.show_live(game.id, {"phase": "fault", "text": "Take it off."})
    expect(page.locator("#headline h1")).to_have_text("That marker is on the wrong face.")
    assert page.locator("#headline h1").evaluate(SIZE) > largest
    tables.act(game.id, 2, {"type": "concede", "player": "O"})
    tables.rematch(tapped_game(tables, []).id)  # at another table, which is then cleared away
    tables.delete(2)
    tables.create("board", new_game("dealt"))
    expect(page.locator("#headline h1")).to_have_text("Ana to roll.")
    assert not cards_in(page.locator("main").inner_text())


def test_another_device_as_the_rooms_screen_can_only_watch_and_follows_only_a_rematch(client, guest, tables):
    game = tapped_game(tables, SHORT_GAME)
    page = guest.get(client.get("/api/games/1/invitations").json["room"]["path"], follow_redirects=True)
    assert (page.status_code, guest.get("/api/games/1?seat=room").json["result"]) == (200, "Ana won")
    refused = [guest.post(f"/api/games/1/undo{seat}", json={"revision": 13}) for seat in ("", "?seat=room")]
    assert {each.status_code for each in (*refused, guest.get("/api/games/1/review?seat=room"))} == {403}
    tapped_game(tables, [])
    assert guest.get("/api/games/1/next").json == {"url": None}
    tables.rematch(game.id)
    assert guest.get(guest.get("/api/games/1/next").json["url"], follow_redirects=True).request.path == "/cube/3/room"
    assert guest.get("/api/games/2?seat=room").status_code == 403


@pytest.fixture
def opened(cli, tmp_path, tabs, open_page):
    """Game 1 as a file, on a phone with no network."""

    def opened(*options):
        assert cli("export", 1, "--format", "html", "-o", tmp_path / "game.html", *options).exit_code == 0
        page = open_page("about:blank", phone=True, offline=True)
        page.goto((tmp_path / "game.html").as_uri())
        return page, (tmp_path / "game.html").read_text(encoding="utf-8")

    return opened


def test_a_saved_cube_game_replays_with_names_as_text_and_pictures_only_if_asked(opened, tables, cli, tmp_path):
    game = tables.act(tables.create("cube", {"players": [ODD_NAME, "Ben"], "mode": "camera"}).id, 0, Opening(SOLVED))
    for move in SHORT_GAME:
        game = tables.act(game.id, game.revision, Played(move, stickers={"X": "UklGRg=="}), REFEREE, jpeg(frame()))
    page, text = opened()
    expect(page.locator("#result")).to_have_text(f"{ODD_NAME} wins, 3 to 0.")
    page.locator('#log a[href="#turn-2"]').tap()
    expect(page.locator("#heading")).to_have_text("Turn 2: scoring")
    assert "".join(page.locator("#net .letter").all_text_contents()) == turns_of(SHORT_GAME)[1].after.colours
    assert not any(sign in text for sign in ("image/jpeg", "UklGRg", "<img src=x"))
    assert "for watching" in cli("import", tmp_path / "game.html").stderr
    page, _ = opened("--pictures")
    page.reload()
    button(page, "Due and done").tap()
    expect(page.locator(".clip img")).to_have_js_property("naturalWidth", 160)


def test_a_saved_board_game_replays_and_has_no_card_even_after_the_end(opened, tables):
    tap(tables, tap(tables, stacked_game(tables), "roll 1 1+0"), "concede Ben")
    page, _ = opened()
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#story")).to_have_text("Ana rolls 1 and splits 1 + 0. Ben concedes. ")
    assert not cards_in(page.locator("#saved").text_content() + page.locator("noscript").text_content())


def test_a_phone_never_gets_the_pictures(client, guest, tables):
    game = tables.create("cube", {"mode": "camera"})
    tables.act(game.id, 0, Opening(SOLVED), REFEREE, jpeg(frame()))
    guest.get(client.get("/api/games/1/invitations").json["invitations"][0]["path"])
    exports = [each.get("/api/games/1/export/html?pictures").text for each in (client, guest)]
    assert ["image/jpeg" in text for text in exports] == [True, False]
