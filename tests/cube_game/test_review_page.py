"""The review page in Chromium."""

import pytest
from playwright.sync_api import expect

from companion.cube.facelets import SOLVED
from companion.live.session import Session
from companion.referee import Faulted, Opened, Repaired, Ruled, Step, Withdrawn
from tests.cube_game.pages import SMALL_PHONE, hurry
from tests.cube_game.stand_ins import OUTLINE, SHORT_GAME, frame, tapped_game, turns_of
from tests.cube_game.test_disputes import FACES
from tests.engine.positions import LOST_GAME
from tests.engine.quick import quick_search  # noqa: F401

TURNS = turns_of(SHORT_GAME)

pytestmark = pytest.mark.usefixtures("quick_search")

# Where each tile of the solid cube is on the screen, with its colour's letter.
PLACES = """() => [...document.querySelectorAll(".solid .tile")].map((tile) => {
  const { x, y, width, height } = tile.getBoundingClientRect();
  return [tile.textContent, x + width / 2, y + height / 2];
})"""


def colours(page):
    return "".join(page.locator("#net .letter").all_text_contents())


@pytest.fixture
def game(tables):
    return tapped_game(tables, SHORT_GAME)


def test_stepping_through_placement_twists_and_scoring(open_page, game):
    page = open_page(f"/cube/{game.id}/review#turn-0")
    heading = page.locator("#heading")
    expect(heading).to_have_text("The opening")
    for step in ("placement", "twist", "twist", "scoring"):
        page.keyboard.press("ArrowRight")
        expect(heading).to_have_text(f"Turn 1: {step}")
    assert (colours(page), page.url[-7:]) == (TURNS[0].after.colours, "#turn-1")
    page.keyboard.press("ArrowDown")
    expect(heading).to_have_text("Turn 2: scoring")

    page.locator('#log a[href="#turn-10"]').click()
    expect(page.locator("#story")).to_contain_text("Ana's line takes blue.")
    expect(page.locator("#solid .line.lit")).to_have_count(1)
    page.get_by_role("slider").press("End")
    expect(page.locator("#story")).to_contain_text("Ana wins, 3 to 0.")
    assert colours(page) == TURNS[-1].after.colours


def test_a_line_that_did_not_score_says_why(open_page, tables):
    page = open_page(f"/cube/{tapped_game(tables, [*SHORT_GAME[:10], 'G1']).id}/review#turn-11")
    expect(page.locator("#story")).to_contain_text("Ana's line on blue does not score: it is spent")
    expect(page.locator("#net .line.dead")).to_have_count(1)


def test_it_opens_on_the_turning_point_from_which_other_moves_can_be_tried(open_page, tables):
    game = tapped_game(tables, LOST_GAME.split())
    page = hurry(open_page(f"/cube/{game.id}/review"))
    expect(page.locator("#result")).to_have_text("Ana wins, 3 to 1.")
    expect(page.locator("#turning-point")).to_have_text("Turning point: turn 6. Ben gave a face away.")
    expect(page.locator("#heading")).to_have_text("Turn 6: scoring")
    expect(page.locator("#story")).to_contain_text("Ben marks the centre of orange.")
    expect(page.locator('#log a[href="#turn-6"]')).to_contain_text("Gave a face away")
    expect(page.locator('#graph a[href="#turn-6"]')).to_have_attribute("data-tone", "warning")

    ringed = page.locator("#net .ring").bounding_box()
    page.mouse.click(ringed["x"] + ringed["width"] / 2, ringed["y"] + ringed["height"] / 2)
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#heading")).to_have_text("Trying another turn 6")
    tapped = page.locator("#story").text_content()
    page.get_by_role("button", name="Back to the game").click()
    page.get_by_role("button", name="Better move").click()
    expect(page.locator("#story")).to_have_text(tapped)
    expect(page.locator("#heading")).to_have_text("Trying another turn 6")
    page.locator("#net [role=button]").first.click()
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#net .cell .marker")).to_have_count(7)
    page.get_by_role("button", name="Back to the game").press("Enter")
    expect(page.locator("#heading")).to_have_text("Turn 6: scoring")
    expect(page.locator("#heading")).to_be_focused()
    assert tables.game(game.id).revision == game.revision

    page.get_by_role("button", name="Try again").click()
    page.wait_for_url(f"**/cube/{game.id + 1}")
    again = tables.game(game.id + 1).state
    assert (again.position, again.computer.player) == (game.steps[4].after.position, "X")


def test_an_open_review_follows_its_game(open_page, tables):
    game = tapped_game(tables, SHORT_GAME[:2], hints=True)
    page = open_page(f"/cube/{game.id}/review")
    expect(page.locator("#result")).to_have_text("Unfinished after 2 turns.")
    expect(page.locator("#search")).to_contain_text("of 2 turns")
    page.route("**/analysis?*", lambda route: route.abort(), times=1)
    game = tables.act(game.id, game.revision, {"type": "move", "move": SHORT_GAME[2]})
    expect(page.locator("#heading")).to_have_text("Turn 3: scoring")
    expect(page.locator("#search")).to_contain_text("of 3 turns")
    tables.undo(game.id, game.revision)
    expect(page.locator("#log .taken-back")).to_have_count(1)
    expect(page.locator("#graph a")).to_have_count(2)


def test_on_a_phone_the_cube_and_the_buttons_stay_in_view(open_page, game):
    page = hurry(open_page(f"/cube/{game.id}/review#turn-0", **SMALL_PHONE))
    page.locator('#net [data-cell="18"]').tap()
    expect(page.get_by_role("button", name="Try it")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Cancel").tap()
    page.locator('#log a[href="#turn-13"]').tap()
    expect(page.locator("#heading")).to_have_text("Turn 13: scoring")
    for part in ("#stage", "#stepper"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("move", ["G2", "G6", "R1"])
def test_an_animated_twist_ends_where_the_next_position_is_drawn(open_page, tables, move):
    page = open_page(
        f"/cube/{tapped_game(tables, [move]).id}/review#turn-1-1", reduced_motion="no-preference", solid=True
    )
    expect(page.locator("#heading")).to_have_text("Turn 1: placement")
    animated, drawn = page.evaluate(
        f"""async () => {{
          for (const animation of document.getAnimations()) animation.finish();
          document.querySelector('[data-go="next"]').click();
          const [twist] = document.querySelector(".layer").getAnimations();
          twist.currentTime = twist.effect.getTiming().duration - 0.01;
          const animated = ({PLACES})();
          twist.finish();
          await new Promise((resume) => setTimeout(resume));
          for (const animation of document.getAnimations()) {{ animation.pause(); animation.currentTime = 0; }}
          return [animated, ({PLACES})()];
        }}"""
    )
    for colour, x, y in animated:
        assert any(colour == other and abs(x - u) + abs(y - v) < 3 for other, u, v in drawn)


def test_the_solid_cube_can_be_dragged_round_and_tapped(open_page, game):
    page = open_page(f"/cube/{game.id}/review#turn-0", solid=True)
    expect(page.locator("#heading")).to_have_text("The opening")
    box = page.locator(".solid").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x + 140, y)
    page.mouse.down()
    page.mouse.move(x + 30, y, steps=3)
    page.mouse.up()
    expect(page.locator("#picker")).to_be_hidden()
    page.mouse.click(x, y + 30)
    expect(page.locator("#picker .move").first).to_contain_text("R")


def test_faults_withdrawals_and_overrides_are_in_place_with_their_pictures(open_page, tables, camera_game, referee):
    fault = Faulted("wrong-face", "That is the wrong face.", (Step("remove", "Take it off."),), OUTLINE)
    first = Ruled(TURNS[0], OUTLINE)
    referee.say(Opened(SOLVED), Ruled(turns_of(["G5"])[0], OUTLINE), Withdrawn(1), first, fault, Repaired())
    session = Session(tables, camera_game.id, None, referee)
    for seconds in range(3):
        session._clips.see(frame(), FACES, seconds)
    session.see(frame(), [], 3.0)
    tables.act(camera_game.id, 6, {"type": "move", "move": SHORT_GAME[1]})

    page = open_page(f"/cube/{camera_game.id}/review#turn-1", phone=True)
    expect(page.locator("#log .badge:not(.mistake)")).to_have_text(
        ["Withdrawn", "Fault", "Repaired", "Override: tapped"]
    )
    expect(page.locator("#log .taken-back")).to_contain_text("G5")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#story")).to_have_text("That is the wrong face.Take it off.")
    expect(page.locator("#ruling h3")).to_have_text(["Due from Ben", "Done instead", "As seen"])
    expect(page.locator(".clip img")).to_have_attribute("src", f"/api/games/{camera_game.id}/pictures/5")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    hurry(page).get_by_role("button", name="Earlier picture").click()
    page.get_by_title("Enlarge").click()
    expect(page.get_by_role("dialog").locator("img")).to_have_css("object-position", "50% 0px")


def test_show_me_opens_the_last_ruling_and_the_review_stays_on_it(open_page, tables, camera_game, referee):
    table = open_page(f"/cube/{camera_game.id}")
    referee.open_and_rule(SHORT_GAME[:2])
    expect(table.locator("#log li")).to_have_count(3)
    with table.expect_popup() as popup:
        table.get_by_role("link", name="Show me").click()
    page = popup.value
    expect(page.locator("#ruling h3")).to_have_text(["Due from Ben", "Done by Ben"])
    expect(page.locator("#no-advice")).to_be_visible()
    referee.say(Withdrawn(2), Ruled(turns_of([SHORT_GAME[0], "B5"])[1], OUTLINE))
    expect(page.locator("#heading")).to_have_text("A turn taken back ")
    expect(page.locator("#ruling")).to_contain_text("Ben marks the right of blue")


def test_on_the_smallest_phone_with_the_longest_name_all_stays_in_reach(open_page, tables):
    game = tapped_game(tables, [], players=["W" * 39, "Ben"], hints=True)
    page = hurry(open_page(f"/cube/{game.id}", phone=True, viewport={"width": 320, "height": 568}))
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#log")).to_contain_text("A hint")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.locator("#net [role=button]:visible").first.tap()
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    page.goto(f"/cube/{game.id}/review")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "A hint")
    page.goto("/")
    page.get_by_label("More for game 1").tap()
    expect(page.get_by_role("button", name="Delete")).to_be_in_viewport(ratio=0.9)
