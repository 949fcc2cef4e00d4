"""In both games, a tap does what the finger aimed at or nothing, whatever is redrawn under it.

A finger is the mouse at fixed coordinates. The page's clock stands still between taps, so the gaps are exact.
"""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.board.players import imported, record_lines
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game
from tests.support.screens import settle

GAPS_MS = (0, 250, 600)
CALM_MS = 1000
MOVED_ON = "The game moved on"


class Screen:
    def __init__(self, open_page, **options):
        self.page = open_page("/rules/board", **options)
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


@pytest.mark.parametrize(
    ("lines", "selectors"),
    [
        ("roll 1 1+0/roll 1 1+0", ['[data-key="4"]', '[data-line="roll 4 4+0"]']),
        ("set Ben pieces 3 20 20", ['[data-key="4"]', '[data-line="roll 4 3+1"]']),
        ("set Ben pieces 4 3 20/roll 4 3+1", ['[data-outcome="miss-draw"]']),
        ("roll 1 1+0", ['[aria-label="Pair for Ana"]']),
        ("roll 1 1+0/roll 1 1+0", ["#undo"]),
    ],
    ids=["split", "split before an ask", "outcome", "late pair", "undo"],
)
def test_two_people_who_enter_the_same_thing_enter_it_once(screen, other, tables, lines, selectors):
    *before, last = selectors
    for gap in GAPS_MS:
        game = imported(tables, lines)
        for each in (screen, other):
            each.show(game)
            for selector in before:
                each.tap(selector)
        finger = other.aim(last)
        screen.tap(last)
        settle(other.page, game.revision + 1)
        other.wait(gap)
        other.land(finger)
        expect(other.page.locator(".toast")).to_contain_text(MOVED_ON)
        expect_one_more(other, tables, game)


def test_two_people_who_undo_one_turn_of_the_cube_game_undo_one(screen, other, tables):
    for gap in GAPS_MS:
        game = tapped_game(tables, SHORT_GAME[:3])
        screen.show(game)
        other.show(game)
        finger = screen.tap("#undo")
        settle(other.page, game.revision + 1)
        other.wait(gap)
        other.land(finger)
        expect(other.page.locator(".toast")).to_contain_text(MOVED_ON)
        expect_one_more(other, tables, game)
    other.wait(CALM_MS)
    other.land(finger)
    settle(other.page, game.revision + 2)


@pytest.mark.parametrize(
    ("start", "selectors"),
    [
        (lambda tables: imported(tables, "set Ana pieces 6 0 0/roll 1 1+0"), ['[data-outcome="draw"]']),
        (lambda tables: imported(tables, "set Ben pieces 3 20 20"), ['[data-key="4"]', '[data-line="roll 4 3+1"]']),
        (lambda tables: imported(tables, "roll 1 1+0/roll 1 1+0"), ["#undo"]),
        (lambda tables: tapped_game(tables, SHORT_GAME[:3]), ["#undo"]),
    ],
    ids=["outcome", "split", "undo", "the cube's undo"],
)
def test_a_double_tap_is_one_tap(screen, tables, start, selectors):
    for gap in (0, 600):
        screen.show(game := start(tables))
        *_, finger = [screen.tap(selector) for selector in selectors]
        settle(screen.page, game.revision + 1)
        screen.wait(gap)
        screen.land(finger)
        expect_one_more(screen, tables, game)
        expect(screen.page.locator('.dice [aria-pressed="true"]')).to_have_count(0)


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
    while not held:
        phone.page.wait_for_timeout(10)
    held[0].continue_()
    settle(phone.page, 3)
    phone.page.touchscreen.tap(*ana)
    settle(phone.page, 4)
    assert record_lines(tables.game(game.id)) == ["pair Ben", "pair Ben", "pair Ana", "pair Ana"]
