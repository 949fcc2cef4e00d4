"""The set-up and table pages in Chromium, with a scripted referee."""

import pytest
from playwright.sync_api import expect

from companion.cube.facelets import SOLVED, UNMARKED, with_facelet
from companion.cube.twists import Twist
from companion.referee import Asked, Faulted, Opened, Repaired, Ruled, Status, Step
from companion.rules.cube import HouseRules, Move
from companion.rules.cube.moves import moves_onto, twists_for
from tests.cube_game.stand_ins import OUTLINE, SHORT_GAME, eventually, tapped_game, turns_of
from vision.cameras import Health

MARKED = with_facelet(UNMARKED, 18, "X")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, text):
    move = Move.parse(text)
    page.locator(f'[data-cell="{move.facelet}"][role=button]').click()
    page.locator("#picker label", has=page.get_by_text(text, exact=True)).click()
    button(page, "Play").click()
    expect(page.locator("#picker")).to_be_hidden()


@pytest.fixture
def page(open_page, camera_game, referee):
    """A camera game that has just opened."""
    page = open_page(f"/cube/{camera_game.id}")
    expect(page.locator("#caption")).to_have_text("Show me all six faces.")
    referee.say(Opened(SOLVED))
    expect(page.locator("#prompt h1")).to_have_text("Ana plays on any face.")
    return page


def test_set_up_and_a_whole_game_of_taps_on_a_phone(open_page, tables):
    page = open_page("/cube/new", phone=True)
    page.get_by_label("One player").fill("Ben")
    page.get_by_label("The other").fill("<b>Ana</b>")
    page.get_by_role("radio", name="<b>Ana</b>").check()
    page.get_by_label("By tapping").check()
    page.get_by_label("After the twists").check()
    expect(page.locator(".reading .solid .arrow")).to_have_count(4)
    button(page, "Start the game").click()
    for move in SHORT_GAME:
        tap(page, move)
    expect(page.locator("#prompt h1")).to_have_text("<b>Ana</b> wins, 3 to 0.")
    assert tables.game(1).state.position.rules == HouseRules(third_face="after-twists")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    button(page, "Rematch").click()
    expect(page.locator("#prompt h1")).to_have_text("Ben plays on any face.")


def test_a_move_is_previewed_and_played_by_keyboard(open_page, tables):
    game = tapped_game(tables, ["G5"])
    page = open_page(f"/cube/{game.id}")
    expect(page.locator("#net [role=button]")).to_have_count(8)
    page.locator('[data-cell="18"]').press("Enter")
    expect(page.locator("#picker label")).to_have_count(2)
    expect(page.locator("#net .arrow")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator("#net .arrow")).to_have_count(0)
    page.locator('[data-cell="19"]').press("Enter")
    expect(button(page, "Play")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#log li").first).to_contain_text("G2")


def test_a_turn_and_a_repair_are_guided_and_spoken_once(page, referee):
    ways = tuple(twists_for(move, HouseRules()) for move in moves_onto(18, HouseRules()))
    referee.say(status=Status("twisting", SOLVED, MARKED, "Twist.", due=ways))
    expect(page.locator("#net .arrow")).to_have_text(["A", "B"])

    twist = Twist("R")
    steps = (Step("twist", "Turn it back.", twist.inverse()), Step("remove", "Take it off.", None, 18, "X"))
    faulty = Status("fault", twist.apply(SOLVED), MARKED, steps[0].text, repair=steps)
    referee.say(Faulted("wrong-rotation", "Wrong layer.", steps, OUTLINE), status=faulty)
    expect(page.locator("#prompt")).to_have_text("Wrong layer.Turn it back. 2 steps left")
    expect(page.locator("#net .arrow")).to_have_count(5)
    referee.say(status=Status("fault", SOLVED, MARKED, steps[1].text, repair=steps[1:]))
    expect(page.locator("#caption")).to_have_text("Take it off.")
    referee.say(Repaired())
    expect(page.locator("#caption")).to_have_text("The cube is right again.")
    referee.say(Asked("Show me blue.", "B"))
    expect(page.locator("#caption")).to_have_text("Show me blue.")
    assert page.evaluate("spoken") == [
        "Show me all six faces.",
        "The game opens on a solved cube. Ana plays on any face.",
        "Wrong layer. Turn it back.",
        "Take it off.",
        "The cube is right again.",
        "Show me blue.",
    ]

    page.reload()
    expect(page.locator("#caption")).to_have_text("Show me blue.")
    button(page, "Say it again").click()
    referee.say(Ruled(turns_of(["G5"])[0], OUTLINE))
    expect(page.locator("#caption")).to_have_text("Ben plays on green.")
    assert page.evaluate("spoken") == ["Show me blue.", "Ben plays on green."]


def test_the_four_overrides_are_logged(page, referee, tables, camera_game):
    button(page, "Rescan").click()
    expect(page.locator("#prompt h1")).to_have_text("Show the cube again")
    button(page, "Tap a move").click()
    tap(page, "G5")
    button(page, "Undo").click()
    eventually(lambda: referee.position.turns == 0 and tables.game(camera_game.id).revision == 4)
    eventually(lambda: tables.live(camera_game.id)["revision"] == 4)
    referee.say(Faulted("wrong-rotation", "No twist.", (), OUTLINE), status=Status("fault", SOLVED, MARKED, "Mend it."))
    expect(page.locator("#prompt")).to_contain_text("Mend it.")
    button(page, "Accept the cube as it is").click()
    page.get_by_label("On which face").select_option("red")
    button(page, "Accept").click()
    expect(page.locator("#prompt h1")).to_have_text("Ben plays on red.")
    expect(page.locator("#log .badge")).to_have_text(["Override", "Fault", "Override", "Override: tapped", "Override"])
    eventually(lambda: referee.position.marks == MARKED)


def test_play_goes_on_by_tapping_while_the_camera_is_away(page, rig, referee):
    expect(page.locator("#camera")).to_have_attribute("data-state", "running")
    rig.health = Health("stalled", "The camera has stopped.")
    expect(page.locator("#camera-warning")).to_contain_text("The camera has stopped.")
    tap(page, "G5")
    rig.health = Health("running", "")
    expect(page.locator("#camera-warning")).to_be_hidden()
    eventually(lambda: referee.position.turns == 1)
    assert page.evaluate("spoken")[-3:] == ["The camera has stopped.", "Ben plays on green.", "The camera is back."]


def test_the_camera_can_be_turned_off_and_then_asks_to_see_the_cube(page, rig):
    button(page, "Turn the camera off").click()
    eventually(lambda: not rig.open)
    button(page, "Use the camera").click()
    expect(page.locator("#prompt h1")).to_have_text("Show the cube again")
    assert page.evaluate("spoken")[-1] == "Show me all six faces."


def test_with_no_webcam_the_page_says_so_and_offers_another_camera_or_the_demo(open_page, rig):
    rig.health = Health("missing", "No camera could be opened.")
    page = open_page("/cube/new")
    expect(page.locator("#camera-warning")).to_contain_text("No camera could be opened.")
    page.get_by_role("button", name="Choose the camera").click()
    button(page, "Desk camera").click()
    expect(page.locator("#camera-name")).to_have_text("Desk camera")
    button(page, "Watch the demo").click()
    expect(page.locator("#camera-name")).to_have_text("demo.webm")


def test_a_rematch_shows_how_to_reset_the_cube(page, referee):
    for turn in turns_of(SHORT_GAME):
        referee.say(Ruled(turn, OUTLINE))
    button(page, "Rematch").click()
    dialog = page.get_by_role("dialog", name="Reset the cube")
    expect(dialog).to_contain_text("1 of ")
    while button(page, "Next").is_visible():
        button(page, "Next").click()
    assert "".join(dialog.locator(".net .letter").all_text_contents()) == SOLVED
    referee.say(Opened(SOLVED))
    expect(dialog).to_be_hidden()
