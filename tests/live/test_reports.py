"""The file that "It got this wrong" saves, and its replay."""

import zipfile
from pathlib import Path

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.live.camera_games import DEMO_FILM
from companion.live.recorder import PICTURES_PER_SECOND, Recorder
from companion.live.refereeing import Refereeing
from companion.live.reports import replay_report, save_report
from companion.live.session import Session
from companion.referee import Referee
from tests.cube_game.stand_ins import DEMO_MOVES, OUTLINE, frame
from tests.live.film_clock import FILM_RATE, demo_frames
from tests.live.films import rulings
from vision.drawing import cube_crop
from vision.tracker import FaceTracker

SAMPLE = Path(__file__).parents[2] / "fixtures" / "report-format-1.zip"


def replayed(path, tables):
    session, calls = replay_report(Path(path), tables)
    list(calls)
    return tables.game(session.game.id)


def repacked(path, change):
    with zipfile.ZipFile(SAMPLE) as sample, zipfile.ZipFile(path, "w") as copy:
        for name, data in change({name: sample.read(name) for name in sample.namelist()}).items():
            copy.writestr(name, data)
    return path


def test_a_report_replays_step_for_step_with_overrides_and_restarts(tables, camera_game, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.live.recorder.PICTURES_S", 5)
    beliefs, see = [], Referee.see

    def noting(referee, faces, seconds):
        events = see(referee, faces, seconds)
        odds = referee._account.odds
        beliefs.append((seconds, odds.of_best, odds.lost, referee.status()))
        return events

    monkeypatch.setattr(Referee, "see", noting)
    tracker, recorder = FaceTracker(), Recorder(None)
    for number, image in enumerate(demo_frames(25)):
        if number in (0, 130):  # the camera is turned off and on
            refereeing = Refereeing(tables, Session(tables, camera_game.id, recorder=recorder), None)
        seconds = 98_765.4321 + number / FILM_RATE
        refereeing.see(image, tracker.read(image, seconds), seconds)
        if (game := tables.game(camera_game.id)).revision == 2:
            tables.redo(game.id, tables.undo(game.id, game.revision).revision)
    saved, live = save_report(tmp_path, game, recorder.recording()), beliefs.copy()
    assert game.summary.turns > 1
    assert rulings(replayed(saved.path, tables)) == rulings(game)
    for again, (seconds, *chances, status) in zip(beliefs[len(live) :], live, strict=True):
        assert again == (seconds, *(pytest.approx(each, rel=1e-9, abs=0) for each in chances), status)
    assert 0 < len(saved.pictures) <= 5 * PICTURES_PER_SECOND + 2


def test_a_picture_shows_the_cube_and_next_to_nothing_of_the_room():
    diamond = np.array([(70, 30), (100, 60), (70, 90), (40, 60)])
    assert cube_crop(frame(), diamond)[:40, :40].max() == 0
    crop = cube_crop(frame(), np.array(OUTLINE))
    assert (crop[..., 1] > 200).mean() > 0.8


def test_the_first_format_replays_even_when_repacked_without_its_pictures(tables, tmp_path):
    copy = repacked(tmp_path / "a.zip", lambda parts: {f"a/{name}": parts[name] for name in parts if "/" not in name})
    for path in (SAMPLE, copy):
        assert [step.entry.data.get("move") for step in replayed(path, tables).steps] == [None, DEMO_MOVES[0]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda parts: {"holiday.jpg": b""}, "neither a video nor a report"),
        (lambda parts: parts | {"report.json": b'{"format": 99}'}, "newer release"),
        (lambda parts: parts | {"report.json": b"{"}, "damaged"),
        (lambda parts: parts | {"readings.npz": b"nothing"}, "damaged"),
    ],
)
def test_a_bad_report_is_named_and_stores_nothing(tables, tmp_path, change, cause):
    with pytest.raises(CompanionError, match=cause):
        replay_report(repacked(tmp_path / "bad.zip", change), tables)
    assert not tables.store.games(1)


def test_a_video_is_no_report(tables):
    assert replay_report(DEMO_FILM, tables) is None


def test_there_is_no_report_of_a_game_that_was_not_watched(client, camera_game):
    assert client.post(f"/api/cube/{camera_game.id}/reports").json["code"] == "not-seen"
    assert client.get("/api/cube/reports/none.zip/pictures/a.jpg").status_code == 404
