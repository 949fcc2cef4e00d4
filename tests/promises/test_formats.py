"""`fixtures/format-2` has a sample of every format as it is written now.

When one of these fails, a format has changed: raise its version, and add a folder of samples beside that one.
"""

import io
import json
import zipfile
from collections import defaultdict
from dataclasses import fields
from typing import get_args

import numpy as np
import pytest
from msgspec import structs

from calibration import profiles
from companion.live.reports import archive
from companion.referee.appearance.memory import recalled, remembered
from companion.rules import record
from companion.store import backup, database
from companion.store.unpacking import open_backup
from companion.table import Tables, exports, logs
from companion.table.entries import Redo, Undo
from companion.table.imports import import_path
from companion.table.registry import KINDS
from companion.web.awaited import Awaited
from tests.cube_game.stand_ins import DEMO_MOVES
from tests.live.test_reports import replayed
from tests.promises.client import FIXTURES
from vision.readings import FaceReading

SAMPLES = FIXTURES.with_name("format-2")
REPORT = FIXTURES.with_name("report-format-5.zip")


@pytest.fixture
def sampled():
    with open_backup(SAMPLES / "backup.zip", "") as opened:
        yield Tables(opened.games)


def test_the_samples_are_of_the_present_versions():
    assert {each.FORMAT for each in (backup, database, logs, profiles, record)} | {exports.JSON_FORMAT} == {2}
    assert json.loads(zipfile.Path(SAMPLES / "backup.zip", "backup.json").read_bytes())["format"] == 2
    assert json.loads(zipfile.Path(REPORT, "report.json").read_bytes())["format"] == archive.FORMAT
    with np.load(io.BytesIO(zipfile.Path(REPORT, "readings.npz").read_bytes())) as readings:
        assert set(readings) == {field.name for field in fields(FaceReading)}


def test_what_was_learned_of_a_cube_is_written_as_it_is_read():
    stored = json.loads(FIXTURES.with_name("learned-format-7.json").read_bytes())
    assert any(stored["centres"]) and remembered(recalled(stored, {})) == stored


@pytest.mark.parametrize("version", [3, 4, 5, 6])
def test_what_was_learned_with_another_reader_is_kept_but_for_its_forms(version):
    stored = json.loads(FIXTURES.with_name(f"learned-format-{version}.json").read_bytes())
    now = remembered(recalled(stored, {}))
    assert now["palette"] == stored["palette"]
    for old, new in zip(stored["kinds"] + stored["centres"], now["kinds"] + now["centres"], strict=True):
        assert (old | {"form": [0.0] * len(old["form"])}).items() <= new.items()


def test_the_sample_store_has_every_field_of_every_type_of_entry_and_no_other(sampled):
    stored = defaultdict(set)
    for listing in sampled.store.games():
        for each in sampled.game(listing.id).transitions:
            stored[type(each.what)] |= each.entry.data.keys() - {"type"}
    unions = [union for kind in KINDS.values() for union in (kind.actions, kind.notes)]
    types = {Undo, Redo, *(member for union in unions for member in get_args(union) or [union])}
    assert stored == {each: {field.name for field in structs.fields(each)} for each in types}


@pytest.mark.parametrize(("form", "name"), [("json", "game.json"), ("record", "game.txt")])
def test_an_export_is_written_as_its_sample_and_the_sample_imports(sampled, elsewhere, form, name):
    game, sample = sampled.game(2), (SAMPLES / name).read_text(encoding="utf-8")
    written = exports.EXPORTS[form].write(game, sampled.store)
    if form == "json":
        assert json.loads(written)["log"] == json.loads(sample)["log"]
    else:
        assert written.partition("#")[0] == sample.partition("#")[0]  # comments are for people
    assert import_path(elsewhere, SAMPLES / name).game.state.position == game.state.position


def test_the_other_samples_open(elsewhere):
    saved = (SAMPLES / "kitchen.json").read_bytes()
    assert json.loads(profiles.encode(profiles.decode(saved, ""))) == json.loads(saved)
    assert Awaited(SAMPLES).games == [7]
    for report in (SAMPLES / "report.zip", *(FIXTURES.with_name(f"report-format-{n}.zip") for n in (3, 4)), REPORT):
        assert replayed(report, elsewhere).steps[-1].what.move == DEMO_MOVES[0]
