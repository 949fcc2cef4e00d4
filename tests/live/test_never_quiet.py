"""Whatever stops the refereeing is logged, shown and said."""

import json
import re

import pytest
from playwright.sync_api import expect

from companion.cube.facelets import SOLVED, UNMARKED
from companion.live.frame_rate import TOO_SLOW
from companion.live.refereeing import Refereeing
from companion.live.restartable import Restartable
from companion.live.session import RESTARTED, Restarted, Session
from companion.referee import Found, Lost, Opened, Referee, Ruled, Status
from companion.table.cube.history import history
from tests.cube_game.stand_ins import OUTLINE, SHORT_GAME, eventually, frame, turns_of
from tests.live.film_clock import FILM_RATE, demo_frames
from tests.live.films import FILM_PATIENCE_MS
from tests.live.test_reports import replayed
from vision.cameras import Health
from vision.videos import write_video

TURNS = turns_of(SHORT_GAME)


def has_said(page, words):
    return any(words in sentence for sentence in page.evaluate("spoken"))


@pytest.mark.logs_a_failure
@pytest.mark.parametrize("method", ["see", "status", "follow"])
def test_a_referee_that_throws_is_logged_once_and_starts_again_from_the_log(
    tables, camera_game, referee, caplog, method
):
    session = Session(tables, camera_game.id, None, referee)
    referee.say(Opened(SOLVED), Ruled(TURNS[0], OUTLINE))
    session.see(frame(), [], 0.0)
    setattr(referee, method, lambda *_: 1 / 0)
    tables.act(camera_game.id, 2, {"type": "move", "move": SHORT_GAME[1]})
    session.catch_up()
    assert [call.event for step in range(3) for call in session.see(frame(), [], step)] == [Restarted()]
    assert (len(caplog.records), history(session.game)[-1].spoken) == (1, RESTARTED.text)
    delattr(referee, method)
    referee.say(Ruled(TURNS[2], OUTLINE))
    session.see(frame(), [], 4.0)
    assert (referee.told[-2:], session.game.summary.turns) == (["new", ("follow", TURNS[1].after, None)], 3)


@pytest.mark.logs_a_failure
def test_a_ruling_that_breaks_the_rules_is_an_error_of_the_referees(tables, camera_game, referee):
    session = Session(tables, camera_game.id, None, referee)
    referee.say(Opened(SOLVED), Ruled(TURNS[0], OUTLINE), Ruled(TURNS[0], OUTLINE))
    assert [type(call.event) for call in session.see(frame(), [], 0.0)] == [Opened, Ruled, Restarted]


@pytest.mark.logs_a_failure
def test_a_tracker_that_throws_is_replaced_unless_it_always_does(caplog):
    made = []
    tracker = Restartable(lambda: made.append(1))
    assert [tracker.attempt(lambda _, number: [1 / number], number) for number in (0, 1)] == [[], [1]]
    assert (len(made), len(caplog.records)) == (2, 1)
    with pytest.raises(ZeroDivisionError):
        for _ in range(100):
            tracker.attempt(lambda _: 1 / 0)


def test_a_referee_that_was_lost_before_a_restart_is_lost_after_it(tables, camera_game, referee):
    referee.say(Opened(SOLVED), Lost(1.0))
    Session(tables, camera_game.id, None, referee).see(frame(), [], 0.0)
    assert Session(tables, camera_game.id, None, Referee).status.phase == "lost"


def test_slow_frames_are_warned_of_and_one_stall_is_not(tables, camera_game, referee):
    refereeing, now = Refereeing(tables, Session(tables, camera_game.id, None, referee), None), 0.0
    for intervals, warning in (([1 / 6] * 12 + [5], None), ([0.5] * 7, TOO_SLOW), ([1 / 6] * 7, None)):
        for interval in intervals:
            refereeing.see(frame(), [], now := now + interval)
        assert tables.live(camera_game.id)["warning"] == warning


def test_a_tip_is_shown_under_the_turn_and_is_not_spoken(open_page, camera_game, referee):
    page, tip = open_page(f"/cube/{camera_game.id}"), "To begin on the white centre, show it to me bare first."
    referee.say(Opened(SOLVED), status=Status("waiting", SOLVED, UNMARKED, "Ana plays on any face.", tip=tip))
    expect(page.locator("#prompt")).to_contain_text(f"Place a marker, and twist. {tip}")
    assert tip not in " ".join(page.evaluate("spoken"))


def test_the_table_says_that_it_is_lost_or_slow_and_shows_it_until_it_is_over(
    open_page, camera_game, referee, monkeypatch
):
    page = open_page(f"/cube/{camera_game.id}")
    referee.say(Opened(SOLVED))
    expect(page.locator("#prompt h1")).to_contain_text("Ana plays")
    referee.say(Lost(1.0), status=Status("lost", SOLVED, UNMARKED, "Show me red."))
    expect(page.locator('#prompt[data-tone="danger"]')).to_contain_text("I have lost track of the gameShow me red.")
    referee.say(Found())
    expect(page.locator("#prompt h1")).to_contain_text("Ana plays")
    monkeypatch.setattr("companion.live.frame_rate._SLOW", 100)
    monkeypatch.setattr("companion.live.frame_rate._QUICK_AGAIN", 100)
    expect(page.locator("#camera-notice")).to_have_text(TOO_SLOW)
    assert [words.split(".")[0] for words in page.evaluate("spoken")[-3:]] == [
        "I have lost track of the game",
        "I have found the game again",
        "Pictures are coming slowly",
    ]


@pytest.fixture(scope="module")
def spliced(tmp_path_factory):
    """The demo's first turns, and from 19 s on a moment near its end, for 12 s."""
    frames, path = demo_frames(), tmp_path_factory.mktemp("films") / "spliced.mp4"
    ending = frames[-5 * FILM_RATE : -4 * FILM_RATE]
    write_video(path, frames[: 19 * FILM_RATE] + ending * 12, FILM_RATE)
    return path


def test_the_command_says_where_a_video_lost_it_and_its_report_replays(cli, tables, spliced):
    *_, lost, stored = map(json.loads, cli("referee", spliced, "--json", "--report").stdout.splitlines())
    assert (lost["event"], stored["lost_at"]) == ("lost", lost["since"])
    assert 19 <= lost["since"] < 21 and lost["t"] == pytest.approx(lost["since"] + 10, abs=0.5)
    assert [entry.data for entry in replayed(stored["report"], tables).entries] == [
        entry.data for entry in tables.game(1).entries[:-1]
    ]


def test_the_page_says_where_a_video_lost_it_and_saves_a_report(open_page, services, spliced):
    token = services.uploads.begin(spliced.name, spliced.stat().st_size)
    services.uploads.add(token, 0, spliced.read_bytes())
    page = open_page(f"/cube/{services.videos.referee(token, {}).id}")
    expect(page.locator("#prompt h1")).to_contain_text("into the video.", timeout=FILM_PATIENCE_MS)
    assert re.search(r"after turn \d, 0:(19|20) into", page.inner_text("#prompt h1"))
    page.get_by_role("button", name="It got this wrong").click()
    expect(page.get_by_role("dialog")).to_contain_text("The report is saved")


def test_what_a_report_needs_outlives_turning_the_camera_off_and_on(client, services, camera_game):
    def sightings():
        return services.recorders.recording(camera_game.id).sightings

    for starts in (1, 2):
        client.post(f"/api/cube/{camera_game.id}/watch")
        eventually(lambda: client.post(f"/api/cube/{camera_game.id}/reports").status_code == 201)
        eventually(lambda: sum(each.is_first for each in sightings()) == starts)  # noqa: B023
        client.delete(f"/api/cube/{camera_game.id}/watch")
    assert sightings()[0].revision == 0


def test_a_deleted_game_lets_go_of_a_camera_that_gives_no_picture(client, services, rig, camera_game):
    rig.health = Health("stalled", "The camera has stopped.")
    services.games.watch(camera_game)
    eventually(lambda: rig.open)
    client.delete(f"/api/games/{camera_game.id}")
    eventually(lambda: not rig.open)
