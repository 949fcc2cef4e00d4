"""Shorthands for a browser page that shows a game."""

from playwright.sync_api import expect


def settle(page, revision):
    """Waits until the page has drawn this revision."""
    expect(page.locator("main")).to_have_attribute("data-revision", str(revision))


def hurry(page):
    """Lifts the pause that guards against stray taps, for a test that plays faster than people can."""
    page.evaluate("import('/static/js/taps.js').then(({ timing }) => { timing.reactionMs = 0; })")
