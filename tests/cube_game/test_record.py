"""The cube game's records: as people type them, at their faults, and through export and import."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cube.facelets import SOLVED, UNMARKED
from companion.cube.twists import TWISTS, twisted
from companion.rules.record import RecordError, read_record
from companion.table.exports import EXPORTS
from companion.table.records import Playback
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game

SAMPLE = Path(__file__).parents[2] / "fixtures" / "records" / "cube.txt"


def played(text):
    return [step.entry.data for step in Playback(read_record(f"game: cube\n{text}".encode())).steps()]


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
        "1. R9 B6\n2. B1/O\n3.\n4.",
        "1. R9\n2 B6\n3. B1/O",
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


@pytest.mark.parametrize(
    ("text", "code", "cause", "move"),
    [
        ("1. G5\n2. G2\n4. G4", "numbering", "numbered 4 where 3 is due", 'Turn 3, "G4"'),
        ("1. G5\n2. G2\n2. G4", "numbering", "numbered 2 where 3 is due", 'Turn 3, "G4"'),
        ("1. G5\n2.\n3. G4", "numbering", "numbered 3 where 2 is due", 'Turn 2, "G4"'),
        ("1. R9 B6\n2. B1/O\n3. R9 B8", "numbering", "numbered 3 where 2 is due", 'Turn 4, "R9"'),
        ("1. G5 G2\n3. G4 G6", "numbering", "round 2 may be missing", 'Turn 3, "G4"'),
        ("2. G2", "numbering", "numbered 2 where 1 is due", 'Turn 1, "G2"'),
        ("G5\n8 G4 G6", "unreadable", '"8" is not a move: write a face before it', 'Turn 2, "8"'),
        ("G5\n2 G4 G6", "unreadable", '"2" is not a move', 'Turn 2, "2"'),
        ("1 G4 G6", "unreadable", '"1" is not a move', 'Turn 1, "1"'),
        ("1 G5\n2 2 G4\n3 G6", "unreadable", '"2" is not a move', 'Turn 2, "2"'),
        ("1. G5 2. G 3. G4 4. G6", "unreadable", '"G" is not a move', 'Turn 2, "G"'),
        ("R9 B6 b1/o G1 tapped", "wrong-face", "must be on white", 'Turn 4, "G1"'),
    ],
)
def test_what_could_be_another_game_is_refused_with_its_turn_and_move(text, code, cause, move):
    with pytest.raises(RecordError, match=cause) as fault:
        played(text)
    assert (fault.value.code, str(fault.value).endswith(f"({move})")) == (code, True)


@pytest.mark.parametrize("stop", [".", ""])
@pytest.mark.parametrize("per_line", [1, 2])
def test_no_move_or_face_can_drop_out_of_a_numbered_record_unnoticed(stop, per_line):
    def typed(moves):
        rows = (" ".join(moves[at : at + per_line]) for at in range(0, len(moves), per_line))
        return "".join(f"{number}{stop} {row}\n" for number, row in enumerate(rows, start=1) if row.strip())

    assert played(typed(SHORT_GAME)) == played(" ".join(SHORT_GAME))
    for at, move in enumerate(SHORT_GAME[:-1]):
        for left in ("", move[1:], move[0]):
            with pytest.raises(RecordError) as fault:
                played(typed([*SHORT_GAME[:at], left, *SHORT_GAME[at + 1 :]]))
            assert at < fault.value.move.turn <= at + 2 * per_line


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


def test_a_record_keeps_what_was_taken_back_as_comments(tables):
    game = tapped_game(tables, ["R9", "B6"])
    game = tables.undo(game.id, game.revision)
    assert EXPORTS["record"].write(game).splitlines()[-4:-1] == [
        "1. R9",
        "# move: B6",
        "# undo: Turn 2 (B6) is undone.",
    ]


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
