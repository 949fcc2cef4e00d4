"""The Playtest page and its routes."""

import json
import shlex

import pytest
from playwright.sync_api import expect

ENDLESS = {"game": "cube", "players": ["random"] * 2, "rules": [{}, {"faces": "1"}], "games": 1_000_000}


@pytest.fixture(autouse=True)
def stopped_afterwards(client):
    yield
    client.delete("/api/playtest")


def test_a_comparison_is_charted_and_matches_the_command_that_it_shows(open_page, cli):
    page = open_page("/playtest", phone=True)
    page.get_by_label("The board game").check()
    page.get_by_role("group", name="Rules B").get_by_label("Pairs to win").select_option("4")
    page.locator("[name=seats]").select_option("3")
    page.get_by_label("Games for each set").fill("12")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#status")).to_have_text("Played 24 games.")

    page.reload()
    expect(page.locator("#compared")).to_contain_text(
        "Rules B. A house is built: under the main piece. Pairs to win: 4."
    )
    expect(page.get_by_role("group", name="Rules B").get_by_label("Pairs to win")).to_have_value("4")
    _, *command = shlex.split(page.locator("#commands code").last.inner_text())
    report = json.loads(cli(*command, "--workers", 1, "--json").stdout)
    figures = report["against"]
    assert figures["rules"]["pairs"] == "4"
    expect(page.locator("#verdict dd")).to_have_text([each["text"] for each in report["verdicts"]])
    expect(page.locator("#wins [data-set=B] > :last-child")).to_have_text(
        [f"{won / 12:.1%}" for won in figures["wins"]]
    )
    expect(page.locator("#lengths [data-set=B]")).to_contain_text(f"median {figures['turns_median']:g} turns")
    expect(page.locator("#events dt")).to_have_count(len(figures["events"]))
    page.get_by_label("What to count on each space").select_option("tolls")
    expect(page.locator("#spaces [data-set=B] li b").first).to_have_text(f"{max(figures['spaces']['tolls']):.2f}")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_long_comparison_shows_its_games_so_far_and_can_be_stopped(open_page):
    page = open_page("/playtest")
    page.get_by_label("Games for each set").fill("1000000")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#verdict")).to_contain_text("The first player wins")
    expect(page.locator("#spaces-panel")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#status")).to_contain_text("Stopped after")
    expect(page.locator("#verdict")).to_be_visible()


def test_every_rule_is_tried_and_ranked(open_page):
    page = open_page("/playtest", phone=True)
    page.get_by_label("Games for each set").fill("4")
    page.get_by_role("button", name="Try every rule").click()
    expect(page.locator("#ranking tbody tr")).to_have_count(8)
    expect(page.locator("#ranking")).to_contain_text("The first marker: not on a centre.")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_new_comparison_replaces_the_one_under_way(app, client):
    assert client.get("/api/playtest").json["state"] == "idle"
    assert client.post("/api/playtest", json=ENDLESS).json["state"] == "running"
    first = app.extensions["playtest"]
    assert client.post("/api/playtest", json=ENDLESS | {"games": 999_999}).json["total"] == 1_999_998
    assert first.report()["state"] == "stopped"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"game": "chess"}, "game"),
        ({"players": ["random"]}, "players"),
        ({"players": ["random", "<b>"]}, "level"),
        ({"rules": [{}]}, "bad-request"),
        ({"rules": [{}, {"pairs": "4"}]}, "house-rule"),
        ({"games": -1}, "games"),
        ({"seed": "x"}, "bad-request"),
    ],
)
def test_a_bad_request_leaves_the_comparison_running(client, change, code):
    client.post("/api/playtest", json=ENDLESS)
    assert client.post("/api/playtest", json=ENDLESS | change).json["code"] == code
    assert client.get("/api/playtest").json["state"] == "running"


def test_only_the_host_may_playtest(guest):
    assert guest.post("/api/playtest", json=ENDLESS).status_code == 403
