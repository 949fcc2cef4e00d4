"""Any game that can be played comes back from its exports, and a file that is not one is told what it is."""

import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, assume, example, given, settings
from hypothesis import strategies as st

from companion.errors import Refusal
from companion.rules.record import RecordError
from companion.table.exports import EXPORTS
from companion.table.imports import import_file, import_path
from companion.table.registry import KINDS
from tests.board.players import cards_in
from tests.table.games import board_game, cube_game

FIXTURES = Path(__file__).parents[2] / "fixtures"
# Whatever has a meaning in a record, as a name or part of one.
WORDS = [*":;,.=+/()'\"\\{19Kxİß\u0301", ":)", "hit", "turn", "pair", "game:", "accept", "G1"]
name = st.lists(st.sampled_from([*WORDS, " ", " "]) | st.text(max_size=2), min_size=1, max_size=3).map("".join)
seeds = st.integers(0, 10**6)


def played(tables, kind, seed, names=("Zoë", "Ben", "Dev Rao"), **more):
    KINDS["board"].chance = Random(seed)
    if kind == "cube":
        return cube_game(tables, Random(seed), names)
    return board_game(tables, Random(seed), names, kind, **more)


@pytest.fixture(autouse=True)
def own_chance(monkeypatch):
    monkeypatch.setattr(KINDS["board"], "chance", Random(0))


def through(elsewhere, game, form, *store):
    """Into another computer, which has no other game."""
    for other in elsewhere.store.games():
        elsewhere.delete(other.id)
    return import_file(elsewhere, EXPORTS[form].write(game, *store).encode(), "file")


def as_stored(tables, game):
    return replace(tables.store.load(game.id), id=0, secret=b""), tables.store.pictures(game.id), game.summary


def record_lines(game):
    return [line for line in EXPORTS["record"].write(game).splitlines() if not line.startswith("#")]


@pytest.mark.parametrize("kind", ["cube", "real", "dealt"])
@settings(max_examples=12, phases=[Phase.explicit, Phase.generate])  # shrinking whole games takes minutes
@given(seed=seeds, names=st.lists(name, min_size=3, max_size=3))
@example(seed=2, names=[":)", ": D", "X: 1. G1"])
def test_any_game_that_can_be_played_comes_back_from_its_record_and_its_json(tables, elsewhere, kind, seed, names):
    try:
        game = played(tables, kind, seed, names)
    except Refusal as refusal:
        assume(refusal.code != "name")
        raise
    for form in ("record", "json"):
        back = through(elsewhere, game, form, tables.store).game
        assert (back.summary, back.state.position) == (game.summary, game.state.position)
        assert record_lines(back) == record_lines(game)
    if kind != "dealt":
        assert as_stored(elsewhere, back) == as_stored(tables, game)
        assert back.secret != game.secret


def test_a_record_keeps_the_scheme_the_computer_and_the_remarks(tables, elsewhere):
    games = [played(tables, "cube", seed) for seed in range(8)]
    records = "".join(EXPORTS["record"].write(through(elsewhere, game, "record").game) for game in games)
    for kept in ("scheme: O=purple", "computer: O easy", "faces=2", " retraced", " tapped", "won=RO,GX", "won=none"):
        assert kept in records


def test_a_dealt_game_shows_its_deck_only_to_the_host_and_only_at_the_end(tables, elsewhere):
    going_on = played(tables, "dealt", 1, taps=30)
    for export in EXPORTS.values():
        assert not cards_in(export.write(going_on, tables.store))
    back, warnings, _ = through(elsewhere, going_on, "json", tables.store)
    assert (back.state.cards, "real cards" in warnings[0]) == (None, True)

    over = played(tables, "dealt", 1, taps=2000)
    assert over.summary.result
    back, warnings, _ = through(elsewhere, over, "json", tables.store)
    assert (as_stored(elsewhere, back), back.state.cards, warnings) == (as_stored(tables, over), over.state.cards, [])
    assert "log" not in json.loads(EXPORTS["json"].write(over))


def test_a_json_export_with_a_log_of_format_1_still_imports(tables):
    game, warnings, _ = import_path(tables, sample := FIXTURES / "log-format-1.json")
    log = json.loads(sample.read_bytes())["log"]
    assert json.loads(EXPORTS["json"].write(game, tables.store))["log"] == log | {"format": 2}
    assert (len(tables.store.pictures(game.id)) > 0, warnings) == (True, [])


@pytest.mark.parametrize(("encoding", "accents"), [("utf-8-sig", "NFD"), ("utf-16", "NFC"), ("cp1252", "NFC")])
def test_an_export_that_was_saved_again_is_the_same_game(tables, elsewhere, encoding, accents):
    game = played(tables, "cube", 1)
    text = json.dumps(json.loads(EXPORTS["json"].write(game, tables.store)), indent=2, ensure_ascii=False)
    back = import_file(
        elsewhere, unicodedata.normalize(accents, f"\n{text}").replace("\n", "\r\n").encode(encoding), "file"
    ).game
    assert as_stored(elsewhere, back) == as_stored(tables, game)


def test_a_record_keeps_a_date_that_is_clear_and_warns_of_the_rest(tables):
    game, warnings, _ = import_file(tables, b"game: cube\ndate: 2024-05-31 19:30+02:00", "a.txt")
    assert (game.started, warnings) == ("2024-05-31T17:30:00+00:00", [])
    warnings = import_file(tables, b"game: cube\ndate: 01/02/2024\nG5", "a.txt").warnings
    assert warnings == ["a.txt: A game does not keep its date; write a date as 2026-05-31."]


@pytest.mark.parametrize("kind", ["cube", "real"])
@pytest.mark.parametrize("separator", [",", ";", "\t", '","'])
def test_a_csv_file_is_told_which_file_to_use(tables, kind, separator):
    text = EXPORTS["csv"].write(played(tables, kind, 1)).replace(",", separator)
    with pytest.raises(RecordError, match="import the game's JSON export or its record"):
        import_file(tables, text.encode("utf-8-sig"), "game.csv")


@pytest.mark.parametrize(
    ("sample", "spoil", "cause"),
    [
        ("backup-format-1.zip", bytes, "This is a backup"),
        ("first-release/games.sqlite3", bytes, "This is a backup"),
        ("profile-format-1.json", bytes, "not a JSON export of a game"),
        ("log-format-1.json", lambda data: b"// Friday\n" + data, "JSON is malformed"),
        ("log-format-1.json", lambda data: data[:-100], "cut off"),
        ("log-format-1.json", lambda data: data.replace(b'"format": 1', b'"format": 3', 1), "newer release"),
        ("log-format-1.json", lambda data: data.replace(b'1, "setup"', b'3, "setup"'), "newer release"),
        ("log-format-1.json", lambda data: data.replace(b'"Ben"', b'"B\\nn"'), "changed or damaged"),
        ("first-release/exports/2-cube-tapped.json", lambda data: data.replace(b'"G9"', b'"G2"'), "its positions"),
        ("first-release/exports/5-board-won.json", lambda data: data.replace(b"1 2 3 4", b"1 2 3 9"), "damaged"),
    ],
)
def test_a_file_that_is_not_a_whole_game_says_why_and_stores_nothing(tables, sample, spoil, cause):
    with pytest.raises(RecordError, match=f"^file: .*{cause}"):
        import_file(tables, spoil((FIXTURES / sample).read_bytes()), "file")
    assert tables.store.games() == []


@pytest.mark.parametrize("sample", ["log-format-1.json", "first-release/exports/3-board-corrected.json"])
def test_a_mangled_export_is_refused_or_gives_a_game_that_can_be_shown(tables, client, sample):
    text, chance = (FIXTURES / sample).read_text(encoding="utf-8"), Random(0)
    values = list(re.compile(r'(?<=: )("[^"]*"|\d+|null|true|false)').finditer(text, max(text.rfind('"log": {'), 0)))
    for value in chance.sample(values, 60):
        other = chance.choice(["null", "[]", '{"a": 1}', "-1", "1e400", '"x"', chance.choice(values)[0]])
        with suppress(RecordError):
            game = import_file(tables, f"{text[: value.start()]}{other}{text[value.end() :]}".encode(), "file").game
            assert client.get(f"/api/games/{game.id}").status_code == 200
    assert not any(game["damaged"] for game in client.get("/api/games").json["games"])
