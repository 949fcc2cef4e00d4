"""The demo film through the real tracker and referee: from the command line, as the camera, and as an upload."""

import json
import re
import subprocess
import sys
import threading
from itertools import islice

import pytest
from playwright.sync_api import expect

from companion.live.camera_games import DEMO_FILM
from companion.live.recordings import referee_video
from companion.live.uploads import MAX_VIDEO_BYTES
from companion.referee import Referee
from tests.cube_game.stand_ins import DEMO_MOVES, DEMO_RECORD, PATIENCE_S, eventually, frame, turns_of
from tests.live.films import FILM_PATIENCE_MS
from vision.videos import Video, write_video

POSITION = ("turn", "player", "colours", "marks", "won", "must_play", "result")


@pytest.fixture
def referee():
    return Referee


def positions(result):
    lines = map(json.loads, result.stdout.splitlines())
    return [{key: line[key] for key in POSITION} for line in lines if line["event"] == "turn"]


def test_a_refereed_film_is_stored_and_its_export_replays_to_the_same_positions(
    cli, refereed_demo, tmp_path, monkeypatch
):
    refereed, game = refereed_demo.result, refereed_demo.game
    assert (refereed.exit_code, json.loads(refereed.stdout.splitlines()[-1])["lost_at"]) == (0, None)
    monkeypatch.setenv("COMPANION_DATA", str(refereed_demo.folder))
    cli("export", 1, "-o", tmp_path / "game.txt")
    exported, truth = cli("check", tmp_path / "game.txt", "--json"), cli("check", DEMO_RECORD, "--json")
    assert positions(refereed) == positions(exported) == positions(truth)
    times = [json.loads(line).get("t") for line in refereed.stdout.splitlines()[:-1]]
    assert times == sorted(times)
    assert all(step.entry.has_picture for step in game.steps)
    assert game.summary.players == ("Ana", "Ben")


def test_the_demo_plays_as_the_camera_to_its_winner(open_page, services, monkeypatch):
    monkeypatch.setattr(services.cameras.usual, "picture", lambda: None)  # it is tested elsewhere
    page = open_page(f"/cube/{services.games.start_demo().id}")
    end = turns_of(DEMO_MOVES)[-1].after
    winner = {"X": "Cross", "O": "Nought"}[end.result]
    expect(page.locator("#prompt h1")).to_contain_text(f"{winner} wins", timeout=FILM_PATIENCE_MS)
    expect(page.locator('#log [data-type="move"]')).to_have_count(len(DEMO_MOVES))
    expect(page.locator("#score [data-colour]")).to_have_count(len(end.won))
    spoken = page.evaluate("spoken")
    assert " takes " in " ".join(spoken[:-1])
    assert f"{winner} wins" in spoken[-1]


def test_a_video_given_on_the_page_is_refereed_with_progress(open_page, monkeypatch, tmp_path):
    progress_seen = threading.Event()

    def pausing(*arguments):
        for call in referee_video(*arguments):
            yield call
            progress_seen.wait(PATIENCE_S)

    monkeypatch.setattr("companion.live.video_games.referee_video", pausing)
    write_video(clip := tmp_path / "our game.mp4", (f.image for f in islice(Video(DEMO_FILM).frames(10), 220)), 10)
    (notes := tmp_path / "notes.mp4").write_text("not a video")
    page = open_page("/cube/new")
    page.get_by_label("From a video").check()
    for path in (notes, clip):
        page.locator("#video").set_input_files(path)
        page.get_by_role("button", name="Referee the video").click()
        if path is notes:
            expect(page.locator("#problem")).to_contain_text("notes.mp4 is cut off, or is not a video")
    expect(page.locator("#prompt progress")).to_have_attribute("value", re.compile(r"0\.\d"), timeout=FILM_PATIENCE_MS)
    progress_seen.set()
    expect(page.locator("#prompt h1")).to_contain_text("plays on", timeout=FILM_PATIENCE_MS)
    expect(page.locator('#log [data-type="move"]').last).to_contain_text(DEMO_MOVES[0])
    assert page.evaluate("spoken") == []


def test_an_upload_is_checked_and_leaves_nothing_behind(client, services, tables, tmp_path, monkeypatch):
    (copies := tmp_path / "copies").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(copies))
    write_video(clip := tmp_path / "empty room.mp4", [frame()] * 5, 10)
    data = clip.read_bytes()
    assert client.post("/api/cube/videos", json={"name": "a", "size": MAX_VIDEO_BYTES + 1}).status_code == 413
    dropped, token = (services.uploads.begin(clip.name, len(data)) for _ in range(2))
    assert client.post(f"/api/cube/videos/{dropped}/0", data=data).status_code == 404
    assert client.post(f"/api/cube/videos/{token}/5", data=data[5:]).status_code == 400
    assert client.post(f"/api/cube/videos/{token}/0", data=data + b"more").status_code == 400
    for offset, piece in ((0, data[:5]), (5, data[5:])):
        client.post(f"/api/cube/videos/{token}/{offset}", data=piece)
    game_id = client.post(f"/api/cube/videos/{token}", json={"setup": {}}).json["id"]
    assert eventually(lambda: client.get(f"/api/games/{game_id}").json.get("error")).startswith(
        "empty room.mp4 has no game"
    )
    assert tables.store.games() == []
    assert not list(copies.iterdir())


def test_a_video_without_a_game_gets_one_sentence_and_stores_nothing(cli, tmp_path):
    write_video(clip := tmp_path / "room.mp4", [frame()] * 5, 10)
    for arguments, cause in (
        ([clip], "room.mp4 has no game"),
        ([tmp_path / "gone.mp4"], "gone.mp4 does not exist"),
        ([clip, "--profile", "kitchen"], "no profile named kitchen"),
    ):
        result = cli("referee", *arguments, "--json")
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
        assert cause in result.stderr
    assert cli("games", "--json").stdout == ""
    assert "gone.mp4 does not exist" in cli("serve", "--no-browser", "--source", tmp_path / "gone.mp4").stderr


def test_refereeing_a_video_loads_no_web_server():
    code = "import sys, companion.cli.referee; sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
