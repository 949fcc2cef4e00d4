"""Working the cube game's pages as a player does."""

from playwright.sync_api import expect

from companion.cube.facelets import COLOUR_NAMES
from companion.rules.cube import Move

SMALL_PHONE = {"phone": True, "viewport": {"width": 390, "height": 720}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hurry(page):
    """Lifts the wait that guards against a double tap, until the next page."""
    page.evaluate("import('/static/js/taps.js').then(({ timing }) => { timing.reactionMs = 0; })")
    return page


def pick(page, text):
    move = Move.parse(text)
    cell = page.locator(f'[data-cell="{move.facelet}"][role=button]')
    cell.wait_for(state="attached")
    if not cell.is_visible():  # a phone shows one face at a time
        button(page, f"Show the {COLOUR_NAMES[move.face]} face").click()
    cell.click()
    page.locator("#picker label", has=page.get_by_text(text, exact=True)).click()


def tap(page, text):
    pick(page, text)
    button(page, "Play").click()
    expect(page.locator("#picker")).to_be_hidden()
