"""In both games, a tap does what the finger aimed at or nothing, whatever is redrawn under it.

A finger is the mouse at fixed coordinates. The page's clock stands still between taps, so the gaps are exact.
"""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.board.players import imported, record_lines
from tests.cube_game.stand_ins import SHORT_GAME, eventually, tapped_game
from tests.support.screens import settle

GAPS_MS = (0, 250, 600)
CALM_MS = 7000  # every guard and toast has gone by then
MOVED_ON = "The game moved on"


class Screen:
    def __init__(self, open_page, **options):
        self.page = open_page("about:blank", **options)
        self.page.clock.install(time=datetime(2030, 1, 1))
        self.page.clock.pause_at(datetime(2030, 1, 2))

    def show(self, game):
        self.wait(CALM_MS)
        self.page.goto(f"/{game.kind.name}/{game.id}")
        settle(self.page, game.revision)

    def aim(self, selector):
        target = self.page.locator(selector).first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def land(self, point):
        self.page.mouse.click(*point)

    def tap(self, selector):
        self.land(point := self.aim(selector))
        return point

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)


@pytest.fixture
def screen(open_page):
    return Screen(open_page)


@pytest.fixture
def other(open_page):
    return Screen(open_page)


def expect_one_more(screen, tables, game):
    """Whatever the page was going to send, it has sent before this reply comes."""
    screen.page.evaluate(f"fetch('/api/games/{game.id}').then((reply) => reply.ok)")
    assert tables.game(game.id).revision == game.revision + 1


def reset(tables, game, *screens):
    """Takes back the one entry since `game`, and lets the screens calm down."""
    reverse = tables.redo if tables.game(game.id).undone else tables.undo
    game = reverse(game.id, game.revision + 1)
    for each in screens:
        settle(each.page, game.revision)
        each.wait(CALM_MS)
    return game


# How a game starts, and the taps of which the last changes it.
CASES = {
    "split": ("", ['[data-key="4"]', '[data-line="roll 4 4+0"]']),
    "split before an ask": ("set Ben pieces 3 20 20", ['[data-key="4"]', '[data-line="roll 4 3+1"]']),
    "outcome": ("set Ben pieces 4 3 20/roll 4 3+1", ['[data-outcome="miss-draw"]']),
    "late pair": ("roll 1 1+0", ['[aria-label="Pair for Ana"]']),
    "undo": ("roll 1 1+0/roll 1 1+0", ["#undo"]),
    "the cube game's undo": (SHORT_GAME[:3], ["#undo"]),
}


def test_a_tap_made_twice_by_two_people_or_by_one_counts_once(screen, other, tables, subtests):
    for name, case in CASES.items():
        with subtests.test(name):
            tap_twice(screen, other, tables, *case)


def tap_twice(screen, other, tables, start, selectors):
    game = imported(tables, start) if isinstance(start, str) else tapped_game(tables, start)
    *before, last = selectors
    screen.show(game)
    other.show(game)
    for gap in GAPS_MS:
        for selector in before:
            screen.tap(selector)
            other.tap(selector)
        fingers = {other: other.aim(last), screen: screen.tap(last)}
        if last == "#undo":  # which is meant to be tapped again and again
            del fingers[screen]
        for each, finger in fingers.items():
            settle(each.page, game.revision + 1)
            each.wait(gap)
            each.land(finger)
            expect_one_more(each, tables, game)
            expect(each.page.locator('.dice [aria-pressed="true"]')).to_have_count(0)
        expect(other.page.locator(".toast")).to_contain_text(MOVED_ON)
        game = reset(tables, game, screen, other)


def test_a_second_enter_plays_nothing_however_late(screen, tables):
    screen.show(game := imported(tables, "roll 1 1+0"))
    screen.page.keyboard.press("4")
    screen.page.keyboard.press("Enter")
    settle(screen.page, game.revision + 1)
    for gap in (0, CALM_MS):
        screen.wait(gap)
        screen.page.keyboard.press("Enter")
    expect_one_more(screen, tables, game)


def test_a_double_click_on_rematch_makes_one_game(screen, tables):
    for game in (imported(tables, "set Ana houses 1 2 3 4 5 6"), tapped_game(tables, SHORT_GAME)):
        games = len(tables.store.games())
        screen.show(game)
        screen.page.mouse.dblclick(*screen.aim('#prompt button:text-is("Rematch")'))
        screen.page.wait_for_url(f"**/{game.kind.name}/{games + 1}*")
        assert len(tables.store.games()) == games + 1


def test_quick_taps_for_dealt_pairs_all_count(open_page, tables):
    phone = Screen(open_page, phone=True)
    phone.show(game := imported(tables))
    held = []
    phone.page.route("**/actions", lambda route: held.append(route), times=1)
    ana, ben = (phone.aim(f'[aria-label="Pair for {name}"]') for name in ("Ana", "Ben"))
    for finger in (ben, ben, ana):
        phone.page.touchscreen.tap(*finger)
    eventually(lambda: phone.page.evaluate("0") or held)  # Playwright hears of a request only while it is called
    held[0].continue_()
    settle(phone.page, 3)
    phone.page.touchscreen.tap(*ana)
    settle(phone.page, 4)
    assert record_lines(tables.game(game.id)) == ["pair Ben", "pair Ben", "pair Ana", "pair Ana"]
