"""Records as people type and save them, through `check`, `import`, `export` and `games`."""

import codecs
import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.record import MAX_RECORD_BYTES, RecordError, read_record
from companion.table.records import Playback

SAMPLE = Path(__file__).parent.parent / "fixtures" / "records" / "board.txt"
CLEAN = SAMPLE.read_text(encoding="utf-8")
HEAD = "game: board\nplayers: Ana@0, Ben@20\n"


def positions(data):
    return [step.after.position for step in Playback(read_record(data)).steps()]


def with_moves(change):
    head, body = CLEAN.split("exact\n")
    return f"{head}exact\n" + "".join(change(number, line) + "\n" for number, line in enumerate(body.splitlines(), 1))


SAVED_AS = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "blank lines and indents": CLEAN.replace("\n", " \n\n   ").encode(),
    "loose signs": re.sub("([+@=:])", r" \1 ", CLEAN).encode(),
    "capital headers": CLEAN.replace("game: board", "GAME:Board").replace("house=earner", "House=Earner,").encode(),
    "capital moves": with_moves(lambda _, line: line.upper()).encode(),
    "commas": with_moves(lambda _, line: line.replace(" ", ", ") + ",").encode(),
    "move numbers": with_moves(lambda number, line: f"{number}. {line}").encode(),
    "bare move numbers": with_moves(lambda number, line: f"{number}\t{line}").encode(),
    "an end-of-file mark": CLEAN.encode("cp1252") + b"\x1a",
    "ranks in words": CLEAN.replace(" K", " Kings").replace(" 9", " 9s").replace(" 10", " ten").encode(),
    "headers for people": f"Title: Friday\nDate: 3 May\nNote: a\nNote: b\n{CLEAN}".encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_typed_record_reads_like_the_clean_one(way):
    assert positions(SAVED_AS[way]) == positions(CLEAN.encode())


@pytest.mark.parametrize("numbers", ["0 1 2 2 2 2 2 3 3 3 3", "1 1 1 1 1 1 1 2 2 2 2"], ids=["turns", "rounds"])
def test_a_board_record_may_number_its_turns_or_rounds(numbers):
    typed = with_moves(lambda number, line: f"{numbers.split()[number - 1]}. {line}")
    assert positions(typed.encode()) == positions(CLEAN.encode())


@pytest.mark.parametrize("name", ["Ana", "Zoë", "Søren “Æ” €", "ÀÉÎÕÜ", "Дима", "李雷", "🎲"])
def test_a_name_reads_the_same_in_every_encoding_that_can_hold_it(name):
    text = f"game: cube\nX: {name}\n"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        if text.encode(encoding, "replace").decode(encoding) == text:
            assert read_record(text.encode(encoding)).headers["x"].text == name, encoding


def test_check_prints_a_json_line_for_each_action(cli):
    lines = [json.loads(line) for line in cli("check", SAMPLE, "--json").stdout.splitlines()]
    assert len(lines) == 11
    assert lines[-1] == {
        "event": "action",
        "turn": 3,
        "line": "toll",
        "pieces": {"Zoë": [22, 5, 3], "Ben Ito": [22, 22, 20]},
        "hands": {"Zoë": 4, "Ben Ito": 2},
        "houses": {"Zoë": [22], "Ben Ito": [20, 22]},
        "pile": 40,
        "player": "Zoë",
        "waiting": "draw",
        "result": None,
    }


def test_check_prints_for_people(cli):
    lines = cli("check", SAMPLE).stdout.splitlines()
    assert lines[1] == "  1  Zoë rolls 4 and splits 1 + 3."
    assert lines[-1] == "No faults. Zoë and Ben Ito, 3 turns: unfinished."


def test_check_prints_the_moves_before_a_fault(cli, tmp_path):
    (path := tmp_path / "game.txt").write_text(HEAD + "roll 1 1+0\nroll 9 4+5\nnonsense\n")
    result = cli("check", path, "--json")
    action, fault = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, action["event"]) == (1, "action")
    message = f'{path}, line 4: A die shows 1 to 6, not 9. (Turn 2, "roll 9 4+5")'
    assert fault == {"event": "fault", "kind": "die", "line": 4, "turn": 2, "move": "roll 9 4+5", "message": message}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ": The file is empty."),
        ("A shopping list", ": This is not a game record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ": This is not a text file"),
        (HEAD.encode("utf-16")[:-1], ": This is not a text file, or it is cut off."),
        pytest.param(HEAD + "#" * MAX_RECORD_BYTES, ": The file is too large", id="huge"),
        ("game: chess", ", line 1: This release plays cube and board"),
        ("game: board", ", line 1: A board game needs a line such as"),
        ("game: board\nplayers: Ana, Ben", ", line 2: Give each player a name and a corner"),
        ("game: board\nplayers: Ana@0, ana@20", ', line 2: Two players are called "Ana".'),
        (HEAD + "format: 3", ", line 3: This release reads records up to format 2"),
        (HEAD + "rule: split=up-to", ', line 3: "rule" is not a header'),
        (HEAD + "players: Cy@0, Di@20", ', line 3: "players" was already given on line 2.'),
        (HEAD + "rules: split=any", ', line 3: The house rule split is exact or up-to, not "any".'),
        (HEAD + "\n# a comment\nroll 4 1+", ', line 5: "roll 4 1+" cannot be read; write "roll 4 1+3".'),
        (HEAD + "1. roll 1 1+0\n2. roll 1 1+0\n4. roll 1 1+0", ", line 5: This move is numbered 4 where 3 is due"),
        (HEAD + "pair Ana 11", ', line 3: "pair Ana 11" cannot be read'),
        (HEAD + "jump \x1b[2J", ', line 3: "jump ?[2J" is not a move'),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(cli, tmp_path, content, message):
    (path := tmp_path / "my game.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    result = cli("check", path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {path}{message}")
    assert result.stderr.count("\n") == 1


def test_one_bad_file_does_not_stop_an_import(cli, tmp_path):
    (illegal := tmp_path / "illegal.txt").write_text(HEAD + "roll 1 1+0\ndraw")
    result = cli("import", tmp_path / "missing.txt", tmp_path, illegal, SAMPLE)
    assert (result.exit_code, result.stderr.count("Error: ")) == (1, 3)
    (listed,) = map(json.loads, cli("games", "--json").stdout.splitlines())
    assert (listed["id"], listed["game"], listed["turns"]) == (1, "board", 3)


def test_export_prints_the_record_json_or_csv(cli, tmp_path):
    cli("import", SAMPLE)
    game, version, date, rest = cli("export", 1).stdout.split("\n", 3)
    assert f"{game}\n{rest}".removesuffix("# Result: unfinished\n") == re.sub(" +#.*", "", CLEAN).replace(
        "exact", "exact ask=any pairs=6"
    )
    assert (version, date[:8]) == ("format: 2", "date: 20")
    assert json.loads(cli("export", 1, "--json").stdout)["review"]["turns"][2]["moves"][2]["line"] == "pair Ben Ito 10"
    cli("export", 1, "--format", "csv", "-o", tmp_path / "game.csv")
    assert (tmp_path / "game.csv").read_text(encoding="utf-8").startswith("\ufeffturn,mover,line,text,pile,Zoë main")
    assert cli("export", 10**30).stderr.startswith("Error: There is no game 1000")
    assert cli("export", 1, "-o", tmp_path / "nowhere" / "game.txt").stderr.endswith("No such file or directory.\n")


def test_check_loads_neither_opencv_nor_flask():
    script = (
        "import sys; from companion.cli import main; main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "check", SAMPLE, "--json"], capture_output=True, text=True, check=True
    )
    assert {"cv2", "flask", "click"} & set(done.stdout.splitlines()[-1].split()) == {"click"}


fragments = st.sampled_from([*CLEAN.split(), "\n", " ", "9" * 5000, "²", "٣", "\0", ",", ":", "@"]).map(str.encode)
edits = st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 12), fragments | st.binary(max_size=4))


@settings(max_examples=300)
@given(st.lists(edits, min_size=1, max_size=4))
def test_a_mangled_record_plays_or_gets_one_line_that_names_it(changes):
    data = CLEAN.encode()
    for start, length, replacement in changes:
        data = data[:start] + replacement + data[start + length :]
    try:
        assert all(position.pile >= 0 for position in positions(data))
    except RecordError as error:
        assert re.fullmatch(r"record(, line \d+)?: .{10,300}", str(error))


@pytest.mark.parametrize(
    "header", ["X: Player #1", "O:C# fan", "X: Ana#1 # host", "players: Ana@0, Player #2@20", "players: A #one@0, B@20"]
)
def test_a_name_with_a_hash_is_refused_and_not_cut_short(header):
    with pytest.raises(RecordError, match='line 2: A name cannot hold "#"'):
        read_record(f"game: cube\n{header}".encode())


@pytest.mark.parametrize("comment", [" # no. 1", " #host", "\t# #1", ",# host"])
def test_a_comment_may_follow_a_name(comment):
    assert read_record(f"game: cube\nX: Ana{comment}".encode()).headers["x"].text == "Ana"
