"""The cube game's log: set-up, overrides, rematch, and what the pages are told."""

import shutil
import sys
from pathlib import Path

import pytest

from companion.cube.facelets import SOLVED, UNMARKED, with_facelet
from companion.cube.twists import TWISTS, Twist, twisted
from companion.errors import Refusal
from companion.rules.cube import Position
from companion.rules.cube.overrides import Acceptance, accept
from companion.store import Store
from companion.table import TABLE, Tables
from companion.table.cube import REFEREE
from companion.table.cube.history import history
from companion.table.cube.stories import story
from tests.cube_game.stand_ins import SHORT_GAME, random_turns, tapped_game, turns_of
from tests.support.records import stored_record

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "cube-format-1" / "games.sqlite3"
NAMES = {"X": "Ana", "O": "Ben"}


def test_a_refereed_game_of_format_1_opens(data_folder):
    data_folder.mkdir()
    shutil.copy(FORMAT_1, data_folder)
    with Store(data_folder) as store:
        game, rematch = Tables(store).game(1), Tables(store).game(2)
        assert store.picture(1, 2).startswith(b"\xff\xd8")
    assert (game.summary.result, game.state.position) == ("Ana won", turns_of(SHORT_GAME)[-1].after)
    kinds = {"open", "move", "fault", "repaired", "withdrawn", "undo", "redo", "rescan", "accept"}
    assert {entry["type"] for entry in game.kind.review(game)["log"]} == kinds
    assert rematch.kind.view(rematch, TABLE)["reset"][-1]["colours"] == SOLVED


@pytest.mark.parametrize(
    "setup",
    [
        {"players": ["Ana"]},
        {"players": ["Ana", " "]},
        {"players": ["Ana", "Ben\x00"]},
        {"rules": {"grip": "loose"}},
        {"mode": "radio"},
        {"players": ["Ana", " ana"]},
        {"rules": {"faces": 4}},
        {"scheme": {"O": "red"}},
        {"scheme": {"O": "<b>"}},
        {"computer": {"level": "cruel"}},
        {"computer": {}, "mode": "video"},
        {"lesson": True, "rules": {"faces": 1}},
        {"start": SOLVED[::-1]},
        {"reset": {"colours": SOLVED, "marks": UNMARKED, "twists": ["Q"]}},
    ],
)
def test_a_bad_set_up_is_refused(tables, setup):
    with pytest.raises(Refusal):
        tables.create("cube", setup)


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({}, "bad-request"),
        ({"type": "move", "move": 5}, "bad-request"),
        ({"type": "move", "move": "Q5"}, "unreadable"),
        ({"type": "open", "colours": SOLVED}, "opened"),
        ({"type": "accept", "colours": SOLVED, "marks": UNMARKED, "player": "XO"}, "bad-request"),
        ({"type": "accept", "colours": SOLVED, "marks": UNMARKED, "player": "X", "face": "WR"}, "bad-request"),
    ],
)
def test_a_bad_action_is_refused(tables, request_, code):
    with pytest.raises(Refusal) as refusal:
        tables.act(tapped_game(tables, []).id, 0, request_)
    assert refusal.value.code == code


def test_nothing_is_played_before_the_opening_is_known(tables, camera_game):
    with pytest.raises(Refusal, match="see the cube"):
        tables.act(camera_game.id, 0, {"type": "move", "move": "G5"})


def test_a_tap_is_an_override_only_where_there_is_a_referee_and_cannot_pass_for_a_ruling(tables, camera_game):
    tables.act(camera_game.id, 0, {"type": "open", "colours": SOLVED}, REFEREE)
    tables.act(camera_game.id, 1, {"type": "move", "move": "G5"}, REFEREE)
    game = tables.act(camera_game.id, 2, {"type": "move", "move": "g2", "by": "referee"})
    assert [item.is_override for item in history(game)] == [False, False, True]
    assert not history(tapped_game(tables, ["G5"]))[0].is_override


def test_accepting_a_cube_scores_its_new_lines_and_passes_the_turn():
    marks = "XXX" + UNMARKED[3:]
    after = accept(Position(), Acceptance(SOLVED, marks, "O", "W"))
    assert (after.won, after.turns, after.must_play) == ((("W", "X"),), 1, None)
    assert accept(Position(), Acceptance(SOLVED, UNMARKED, "X", "R")) == Position(must_play="R")


def test_a_game_joined_late_begins_with_the_players_word_on_who_holds_what(tables, camera_game):
    marks = "XXX......" + "OOO......" + "X........" + UNMARKED[27:]
    request = {"type": "accept", "colours": SOLVED, "marks": marks, "player": "O", "face": "G"}
    tables.act(camera_game.id, 0, request | {"won": {"Y": "O", "W": "X"}, "scheme": {"O": "purple"}})
    state = Tables(tables.store).game(camera_game.id).state
    position = state.position
    assert (position.won, position.turns, position.must_play) == ((("Y", "O"), ("W", "X")), 7, "G")
    assert position.spent == {(0, 1, 2), (9, 10, 11)}
    assert state.colour_names["O"] == "purple"


def test_only_the_referee_can_mark_a_move_as_retraced_or_store_what_it_learned(tables, camera_game):
    extras = {"retraced": True, "learned": {"dots": [1, 2]}}
    tables.act(camera_game.id, 0, {"type": "open", "colours": SOLVED}, REFEREE)
    tables.act(camera_game.id, 1, {"type": "move", "move": "G5", **extras}, REFEREE)
    game = tables.act(camera_game.id, 2, {"type": "move", "move": "G2", **extras})
    assert [step.what.learned for step in game.steps] == [None, extras["learned"], None]
    view = game.kind.view(game, TABLE)
    assert [row["retraced"] for row in view["log"]] == [False, True, False]
    assert "dots" not in str(view)


@pytest.mark.parametrize(("faces", "result"), [("1", "X"), (2, None)])
def test_a_short_game_ends_at_its_number_of_faces(tables, faces, result):
    game = tables.create("cube", {"rules": {"faces": faces}})
    game = tables.act(
        game.id, 0, {"type": "accept", "colours": SOLVED, "marks": "X.." * 2 + UNMARKED[6:], "player": "X"}
    )
    turn = tables.act(game.id, 1, {"type": "move", "move": "W7"}).state.last
    assert (turn.after.result, bool(turn.twists)) == (result, not result)


@pytest.mark.parametrize("twist", TWISTS, ids=str)
def test_a_spent_line_stays_spent_on_an_accepted_cube(twist):
    won = accept(Position(), Acceptance(SOLVED, "XXX" + UNMARKED[3:], "O"))
    after = accept(won, Acceptance(twist.apply(won.colours), twist.apply(won.marks), "O"))
    assert after.won == won.won


def test_a_spent_line_that_lost_a_marker_may_score_again():
    won = accept(Position(), Acceptance(SOLVED, "XXX" + UNMARKED[3:], "O"))
    assert not accept(won, Acceptance(SOLVED, with_facelet(won.marks, 0, "."), "O")).spent


@pytest.mark.parametrize("solver", [True, False])
def test_a_rematch_opens_on_the_cube_as_it_is_and_offers_the_way_back(tables, camera_game, monkeypatch, solver):
    if not solver:
        monkeypatch.setitem(sys.modules, "kociemba", None)
    opening = twisted(SOLVED, [Twist("R"), Twist("W"), Twist("G")])
    game = tables.act(camera_game.id, 0, {"type": "open", "colours": opening})
    for move in SHORT_GAME:
        game = tables.act(game.id, game.revision, {"type": "move", "move": move})
    rematch = tables.rematch(game.id)
    frames = rematch.kind.view(rematch, TABLE)["reset"]
    assert (rematch.summary.players, rematch.state.mode) == (("Ben", "Ana"), "camera")
    assert rematch.state.position == Position(colours=game.state.position.colours)
    assert (frames[0]["colours"], frames[-1]["colours"]) == (game.state.position.colours, opening)

    tables.act(rematch.id, 0, {"type": "move", "move": "G1"})
    third = tables.rematch(rematch.id)
    assert third.kind.view(third, TABLE)["reset"][-1]["colours"] == opening
    assert tables.act(third.id, 0, {"type": "open", "colours": opening}).state.start == opening


@pytest.mark.parametrize(
    ("players", "swapped"), [(("X", "O"), ("X", "O")), (("Ana", "O"), ("X", "Ana")), (("X", "Ben"), ("Ben", "O"))]
)
def test_a_player_with_no_name_goes_by_the_letter_that_they_play_in_the_rematch(tables, players, swapped):
    assert tables.rematch(tables.create("cube", {"players": players}).id).summary.players == swapped


def test_a_record_with_equal_names_still_opens_and_can_be_played_again(tables):
    game = stored_record(tables, "game: cube\nX: Sam\nO: Sam\nG5")
    assert (game.summary.players, tables.rematch(game.id).summary.players) == (("Sam", "Sam"), ("X", "O"))


def test_faces_are_told_in_their_real_colours_and_names_are_left_alone(tables):
    game = tapped_game(
        tables, SHORT_GAME[:3], players=["orange", "Ben"], scheme={"O": "purple", "Y": "blue", "B": "yellow"}
    )
    with pytest.raises(Refusal, match="must be on white, not on blue"):
        tables.act(game.id, 3, {"type": "move", "move": "Y5"})
    assert history(game)[2].text == "orange marks the corner of yellow between white and purple (purple on top)."
    game = tapped_game(tables, SHORT_GAME, scheme={"O": "purple"})
    assert "orange" not in f"{game.kind.review(game)} {game.kind.view(game, TABLE)} {game.kind.rows(game)}"


def test_the_frames_of_any_turn_end_on_its_position_and_explain_each_line():
    explanations = set()
    for seed in range(40):
        for turn in random_turns(seed):
            frames = story(turn, NAMES)["frames"]
            last, after = frames[-1], turn.after
            assert (last["colours"], last["marks"], last["won"]) == (after.colours, after.marks, dict(after.won))
            assert [frame["twist"]["name"] for frame in frames if "twist" in frame] == list(map(str, turn.twists))
            assert all(frame["marks"][frame["cell"]] == turn.before.player for frame in frames)
            lines = [line for frame in frames for line in frame.get("lines", [])]
            assert sum(line["outcome"] == "scored" for line in lines) >= len(after.won) - len(turn.before.won)
            explanations |= {line["text"].partition(": ")[2].split()[-1] for line in lines if ": " in line["text"]}
    assert explanations >= {"already.", "won."}


def test_moves_can_be_tried_without_changing_the_game(tables, client):
    game = tapped_game(tables, SHORT_GAME)
    ways = client.get(f"/api/cube/{game.id}/ways/18?step=0&move=G5").json["ways"]
    assert [(way["move"], way["rule"]) for way in ways] == [
        ("G1", "column up, then row left"),
        ("G7/R", "column down, then row left"),
    ]
    assert client.get(f"/api/cube/{game.id}/ways/0?step=0&move=G5").json["code"] == "wrong-face"
    assert client.get(f"/api/cube/{game.id}/ways/54?step=0").status_code == 400
    assert client.get(f"/api/cube/{game.id}/advice?step=99").status_code == 409
    assert client.get(f"/api/cube/{game.id}/advice").json == {"advice": None}
    assert tables.game(game.id).revision == game.revision
