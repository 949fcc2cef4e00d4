"""A newcomer's way in, in Chromium: the lesson, set-up, and a game against the computer on a small phone."""

import re

from playwright.sync_api import expect

from companion.rules.cube import HouseRules
from companion.table.cube import planned
from companion.table.cube.actions import COMPUTER
from tests.cube_game.pages import SMALL_PHONE, button, hurry, pick, tap
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game


def test_the_lesson_leads_from_the_first_screen_into_a_game(open_page, tables):
    page = open_page("/")
    expect(page.locator(".offer").first).to_contain_text("three faces win")
    page.get_by_role("link", name="Learn in 5 minutes").click()
    button(page, "Learn on the screen").click()
    expect(page.locator("#prompt h1")).to_have_text("Place a marker")
    hurry(page).locator('[data-cell="0"]').click()
    expect(page.locator(".toast")).to_contain_text("tap the ringed cell")
    tap(page, "G5")
    button(page, "Let O move").click()
    expect(page.locator("#prompt h1")).to_have_text("An edge twists once")
    while move := planned(game := tables.game(1)):
        tables.act(1, game.revision, {"type": "move", "move": str(move)}, COMPUTER)
    expect(page.locator("#prompt h1")).to_have_text("That line is spent")
    expect(page.locator("#net .line.dead")).to_have_count(1)
    button(page, "Play on").click()
    expect(button(page, "Hint")).to_be_visible()


def test_set_up_fits_a_phone_refuses_equal_names_and_remembers(open_page, tables):
    page = hurry(open_page("/cube/new", **SMALL_PHONE))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.get_by_label("X, who starts").fill("Ben")
    page.get_by_label("O", exact=True).fill("ben")
    button(page, "Start the game").click()
    expect(page.locator("#problem")).to_contain_text("Both players are called")
    page.get_by_label("O", exact=True).fill("<b>Ana</b>")
    button(page, "Swap sides").click()
    page.get_by_text("House rules").click()
    page.get_by_label("Two", exact=True).check()
    expect(page.locator(".reading .solid .arrow")).to_have_count(4)
    page.goto("/rules/cube")
    page.goto("/cube/new")
    expect(page.locator("#changed")).to_have_text("1 in force")
    button(page, "Start the game").click()
    expect(page.locator("#prompt h1")).to_have_text("<b>Ana</b> plays on any face.")
    expect(page.locator("#house-rules")).to_have_text("Two faces win.")
    expect(page.locator("#score .swatch")).to_have_count(4)
    assert tables.game(1).state.position.rules == HouseRules(faces=2)


def test_on_a_phone_cells_are_large_play_is_in_view_and_a_wrong_tap_says_why(open_page, tables):
    page = hurry(open_page(f"/cube/{tapped_game(tables, SHORT_GAME[:-1]).id}", **SMALL_PHONE))
    expect(page.locator("#prompt h1")).to_have_text("Ana plays on green.")
    button(page, "Show the red face").click()
    page.locator('[data-cell="13"]').click()
    expect(page.locator(".toast")).to_contain_text("That is the red face. The last marker landed on green")
    pick(page, SHORT_GAME[-1])
    assert page.locator('[data-cell="22"]').bounding_box()["width"] >= 44
    expect(button(page, "Play")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY === 0 && document.documentElement.scrollWidth <= innerWidth")
    button(page, "Play").click()
    expect(page.locator("#prompt h1")).to_have_text("Ana wins, 3 to 0.")
    button(page, "Rematch").click()
    expect(page.locator("#prompt h1")).to_have_text("Ben plays on any face.")


def test_the_computer_replies_and_undo_and_redo_go_by_whole_rounds(open_page, tables):
    page = open_page("/cube/new?opponent=computer")
    button(page, "Start the game").click()
    expect(page.locator("#prompt h1")).to_have_text("X plays on any face.")
    tap(hurry(page), "G5")
    expect(page.locator("#caption")).to_have_text(re.compile(r"Computer marks the .* X plays on"))
    replied = tables.game(1).state
    button(page, "Undo").click()
    expect(page.locator("#prompt h1")).to_have_text("X plays on any face.")
    button(page, "Redo").click()
    expect(page.locator("main")).to_have_attribute("data-revision", "6")
    assert tables.game(1).state == replied
    button(page, "Hint").click()
    expect(page.locator("#log .badge").first).to_have_text("Hint")
    expect(page.locator("#prompt")).to_contain_text("Put an X on the")
