"""The board game in a real browser."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from companion.table.board import BoardKind
from companion.table.registry import KINDS
from tests.board.players import cards_in, imported, new_game

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def settle(page, revision):
    expect(page.locator("main")).to_have_attribute("data-revision", str(revision))


def roll(page, chance):
    """Taps a die, then a split: one that promises a card, if there is one."""
    page.click(f'[data-key="{chance.randint(1, 6)}"]')
    promising = page.locator(".split:has(.gain)")
    (promising if promising.count() else page.locator(".split")).first.click()


def set_up(page, names, *choices):
    for index, name in enumerate(names):
        if index > 1:
            page.get_by_role("button", name="Add a player").click()
        page.get_by_role("textbox", name=f"Player {index + 1}").fill(name)
    for choice in choices:
        page.get_by_label(choice).check()


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_a_whole_game_with_real_cards_takes_at_most_three_taps_a_turn(open_page, tables, phone):
    chance = Random(int(phone))
    page = open_page("/board/new", phone=phone)
    set_up(page, ["Ana", "Ben"])
    page.get_by_role("button", name="Start the game").click()
    settle(page, 0)
    page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    page.get_by_role("button", name="Pair for Ben").click()
    settle(page, revision := 1)
    while not (position := tables.game(1).state.position).winner:
        if position.waiting == "roll":
            roll(page, chance)
        else:
            offered = page.locator("[data-outcome]:not([data-outcome=skip], [data-outcome=miss])")
            offered.nth(chance.randrange(offered.count())).click()
        settle(page, revision := revision + 1)

    expect(page.locator("#prompt")).to_contain_text(f"{position.winner.name} wins!")
    assert 2 < page.evaluate("taps") / position.turns <= 3
    spoken = " ".join(page.evaluate("spoken"))
    assert "Ben lays a first pair" in spoken
    assert f"{position.winner.name} needs just one more!" in spoken
    assert spoken.endswith(f"{position.winner.name} wins!")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#prompt")).not_to_contain_text("wins!")


@pytest.fixture
def received(app):
    """All that the server sends except static files, by the cookies of the browser that it was sent to."""
    sent, application = {}, app.wsgi_app

    def recording(environ, respond):
        body = application(environ, respond)
        try:
            for chunk in body:
                if not environ["PATH_INFO"].startswith("/static/"):
                    sent.setdefault(environ.get("HTTP_COOKIE", ""), []).append(chunk.decode())
                yield chunk
        finally:
            body.close()

    app.wsgi_app = recording
    return sent


def test_a_whole_dealt_game_in_which_no_browser_receives_anothers_cards(open_page, tables, received, monkeypatch):
    chance = Random(3)
    monkeypatch.setitem(KINDS, "board", BoardKind(Random(3)))
    table = open_page("/board/new")
    set_up(table, ["Ana", "Ben"], "Deal for us")
    table.get_by_role("button", name="Start the game").click()
    links = []
    for name in ("Ana", "Ben"):
        table.get_by_role("dialog").get_by_role("button", name=name).click()
        expect(table.get_by_role("img", name=f"QR code for {name}")).to_be_visible()
        links.append(table.get_by_role("link", name="Open on this computer").get_attribute("href"))
    table.get_by_role("button", name="Done").click()
    players = [open_page(links[0], guest=True, phone=True), open_page(links[1], guest=True)]

    held = [set(), set()]
    while True:
        game = tables.game(1)
        for seat, hand in enumerate(game.state.cards.hands):
            held[seat] |= set(hand)
        position = game.state.position
        if position.winner:
            break
        page = players[position.mover]
        settle(page, game.revision)
        shown = page.locator("#hand .card").evaluate_all("cards => cards.map((card) => card.dataset.card)")
        assert tuple(shown) == game.state.cards.hands[position.mover]
        if game.revision % 15 == 5:
            for route in ("review", "export/record", "export/json", "export/csv"):
                assert page.evaluate("(url) => fetch(url).then((reply) => reply.text())", f"/api/games/1/{route}")
        if position.waiting == "roll":
            roll(page, chance)
        else:
            page.locator(".ranks .button").first.click()
        settle(page, game.revision + 1)

    for page in (table, *players):
        expect(page.locator("#prompt")).to_contain_text(f"{position.winner.name} wins!")
    cards_by_cookie = {cookie.partition("=")[0]: cards_in("".join(chunks)) for cookie, chunks in received.items()}
    assert cards_by_cookie.keys() == {"", "ticket-1-0", "ticket-1-1"}
    assert cards_by_cookie[""] == set()
    for seat in (0, 1):
        assert set() < cards_by_cookie[f"ticket-1-{seat}"] <= held[seat]
    assert players[0].evaluate("spoken") == []


def test_set_up_for_three_with_the_coin_the_roll_and_house_rules(open_page, tables):
    page = open_page("/board/new", phone=True)
    set_up(page, ["Ana", "Ben", "ana"], "Under the main piece", "Up to the roll")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#problem")).to_contain_text("Two players are called")
    page.get_by_role("textbox", name="Player 3").fill("Cy")
    page.select_option("#colour-2", "red")
    page.get_by_role("button", name="Toss the coin again").click()
    corner = int(re.search(r"Cy on corner (10|30)", page.inner_text("#seating"))[1])
    page.get_by_role("button", name="Roll for first").click()
    first = re.search(r"(Ana|Ben|Cy) goes first", page.inner_text("#rolls"))[1]
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#prompt h2")).to_have_text(f"{first} to roll")
    setup = tables.game(1).setup
    assert {"name": "Cy", "corner": corner, "colour": "red"} in setup["players"]
    assert setup["rules"] == {"house": "main", "split": "up-to", "ask": "any", "pairs": "6"}


def test_a_turn_by_keyboard_with_a_toll_waived_and_a_rank_named(open_page, tables):
    imported(tables, "set Ben houses 1/set Ben pieces 3 20 20")
    page = open_page("/board/1")
    settle(page, 2)
    page.keyboard.press("4")
    expect(page.locator('[data-line="roll 4 1+3"]')).to_contain_text("to 1 · toll to Ben② to 3 · ask Ben")
    page.focus('[data-line="roll 4 1+3"]')
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Waive Ben's toll").click()
    settle(page, 4)
    page.select_option("#rank", "Q")
    page.click('[data-outcome="hit-pair"]')
    settle(page, 5)
    game = tables.game(1)
    assert game.kind.write_record(game).endswith("roll 4 1+3\nskip\nask Ben hit Q\npair Ana Q\n")
    assert page.evaluate("spoken") == [
        "Ana pays Ben a toll of one card.",
        "Ana lays a first pair, queens, and builds on 3.",
    ]

    page.reload()
    expect(page.locator("#caption")).to_contain_text("queens")
    assert page.evaluate("spoken") == []
    page.get_by_role("button", name="Say it again").click()
    page.get_by_role("button", name="Mute").click()
    page.get_by_role("button", name="Pair for Ben").click()
    expect(page.locator("#caption")).to_contain_text("Ben lays a second pair")
    assert len(page.evaluate("spoken")) == 1
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator('.dice [aria-pressed="true"]')).to_have_count(1)


def test_match_the_table(open_page, tables):
    imported(tables)
    page = open_page("/board/1", phone=True)
    page.get_by_role("button", name="Match the table").click()
    ana = page.get_by_role("group", name="Ana")
    ana.get_by_label("Helper 2").fill("9")
    ana.get_by_label("Houses on").fill("0, 7")
    ana.get_by_label("Cards").fill("50")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("dialog")).to_contain_text("more than the deck's 52 cards")
    ana.get_by_label("Cards").fill("3")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.locator("#log mark")).to_have_count(3)
    expect(page.locator("#pile")).to_have_text("39")
    expect(page.locator('.piece[data-space="9"]')).to_have_text("2")


def test_screens_stay_in_step_and_the_second_to_tap_is_told(open_page, tables):
    tables.create("board", new_game())
    first, second = open_page("/board/1"), open_page("/board/1", phone=True)
    second.click('[data-key="3"]')
    first.click('[data-key="3"]')
    first.click('[data-line="roll 3 3+0"]')
    expect(second.locator(".toast")).to_have_text("Someone else has entered that turn.")

    second.evaluate(SET_HIDDEN, True)
    tables.act(1, 1, {"lines": ["roll 1 1+0"]})
    second.click('[data-key="1"]')
    second.click('[data-line="roll 1 1+0"]')
    expect(second.locator(".toast")).to_contain_text("Someone else got there first")
    assert tables.game(1).summary.turns == 2

    tables.act(1, 2, {"lines": ["roll 1 1+0"]})
    second.evaluate(SET_HIDDEN, False)
    settle(second, 3)
    tables.delete(1)
    expect(first.locator("#offline")).to_have_text("This game has been deleted.")


def test_review_steps_by_link_key_button_slider_list_and_chart(open_page, tables):
    imported(tables, "pair Ben/roll 4 1+3/roll 2 2+0/draw/pair Ben/skip/roll 1 1+0/set Ana hand 5/roll 3 3+0")
    page = open_page("/board/1/review#turn-2")

    def expect_turn(turn, bens_pairs):
        expect(page).to_have_url(re.compile(f"#turn-{turn}$"))
        expect(page.locator("#log [aria-current]")).to_have_attribute("href", f"#turn-{turn}")
        expect(page.locator(".house")).to_have_count(bens_pairs)

    expect_turn(2, 2)
    page.keyboard.press("ArrowLeft")
    expect_turn(1, 1)
    page.get_by_role("button", name="Last").click()
    expect_turn(4, 2)
    page.get_by_role("slider").fill("0")
    expect_turn(0, 1)
    page.get_by_role("link", name="Corrected: Ana holds 5 cards.").click()
    expect_turn(3, 2)
    page.get_by_role("img", name="Pairs at the end: Ana 0, Ben 2").click()
    expect_turn(2, 2)
