"""The table page in Chromium, with a scripted referee."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.cube.facelets import SOLVED, UNMARKED, with_facelet
from companion.cube.twists import Twist
from companion.referee import Asked, Faulted, Opened, Repaired, Ruled, Status, Step
from companion.rules.cube import HouseRules
from companion.rules.cube.moves import moves_onto, twists_for
from companion.table.cube import REFEREE, planned
from tests.cube_game.pages import button, hurry, tap
from tests.cube_game.stand_ins import OUTLINE, SHORT_GAME, eventually, tapped_game, turns_of
from tests.support.screens import in_menu
from vision.cameras import Health

MARKED = with_facelet(UNMARKED, 18, "X")


@pytest.fixture
def page(open_page, camera_game, referee):
    """A camera game that has just opened."""
    page = open_page(f"/cube/{camera_game.id}")
    expect(page.locator("#caption")).to_have_text("Show me all six faces.")
    referee.say(Opened(SOLVED))
    expect(page.locator("#prompt h1")).to_have_text("Ana plays on any face.")
    return hurry(page)


def test_a_move_is_previewed_and_played_by_keyboard(open_page, tables):
    game = tapped_game(tables, ["G5"])
    page = hurry(open_page(f"/cube/{game.id}"))
    expect(page.locator("#net [role=button]")).to_have_count(8)
    page.locator('[data-cell="18"]').press("Enter")
    expect(page.locator("#picker label")).to_have_count(2)
    expect(page.locator("#net .arrow")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator("#net .arrow")).to_have_count(0)
    expect(page.locator('[data-cell="18"]')).to_be_focused()
    page.locator('[data-cell="19"]').press("Enter")
    expect(button(page, "Play")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#log li").first).to_contain_text("G2")
    expect(page.locator("#net [role=button]:focus")).to_have_count(1)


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
    referee.say(Asked(steps[1].text, kind="reminder"), status=Status("fault", SOLVED, MARKED, "", repair=steps[1:]))
    expect(page.locator("#caption")).to_have_text("Take it off.")
    referee.say(Repaired())
    expect(page.locator("#caption")).to_have_text("The cube is right again.")
    referee.say(Asked("Show me blue.", "B"))
    expect(page.locator("#caption")).to_have_text("Show me blue.")
    assert page.evaluate("spoken") == [
        "Show me all six faces.",
        "The game opens on a solved cube. Ana plays on any face.",
        "Twist.",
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
    in_menu(page, "Rescan").click()
    expect(page.locator("#prompt h1")).to_have_text("Show the cube again")
    in_menu(page, "Tap a move").click()
    tap(page, "G5")
    button(page, "Undo").click()
    eventually(lambda: referee.position.turns == 0 and tables.game(camera_game.id).revision == 4)
    eventually(lambda: tables.live(camera_game.id)["revision"] == 4)
    referee.say(Faulted("wrong-rotation", "No twist.", (), OUTLINE), status=Status("fault", SOLVED, MARKED, "Mend it."))
    expect(page.locator("#prompt")).to_contain_text("Mend it.")
    in_menu(page, "Accept the cube as it is").click()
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
    eventually(lambda: "The camera is back." in page.evaluate("spoken"))
    assert page.evaluate("spoken")[-3:] == ["The camera has stopped.", "Ben plays on green.", "The camera is back."]


def test_the_camera_can_be_turned_off_and_on_again(page, rig):
    in_menu(page, "Turn the camera off").click()
    eventually(lambda: not rig.open)
    button(page, "Use the camera").click()
    expect(page.locator("#log")).to_contain_text("The camera is turned on.")
    eventually(lambda: rig.open)


def test_with_no_webcam_the_page_says_so_and_offers_another_camera_or_the_demo(open_page, rig):
    rig.health = Health("missing", "No camera could be opened.")
    page = open_page("/cube/new?mode=camera")
    expect(page.locator("#camera-warning")).to_contain_text("No camera could be opened.")
    page.get_by_role("button", name="Choose the camera").click()
    button(page, "Desk camera").click()
    expect(page.locator("#camera-name")).to_have_text("Desk camera")
    page.locator("#camera").get_by_role("button", name="Watch the demo").click()
    expect(page.locator("#camera-name")).to_have_text("demo.webm")


def test_a_rematch_starts_at_once_and_resetting_the_cube_is_an_option(page, referee, tables):
    referee.say(*(Ruled(turn, OUTLINE) for turn in turns_of(SHORT_GAME)))
    button(page, "Rematch").click()
    expect(page.locator("#score .name strong")).to_have_text(["Ben", "Ana"])
    expect(page.locator("#prompt")).to_contain_text("Ben plays on any face.Take the markers off")
    button(page, "Reset the cube first").click()
    dialog = page.get_by_role("dialog", name="Reset the cube")
    expect(dialog).to_contain_text("1 of ")
    dialog.evaluate(
        "(box) => { const next = box.querySelector('.primary'); while (next.innerText === 'Next') next.click(); }"
    )
    assert "".join(dialog.locator(".net .letter").all_text_contents()) == SOLVED
    button(page, "Done").click()
    eventually(lambda: tables.game(2).state.start == referee.position.colours == SOLVED)


def test_the_due_twist_is_spoken_once_until_the_players_turn_that_off(page, referee):
    due = Status("twisting", SOLVED, MARKED, "Column up.", due=((Twist("R"),),))
    referee.say(status=due)
    referee.say(status=replace(due, text="One twist left."))
    expect(page.locator("#prompt p")).to_have_text("One twist left.")
    in_menu(page, "Say each twist aloud").click()
    referee.say(Ruled(turns_of(["G5"])[0], OUTLINE))
    referee.say(status=due)
    expect(page.locator("#prompt h1")).to_have_text("Ben twists.")
    assert page.evaluate("spoken")[-2:] == ["Column up.", "Ben plays on green."]
    page.reload()
    expect(page.get_by_label("Say each twist aloud")).not_to_be_checked()


def test_a_game_joined_late_asks_who_holds_which_face_in_its_real_colours(open_page, camera_game, referee, tables):
    page = hurry(open_page(f"/cube/{camera_game.id}"))
    marks = "XXX......" + "O.O......" + UNMARKED[18:]
    seen = Status("asking", SOLVED, marks, "I cannot tell how this came about.", scheme={"O": "purple"})
    referee.say(status=replace(seen, phase="checking", progress=0.5))
    expect(page.locator("#prompt progress")).to_have_attribute("value", "0.5")
    referee.say(status=seen)
    button(page, "Tell the referee").click()
    player, white_centre = page.get_by_label("Who plays next"), page.get_by_role("dialog").locator('[data-cell="4"]')
    for expected in "XXO":  # the marker goes from none to X, to O, and to none again
        white_centre.click()
        expect(player).to_have_value(expected)
    expect(page.get_by_label("Who holds white")).to_have_value("X")
    page.get_by_label("Who holds purple").select_option("Ben")
    page.get_by_label("Who took a face first").select_option("Ben")
    page.get_by_label("On which face").select_option("purple")
    button(page, "Accept").click()
    expect(page.locator("#prompt h1")).to_have_text("Ben plays on any face.")
    state = tables.game(camera_game.id).state
    assert (state.position.won, state.scheme) == ((("O", "O"), ("W", "X")), {"O": "purple"})
    expect(page.locator('#net [data-colour="purple"] .letter')).to_have_text(["P"] * 9)


def test_retraced_turns_are_marked_and_told_and_an_undo_shows_the_way_back(page, referee, tables, camera_game):
    tables.act(camera_game.id, 1, {"type": "move", "move": "G2", "retraced": True}, REFEREE)
    expect(page.locator("#caption")).to_have_text("I worked out a turn that I did not see. Ben plays on green.")
    expect(page.locator("#log .badge")).to_have_text(["Retraced"])
    button(page, "Undo").click()
    eventually(lambda: tables.live(camera_game.id)["revision"] == 3)
    steps = (Step("twist", "Column down.", Twist("O", middle=True)), Step("remove", "Take it off.", None, 19, "X"))
    referee.say(status=Status("undoing", SOLVED, MARKED, steps[0].text, repair=steps))
    expect(page.locator("#prompt")).to_contain_text("Take the turn back on the cubeColumn down. 2 steps left")
    expect(page.locator("#prompt")).to_contain_text("If the cube is right, leave it.")
    in_menu(page, "Tap a move").click()
    tap(page, "G5")
    eventually(lambda: tables.game(camera_game.id).state.position.turns == 1)


def test_the_computer_talks_through_its_move_on_a_cube_drawn_as_it_is_held(open_page, referee, tables):
    game = tables.create("cube", {"players": ["Ana", "Computer"], "mode": "camera", "computer": {"level": "easy"}})
    page = open_page(f"/cube/{game.id}")
    expect(page.locator("#prompt h1")).to_have_text("Ana starts, on any face.")
    referee.open_and_rule(["G5"])
    expect(page.locator("#prompt")).to_contain_text("Make the computer's movePut an O on the green face, ")
    assert page.evaluate("spoken")[-1] == page.locator("#prompt p").inner_text()
    referee.say(status=Status("waiting", SOLVED, UNMARKED, "", holding=("R", "Y")))
    expect(page.locator("#solid .body")).to_have_attribute("data-held", "RY")
    chosen = planned(tables.game(game.id))
    button(page, "I have made it").click()
    expect(page.locator("#prompt h1")).to_contain_text("Ana plays on")
    assert tables.game(game.id).state.last.move == chosen
