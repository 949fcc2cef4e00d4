"""The board game in a real browser."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from companion.table import Viewer
from companion.table.board import BoardKind
from companion.table.board.die import thrown
from companion.table.registry import KINDS
from tests.board.players import NAMES, cards_in, imported, new_game, random_request, stacked_game, tap
from tests.support.screens import hurry, settle

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter((element) => element.getBoundingClientRect().width > 0)
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map((element) => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1)))"""


def said(page):
    return list(filter(None, page.evaluate("spoken")))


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


def test_a_game_with_real_cards_takes_at_most_three_taps_a_turn(open_page, tables):
    chance = Random(1)
    page = open_page("/board/new", phone=True)
    set_up(page, ["Ana", "Ben"], "Four pairs")
    page.get_by_role("button", name="Start the game").click()
    settle(page, 0)
    hurry(page)
    page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    page.get_by_role("button", name="Pair for Ben").click()
    settle(page, 1)
    tap(tables, tables.game(1), "set Ana houses 0 0", "set Ben houses 20 20")
    settle(page, revision := 2)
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
    set_up(table, ["Ana", "Ben"], "Deal for us", "Four pairs")
    table.get_by_role("button", name="Start the game").click()
    links = []
    for name in ("Ana", "Ben"):
        table.get_by_role("dialog").get_by_role("button", name=name).click()
        expect(table.get_by_role("img", name=f"QR code for {name}")).to_be_visible()
        links.append(table.get_by_role("link", name="Open on this computer").get_attribute("href"))
    table.get_by_role("button", name="Done").click()
    players = [open_page(links[0], guest=True, phone=True), open_page(links[1], guest=True)]
    for page in players:
        hurry(page)

    held = [set(), set()]
    while True:
        game = tables.game(1)
        for seat, hand in enumerate(game.state.cards.hands):
            held[seat] |= set(hand)
        position = game.state.position
        if position.winner:
            break
        # The pages play its start and its end, and only watch the rest.
        if game.revision > 6 and max(len(player.houses) for player in position.players) < 3:
            tables.act(1, game.revision, random_request(game.state, chance), Viewer(position.chooser))
            continue
        page = players[position.chooser]
        settle(page, game.revision)
        shown = page.locator("#hand .card").evaluate_all("cards => cards.map((card) => card.dataset.card)")
        assert tuple(shown) == game.state.cards.hands[position.chooser]
        if game.revision % 15 == 5:
            for route in ("review", "export/record", "export/json", "export/csv"):
                assert page.evaluate("(url) => fetch(url).then((reply) => reply.text())", f"/api/games/1/{route}")
        if position.waiting == "roll":
            roll(page, chance)
        else:
            page.locator(".ranks .button, [data-outcome]").first.click()
        settle(page, game.revision + 1)

    for page in (table, *players):
        expect(page.locator("#prompt")).to_contain_text(f"{position.winner.name} wins!")
    cards_by_cookie = {
        re.sub("-[^-]{8}=.*|=.*", "", cookie): cards_in("".join(chunks)) for cookie, chunks in received.items()
    }
    assert cards_by_cookie.keys() == {"", "host", "ticket-1-0", "ticket-1-1"}
    assert cards_by_cookie[""] == cards_by_cookie["host"] == set()
    for seat in (0, 1):
        assert set() < cards_by_cookie[f"ticket-1-{seat}"] <= held[seat]
    assert said(players[0]) == []

    table.get_by_role("button", name="Rematch").click()
    for page, name in zip(players, game.summary.players, strict=True):
        expect(page).to_have_url(re.compile("/board/2"))
        expect(page.locator("#hand h2")).to_have_text(f"{name}, your hand")


def test_set_up_for_three_with_the_coin_the_roll_and_house_rules(open_page, tables):
    page = open_page("/board/new", phone=True)
    set_up(page, ["Ana", "Ben", "ana"], "Under the main piece", "Up to the roll")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#problem")).to_contain_text("Two players are called")
    page.get_by_role("textbox", name="Player 3").fill("Cy")
    page.select_option("#colour-2", "red")
    page.get_by_role("button", name="Toss the coin again").click()
    corner = {"Jail": 10, "Go to Jail": 30}[re.search(r"Cy on (.*)\.", page.inner_text("#seating"))[1]]
    page.get_by_role("button", name="Roll for first").click()
    first = "Ben" if "Ana goes first" in page.inner_text("#rolls") else "Ana"
    page.select_option("#first", label=first)
    expect(page.locator("#rolls")).not_to_contain_text("goes first")
    page.get_by_text("Use the names on your own board").click()
    page.get_by_label("The first red").fill("Strand")
    page.get_by_role("link", name="Rules").click()
    page.goto("/board/new")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#prompt h2")).to_have_text(f"{first} to roll")
    setup = tables.game(1).setup
    assert {"name": "Cy", "corner": corner, "colour": "red"} in setup["players"]
    assert setup["rules"] == {"house": "main", "split": "up-to", "ask": "any", "pairs": "6"}
    assert setup["spaces"] == {"21": "Strand"}


def test_a_turn_by_keyboard_with_a_toll_waived_and_a_rank_named(open_page, tables):
    imported(tables, "set Ben houses 1/set Ben pieces 3 20 20")
    page = open_page("/board/1")
    settle(page, 2)
    page.keyboard.press("4")
    expect(page.locator('[data-line="roll 4 1+3"]')).to_contain_text("First brown · toll to BenSecond brown · ask Ben")
    page.focus('[data-line="roll 4 1+3"]')
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Waive Ben's toll").click()
    settle(page, 4)
    page.select_option("#rank", "Q")
    page.click('[data-outcome="hit-pair"]')
    settle(page, 5)
    game = tables.game(1)
    assert game.kind.write_record(game).endswith("roll 4 1+3\nskip\nask Ben hit Q\npair Ana Q\n")
    assert said(page) == [
        "Ana pays Ben a toll of one card. Ana may ask Ben on the second brown.",
        "Ana may ask Ben on the second brown.",
        "Ana lays a first pair, queens, and builds on the second brown. Ben to roll.",
    ]

    page.reload()
    expect(page.locator("#caption")).to_contain_text("queens")
    assert said(page) == []
    page.get_by_role("button", name="Say it again").click()
    page.get_by_role("button", name="Mute").click()
    page.get_by_role("button", name="Pair for Ben").click()
    expect(page.locator("#caption")).to_contain_text("Ben lays a second pair")
    assert len(said(page)) == 1


def test_a_rolled_die_shows_on_every_screen_and_outlasts_anothers_tap(open_page, tables):
    imported(tables)
    first, second = open_page("/board/1"), open_page("/board/1", phone=True)
    settle(first, 0)
    first.keyboard.press("Shift+R")
    settle(second, 1)
    second.get_by_role("button", name="Pair for Ben").click()
    for page in (first, second):
        settle(page, 2)
        expect(page.locator('.dice [aria-pressed="true"]')).to_have_attribute("data-key", str(thrown(tables.game(1))))
    expect(first.locator(".split").first).to_be_focused()


def test_match_the_table_offers_what_the_real_space_gives(open_page, tables):
    imported(tables, "roll 6 6+0")
    page = open_page("/board/1", phone=True)
    page.get_by_role("button", name="Match the table").click()
    ana = page.get_by_role("group", name="Ana")
    ana.get_by_label("Main piece").select_option(label="First question mark")
    ana.get_by_label("House 1").select_option(label="Go")
    ana.get_by_label("House 2").select_option(label="First station")
    ana.get_by_label("Cards").fill("50")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("dialog")).to_contain_text("more than the deck's 52 cards")
    ana.get_by_label("Cards").fill("3")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.locator("#log mark")).to_have_count(3)
    expect(page.locator("#pile")).to_have_text("39")
    expect(page.locator("#prompt h2")).to_have_text("Ana to draw")


def test_an_ask_is_undone_when_the_other_phone_agrees(open_page, client, tables):
    game = tap(tables, tap(tables, stacked_game(tables), "set Ben pieces 4 20 20"), "roll 4 1+3", seat=0)
    tap(tables, game, seat=0, ask={"opponent": 1, "rank": "3"})
    codes = client.get("/api/games/1/invitations").json["invitations"]
    ana, ben = (open_page(code["path"], guest=True, phone=True) for code in codes[:2])
    ana.get_by_role("button", name="Undo").click()
    expect(ana.locator("#undo-request")).to_contain_text("Another player or the host must agree.")
    expect(ana.get_by_role("button", name="Agree")).to_have_count(0)
    ben.get_by_role("button", name="Agree").click()
    expect(ana.locator("#prompt h2")).to_have_text("Your turn to ask")
    expect(ana.locator("#log")).to_contain_text("Taken back for Ana, with Ben's agreement")
    assert ana.evaluate(SMALLEST_TEXT) >= 12


def test_one_person_plays_the_computer_on_the_host_and_can_undo_its_move(open_page, tables, monkeypatch):
    monkeypatch.setitem(KINDS, "board", BoardKind(Random(0)))
    page = open_page("/board/new")
    page.clock.install()
    set_up(page, ["Ana"])
    page.select_option("#computer-1", "hard")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#hand h2")).to_have_text("Ana, your hand")
    page.click('[data-key="1"]')
    page.click('[data-line="roll 1 1+0"]')
    expect(page.locator("#log")).to_contain_text("Computer rolls")
    assert "Computer rolls" in said(page)[-1]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#prompt")).to_contain_text("The computer waits while you undo.")
    page.clock.run_for(10_000)
    assert tables.game(1).summary.turns == 1
    page.get_by_role("button", name="Let it play").click()
    expect(page.locator("#log")).to_contain_text("Computer rolls")


def test_a_move_whose_reply_is_lost_is_shown_and_not_reported_as_failed(open_page, tables):
    imported(tables)
    page = open_page("/board/1")
    settle(page, 0)
    page.evaluate(SET_HIDDEN, True)  # no event stream either
    page.route("**/actions", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Pair for Ben").click()
    settle(page, 1)
    expect(page.locator(".toast")).to_have_count(0)
    page.route("**/actions", lambda route: route.abort())
    page.get_by_role("button", name="Pair for Ana").click()
    expect(page.locator(".toast")).to_contain_text("did not reach")


def test_on_a_phone_no_text_is_under_12_pixels_and_a_reviews_text_is_in_view(open_page, tables):
    game = tables.create("board", new_game(names=NAMES) | {"spaces": {"1": "Old Kent Road"}})
    tap(tables, tap(tables, game, "pair Ben 10"), "roll 4 1+3")
    page = open_page("/board/1", phone=True, viewport={"width": 390, "height": 720})
    page.click('[data-key="2"]')
    assert page.evaluate(SMALLEST_TEXT) >= 12
    page.goto("/board/1/review")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#story")).to_have_text("Ana rolls 4 and splits 1 + 3.")
    for part in ("#story", "#board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate(SMALLEST_TEXT) >= 12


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
