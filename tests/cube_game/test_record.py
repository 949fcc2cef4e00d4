"""The cube game's records: as people type them, at their faults, and through export and import."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cube.facelets import COLOURS, SOLVED, UNMARKED
from companion.cube.twists import TWISTS, twisted
from companion.rules.cube import legal_moves
from companion.rules.cube.record import HOUSE_RULES
from companion.rules.record import RecordError, read_record
from companion.table.cube import REFEREE
from companion.table.exports import EXPORTS
from companion.table.records import Playback
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game

SAMPLE = Path(__file__).parents[2] / "fixtures" / "records" / "cube.txt"


def played(text):
    return [step.action for step in Playback(read_record(f"game: cube\n{text}".encode())).steps()]


def test_check_prints_each_turn_with_its_position(cli):
    lines = [json.loads(line) for line in cli("check", SAMPLE, "--json").stdout.splitlines()]
    assert [line["move"] for line in lines] == SHORT_GAME
    assert [(line["event"], line["turn"], line["player"]) for line in lines[:2]] == [("turn", 1, "X"), ("turn", 2, "O")]
    assert lines[0]["must_play"] == "B"
    assert (lines[-1]["won"], lines[-1]["must_play"], lines[-1]["result"]) == (dict.fromkeys("WBO", "X"), None, "X")
    assert "Zoë takes orange. Zoë wins, 3 to 0." in cli("check", SAMPLE).stdout


@pytest.mark.parametrize(
    "body",
    [
        "r9 b6 b1/o",
        "1. R9, B6\r\n\r\n2. B1/O",
        "1.R9 2.B6 3.B1/O",
        "1) R9\n2) B6\n3) B1 / O",
        "1\tR9\tB6\n2\tB1/O",
        "1 R9 2 B6 3 B1/O",
        "1 R9 B6 2 B1/O",
        "1,R9,,\n2,B6,,\n3,B1/O,,",
        "01. R9; B6; B1/O.",
        "1. R9\n1... B6\n2. B1/O # a corner",
        "R 9 B 6 B 1/O",
        "R9/W B6/W B1/O",
    ],
)
def test_a_record_typed_by_hand_reads_like_a_clean_one(body):
    assert played(body) == played("R9 B6 B1/O")


@pytest.mark.parametrize(
    ("text", "line", "code", "cause"),
    [
        ("R9\nG1", 3, "wrong-face", "must be on blue"),
        ("G5 G5", 2, "occupied", "has a marker"),
        ("G1/B", 2, "wrong-top", "not next to"),
        ("rules: grip=fixed\nG1/R", 3, "wrong-grip", "white on top"),
        (" ".join([*SHORT_GAME, "W5"]), 2, "ended", "over"),
        ("G10", 2, "unreadable", '"G10" is not a move'),
        ("G1G2", 2, "unreadable", '"G1G2" is not a move'),
        ("05 O1", 2, "unreadable", "the letter O"),
        ("G5 7 G1", 2, "unreadable", '"7" is not a move'),
        ("G5\n7", 3, "unreadable", '"7" is not a move'),
        ("accept", 2, "unreadable", "the next player"),
        (f"accept {SOLVED} XO X any", 2, "impossible-cube", "54 characters"),
        (f"accept {SOLVED[::-1]} {UNMARKED} X any", 2, "impossible-cube", "the centres are"),
        (f"start: R{SOLVED[1:]}", 2, "impossible-cube", "there are 8 white cells"),
        ("rules: grip=loose", 2, "house-rule", "free or fixed"),
        ("players: Ana, Ben", 2, "header", "not a header"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, line, code, cause):
    with pytest.raises(RecordError, match=cause) as fault:
        played(text)
    assert (fault.value.line, fault.value.code) == (line, code)


def test_the_moves_before_a_fault_are_still_printed(cli, tmp_path):
    (path := tmp_path / "game.txt").write_text("game: cube\nR9 B6 ?? W3")
    result = cli("check", path, "--json")
    assert [json.loads(line)["event"] for line in result.stdout.splitlines()] == ["turn", "turn", "fault"]
    assert result.exit_code == 1


def test_a_scrambled_start_may_be_typed_in_groups():
    start = twisted(SOLVED, TWISTS[::3])
    groups = " ".join(start[at : at + 9] for at in range(0, 54, 9)).lower()
    assert Playback(read_record(f"game: cube\nstart: {groups}".encode())).state.position.colours == start


PIECES = [*SHORT_GAME, *"/.,;:#)\n 019", "accept ", "tapped", "any", SOLVED, UNMARKED, "X", "start:", "rules:", "o:"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12), st.sampled_from(["", " "]))
def test_any_text_is_played_or_refused_with_a_sentence(pieces, gap):
    with suppress(RecordError):
        assert all(action["type"] in ("move", "accept") for action in played(gap.join(pieces)))


def game_with_everything(tables, chance):
    """Rulings, taps, accepted cubes, undos and notes, under any rules and from any opening."""
    rules = {name: chance.choice(values) for name, values in HOUSE_RULES.items()}
    game = tables.create("cube", {"players": ["Zoë: 1. G1", "accept"], "rules": rules, "mode": "camera"})
    opening = twisted(SOLVED, chance.choices(TWISTS, k=chance.choice([0, 9])))
    game = tables.act(game.id, 0, {"type": "open", "colours": opening}, REFEREE)
    for _ in range(chance.randrange(45)):
        position, luck = game.state.position, chance.random()
        if luck < 0.1 and len(game.steps) > 1:
            game = tables.undo(game.id, game.revision, why=chance.choice([None, {"by": "referee"}]))
        elif luck < 0.15:
            game = tables.note(game.id, {"type": "rescan"})
        elif position.result:
            break
        elif luck < 0.25:
            twist = chance.choice(TWISTS)
            cube = {"colours": twist.apply(position.colours), "marks": twist.apply(position.marks)}
            going_on = {"player": chance.choice("XO"), "face": chance.choice([None, *COLOURS])}
            game = tables.act(game.id, game.revision, {"type": "accept", **cube, **going_on})
        else:
            move = {"type": "move", "move": str(chance.choice(legal_moves(position)))}
            game = tables.act(game.id, game.revision, move, *([REFEREE] if luck < 0.8 else []))
    return game


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_import_of_an_export_is_the_same_game(tables, seed):
    def essence(game):
        steps = [step for step in game.steps if step.action["type"] != "open"]
        return game.summary, game.state.start, [(s.after.position, s.action.get("by") == "table") for s in steps]

    game = game_with_everything(tables, Random(seed))
    assert essence(tables.import_record(read_record(EXPORTS["record"].write(game).encode()))) == essence(game)


def test_a_record_keeps_what_was_taken_back_as_comments(tables):
    game = tapped_game(tables, ["R9", "B6"])
    game = tables.undo(game.id, game.revision)
    assert EXPORTS["record"].write(game).splitlines()[-3:] == ["1. R9", "# move: B6", "# undo: Turn 2 (B6) is undone."]


def test_csv_has_a_row_for_each_entry(tables):
    rows = list(csv.DictReader(io.StringIO(EXPORTS["csv"].write(tapped_game(tables, SHORT_GAME)))))
    assert [row["move"] for row in rows] == SHORT_GAME
    assert [rows[-1][column] for column in ("turn", "name", "twists", "X faces", "result")] == [
        "13",
        "Ana",
        "R' B",
        "3",
        "X",
    ]
