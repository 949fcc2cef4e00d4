"""The review's analysis, puzzles and the players' pages."""

import html
import re

import pytest
from playwright.sync_api import expect

from companion.engine.cube.puzzles import generated, missed_in
from companion.rules.cube import legal_moves
from tests.cube_game.pages import SMALL_PHONE, hurry, tap
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game
from tests.engine.positions import LOST_GAME, easy_game
from tests.engine.quick import quick_search  # noqa: F401
from tests.support.records import stored_record


def test_advice_says_when_everything_loses(client, tables):
    game = tapped_game(tables, LOST_GAME.split())
    advice = client.get(f"/api/cube/{game.id}/advice?step=15&played=Y3").json["advice"]
    assert (advice["best"]["move"], advice["reply"], advice["chance"]) == ("Y5", "R4", 0)
    assert advice["outlook"] == "Ben cannot avoid losing"
    assert advice["text"] == (
        "It lets Ana win at once, with the left of red (white on top). "
        "Every move loses here against best play, but the centre of yellow holds out until turn 21."
    )
    assert client.get(f"/api/cube/{game.id}/advice?step=15&played=G5").json["code"] == "wrong-face"


@pytest.mark.usefixtures("quick_search")
def test_a_game_is_analysed_from_its_end(client, tables):
    address = f"/api/cube/{tapped_game(tables, LOST_GAME.split()).id}/analysis"
    ending = client.get(f"{address}?last=2").json
    assert (ending["pending"], ending["turning_point"]) == (15, None)
    assert [(turn["turn"], turn["x_chance"]) for turn in ending["turns"]] == [(16, 1), (17, 1)]
    whole = client.get(address).json
    assert (whole["pending"], len(whole["turns"]), whole["turning_point"]["turn"]) == (0, 17, 6)
    assert client.get(f"{address}?last=-3").json["turns"] == []
    assert client.get(f"/api/cube/{tapped_game(tables, [], hints=True).id}/analysis").json["turns"] == []


def test_a_wrong_defence_is_shown_its_refutation(client):
    puzzle = generated(2)
    for move in legal_moves(puzzle.position):
        verdict = client.get("/api/puzzles/2/verdict", query_string={"move": str(move)}).json
        assert verdict["outcome"] == ("solved" if move in puzzle.solutions else "wrong")
        assert verdict["outcome"] == "solved" or "wins" in verdict["text"]


@pytest.mark.parametrize(
    "address", ["0", "x", "1-1", "1-0", "99999999999", "1/verdict", "1/ways/54", "1/verdict?move=Q"]
)
def test_a_bad_puzzle_address_is_refused(client, address):
    response = client.get(f"/api/puzzles/{address}")
    assert (response.status_code in (400, 404, 422), bool(response.json["error"])) == (True, True)


def test_people_meet_their_own_mistakes_again(client, tables):
    turns = next(game for game in map(easy_game, range(20)) if any(missed_in(game)))
    missed = [turn for turn, puzzle in zip(turns, missed_in(turns), strict=True) if puzzle]
    tapped_game(tables, [str(turn.move) for turn in turns])
    game = tapped_game(tables, [str(turn.move) for turn in turns])
    listed = client.get("/api/puzzles").json["puzzles"]
    assert [puzzle["name"] for puzzle in listed] == [f"{game.id}-{turn.after.turns}" for turn in missed]
    address = f"/api/puzzles/{listed[0]['name']}"
    assert client.get(address).json["position"]["marks"] == missed[0].before.marks
    assert client.get(f"{address}/verdict", query_string={"move": str(missed[0].move)}).json["outcome"] == "wrong"


def test_a_win_in_two_is_solved_on_the_page(open_page):
    puzzle = generated(1)
    (solution,) = puzzle.solutions
    wrong = next(move for move in legal_moves(puzzle.position) if move.facelet != solution.facelet)
    page = hurry(open_page("/puzzles", **SMALL_PHONE))
    heading, play = page.locator("#heading"), page.get_by_role("button", name="Play", exact=True)
    expect(page.locator("#title")).to_have_text("Win in two")
    page.locator(f'#net [data-cell="{wrong.facelet}"]').tap()
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    expect(heading).to_have_text("That is not it")
    page.get_by_role("button", name="Try again").tap()
    tap(page, str(solution))
    expect(heading).to_have_text("Right")
    page.get_by_role("button", name="Show the solution").tap()
    play.tap()
    expect(page.locator("#story")).to_contain_text(f"{puzzle.position.player} wins")
    page.get_by_role("button", name="Next puzzle").tap()
    expect(page.locator("#title")).to_have_text("The only defence")


def cells(response):
    return [re.sub("<.*?>", "", cell) for cell in re.findall("<t[dh][^>]*>(.*?)</t[dh]>", response.text)]


def test_players_have_their_results_and_head_to_head(client, tables):
    assert "Nobody has finished a game tonight" in client.get("/players").text
    for players in (["ana", "Ben"], ["Ana", "Ben"], ["<b>/C&y", "Ana"], ["X", "O"]):
        tapped_game(tables, SHORT_GAME, players=players)
    tapped_game(tables, SHORT_GAME[:3], players=["Ben", "Ana"])
    tapped_game(tables, [], players=["Dee", "Eve"])
    stored_record(tables, f"game: cube\nX: Ben\nO: Ana\n{LOST_GAME}")

    everyone, odd = client.get("/players"), "&lt;b&gt;/C&amp;y"
    assert cells(everyone)[5::5] == ["Ana", odd, "Ben"]
    assert cells(everyone)[6:9] == ["2", "2", "2 of 4"]
    client.post("/api/import", data="game: board\ndate: 2020-01-01\nplayers: Ana@0, Ben@20\nconcede Ben")
    assert cells(client.get("/players")) == cells(everyone)
    assert cells(client.get("/players?all"))[5:10] == ["Ana", "3", "2", "2 of 4", "1 of 1"]
    ana = client.get("/players?name=ANA")
    assert "2 won, 2 lost, 1 unfinished." in ana.text
    assert cells(ana)[4:12] == ["Ben", "2", "1", "0", odd, "0", "1", "0"]
    assert "1 won, 0 lost." in client.get("/players", query_string={"name": "<b>/C&y"}).text
    assert client.get("/players?name=Dee").status_code == 404


def test_a_players_games_come_in_pages_and_no_log_is_read_for_them(client, tables, monkeypatch):
    monkeypatch.setattr("companion.web.study.PAGE_SIZE", 2)
    for _ in range(3):
        tapped_game(tables, SHORT_GAME[:1])
    monkeypatch.setattr(tables.store, "load", None)
    monkeypatch.setattr("companion.store.log.log_is_whole", None)
    first = client.get("/players?name=Ana").text
    older = client.get(html.unescape(re.search('href="([^"]*)">Older games', first)[1])).text
    assert [re.findall(r'href="/cube/(\d)', page) for page in (first, older)] == [["3", "2"], ["1"]]
    assert ("3 unfinished" in older, "Older games" in older) == (True, False)


def test_puzzles_and_players_are_for_the_host(guest):
    assert [guest.get(path).status_code for path in ("/players", "/puzzles", "/api/puzzles")] == [403] * 3
