"""The computer at the table: its turns by tapping and on a real cube, hints, trying again, and the lesson."""

import pytest

from companion.cube.facelets import SOLVED
from companion.cube.twists import Twist, twisted
from companion.errors import Refusal
from companion.rules.cube import HouseRules, Move, Position, play
from companion.table import TABLE, Tables
from companion.table.cube import REFEREE, computer, lesson, planned, words
from companion.table.cube.history import history
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game
from tests.support.records import stored_record

EASY = {"player": "O", "level": "easy", "seed": 1}


def move(tables, game, text, viewer=TABLE):
    return tables.act(game.id, game.revision, {"type": "move", "move": str(text)}, viewer)


def test_by_tapping_the_computer_replies_once_and_nobody_can_move_for_it(tables, client):
    game = tapped_game(tables, ["G5"], computer=EASY)
    with pytest.raises(Refusal, match="computer's turn"):
        move(tables, game, "G2")
    reply = f"/api/cube/{game.id}/reply"
    view = client.post(reply, json={"revision": 1}).json["view"]
    assert (view["position"]["turns"], view["computers_turn"]) == (2, False)
    assert view["log"][-1]["spoken"].startswith("Ben marks the ")
    assert client.post(reply, json={"revision": 1}).json["code"] == "stale"
    assert client.post(reply, json={"revision": 2}).json["code"] == "not-your-turn"


def test_on_a_real_cube_the_move_is_a_plan_that_outlives_a_restart_and_lapses_with_the_position(tables):
    game = tables.create("cube", {"mode": "camera", "computer": EASY})
    asking = move(tables, tables.act(game.id, 0, {"type": "open", "colours": SOLVED}, REFEREE), "G5", REFEREE)
    game = computer.take_turn(tables, asking)
    assert computer.take_turn(tables, asking).revision == game.revision  # a second screen asked at the same time
    assert game.state == asking.state
    assert planned(Tables(tables.store).game(game.id)).face == "G"
    assert history(game)[-1].spoken.startswith("Put an O on the green face, ")
    assert planned(move(tables, game, planned(game), REFEREE)) is None


@pytest.mark.parametrize(
    ("text", "reading", "said"),
    [
        ("G5", "landed", "in the centre. There is no twist."),
        ("G8/O", "landed", "on the edge beside red, and hold it with purple on top. Turn that column down."),
        (
            "G1",
            "landed",
            "top left with white on top. Turn that column up. Then follow the marker, and turn its row left.",
        ),
        ("G9", "held", "bottom right with white on top. Turn that column down. Then turn the bottom layer right."),
    ],
)
def test_directions_are_in_the_words_of_the_rules_page(tables, text, reading, said):
    turn = play(Position(HouseRules(second_twist=reading)), Move.parse(text))
    colours = tapped_game(tables, [], scheme={"O": "purple"}).state.colour_names
    assert " ".join(words.directions(turn, colours)) == f"Put an X on the green face, {said}"


def test_a_hint_says_why_and_is_logged_once(tables, client):
    game = tapped_game(tables, SHORT_GAME[:-1], hints=True)
    for _ in range(2):
        view = client.post(f"/api/cube/{game.id}/hint", json={"revision": game.revision}).json["view"]
    assert [row["type"] for row in view["log"][-2:]] == ["move", "hint"]
    assert view["log"][-1]["text"].startswith("A hint for Ana: the ")
    assert "wins" in view["hint"]["reason"]
    game = move(tables, tables.game(game.id), view["hint"]["story"]["move"])
    assert game.summary.result == "Ana won"
    assert client.post(f"/api/cube/{game.id}/hint", json={"revision": game.revision}).json["code"] == "no-hint"


def test_a_turn_can_be_tried_again_in_a_new_game_against_the_computer(tables, client, camera_game):
    game = tables.act(camera_game.id, 0, {"type": "open", "colours": twisted(SOLVED, [Twist("R")])}, REFEREE)
    for text in SHORT_GAME:
        game = move(tables, game, text, REFEREE)
    address = f"/api/cube/{game.id}/branch"
    made = client.post(address, json={"step": 4, "level": "easy"}).json
    state = tables.game(made["id"]).state
    assert (made["url"], made["players"], made["turns"]) == (f"/cube/{made['id']}", ["Computer", "Ben"], 3)
    assert (state.position, state.mode, state.computer.player) == (game.steps[3].after.position, "taps", "X")
    refused = [{"step": len(game.steps)}, {"step": -1}, {"step": 2, "level": "cruel"}]
    assert [client.post(address, json=body).json["code"] for body in refused] == ["ended", "stale", "computer"]


def test_a_record_and_a_rematch_keep_the_computer_and_the_colours(tables):
    game = tapped_game(tables, ["G5"], computer=EASY, scheme={"O": "purple"})
    state = stored_record(tables, game.kind.write_record(game)).state
    assert (state.computer.player, state.computer.level, state.scheme) == ("O", "easy", {"O": "purple"})
    state = tables.rematch(game.id).state
    assert (state.is_computers_turn, state.names["X"], state.scheme) == (True, "Ben", {"O": "purple"})


def test_the_lesson_shows_what_its_cards_say(tables):
    game = tapped_game(tables, [], lesson=True, computer=EASY, start=twisted(SOLVED, [Twist("R")]))
    with pytest.raises(Refusal, match="the centre of green"):
        move(tables, game, "G1")
    while asked := planned(game):
        game = computer.take_turn(tables, game) if game.state.is_computers_turn else move(tables, game, asked)
    turns = [step.after.last for step in game.steps]
    assert [len(turn.twists) for turn in turns[:5:2]] == [0, 1, 2]
    assert [turn.after.must_play for turn in turns] == [*"GGGGOOGG", None, "W", "W"]
    assert [turn.after.won for turn in turns[7:]] == [(), *[(("G", "X"),)] * 3]
    assert [(verdict.face, verdict.outcome) for verdict in turns[-1].twisted] == [("Y", "spent")]
    assert lesson.card(game.state).number == lesson.CARDS
    assert lesson.card(computer.take_turn(tables, game).state) is None
