"""Shorthands for a browser page that shows a game."""

from playwright.sync_api import expect


def settle(page, revision):
    """Waits until the page has drawn this revision."""
    expect(page.locator("main")).to_have_attribute("data-revision", str(revision))


def hurry(page):
    """Lifts the pause that guards against stray taps, for a test that plays faster than people can."""
    page.evaluate("import('/static/js/taps.js').then(({ timing }) => { timing.reactionMs = 0; })")


def in_menu(page, label):
    """Opens the menu that has this item, and gives the item."""
    page.locator(".menu", has=page.get_by_text(label, exact=True)).locator("summary").click()
    return page.locator(".menu[open]").get_by_text(label, exact=True)
