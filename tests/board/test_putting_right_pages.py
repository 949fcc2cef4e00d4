"""The board game's lesson, and putting things right on its page, in Chromium."""

from playwright.sync_api import expect

from companion.table import players
from tests.board.players import imported, new_game, stacked_game, tap
from tests.support.screens import hurry, settle

QUICK = "import('/static/js/board/game.js').then(({ pace }) => Object.assign(pace, { leastMs: 0, perLetterMs: 0 }))"


def test_the_lesson_goes_from_the_first_roll_to_a_pair_a_house_and_a_toll(open_page, tables):
    page = open_page("/", phone=True)
    page.get_by_role("button", name="Learn in 3 minutes").click()
    expect(page.locator("#hand .card")).to_have_count(6)
    hurry(page)
    page.evaluate(QUICK)
    while (revision := tables.game(1).revision) < 19:  # fourteen choices and five throws
        settle(page, revision)
        if page.locator("#lesson").count():
            page.locator("#prompt .primary:enabled").click()
        expect(page.locator("main")).not_to_have_attribute("data-revision", str(revision))
    expect(page.locator("#lesson")).to_contain_text("That is the whole game")
    learner, computer = tables.game(1).state.position.players
    assert [(house.space, house.rank) for house in (*learner.houses, *computer.houses)] == [
        (7, "K"),
        (21, "9"),
        (22, "3"),
    ]
    assert "Learner pays Computer a toll of one card." in " ".join(page.evaluate("spoken"))
    assert not players.players(tables.store)


def test_a_game_against_computers_has_its_hand_when_it_is_resumed_or_rematched(open_page, tables):
    request = new_game("dealt", ("Ana", "Computer A", "Computer B"))
    for player in request["players"][1:]:
        player["computer"] = "medium"
    tables.create("board", request)
    page = open_page("/", phone=True, viewport={"width": 360, "height": 740})
    page.get_by_role("link", name="Resume").click()
    expect(page.locator("#hand")).to_contain_text("Ana, your hand")
    assert page.locator(".score-name b").evaluate_all("(names) => names.every((b) => b.scrollWidth <= b.clientWidth)")
    page.goto(f"/board/{tables.rematch(1).id}")
    expect(page.locator("#hand")).to_contain_text("Ana, your hand")


def test_there_is_one_die_and_a_number_can_be_cleared(open_page, tables, client, monkeypatch):
    monkeypatch.setattr(imported(tables).kind.chance, "choice", lambda _: 5)
    page = open_page("/board/1")
    hurry(page)
    chosen = page.locator('.dice [aria-pressed="true"]')
    page.click('[data-key="6"]')
    page.get_by_role("button", name="Clear the 6").click()
    expect(page.get_by_role("button", name="Roll")).to_be_enabled()
    page.click('[data-key="6"]')
    client.post("/api/board/1/die", json={"revision": 0})
    expect(chosen).to_have_attribute("data-key", "5")
    page.click('[data-key="6"]')
    expect(page.locator("#prompt .notice")).to_have_text("The die shows 5. Playing 6 is logged as an override.")
    page.locator(".split").first.click()
    expect(page.locator("#log mark")).to_contain_text("overrides the die's 5")


def test_a_late_pair_asks_where_it_came_from_and_quick_undos_all_count(open_page, tables):
    imported(tables, "roll 1 1+0/roll 2 1+1/draw/roll 1 1+0")
    page = open_page("/board/1")
    page.get_by_role("button", name="Pair for Ben").click()
    page.get_by_role("button", name="It was dealt").click()
    expect(page.locator("#caption")).to_contain_text("builds on Free Parking")
    box = page.locator("#undo").bounding_box()
    for _ in range(4):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
    settle(page, 9)
    assert len(tables.game(1).steps) == 1


def test_undoing_a_win_says_first_that_the_hands_were_open(open_page, tables):
    tap(tables, stacked_game(tables), "concede Ben")
    page = open_page("/board/1")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("Every hand has been open")
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    settle(page, 2)
