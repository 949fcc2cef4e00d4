"""Backing up and restoring through a running server, in a real browser."""

from random import Random

from playwright.sync_api import expect

from companion.store.log import MAX_PICTURE_BYTES
from companion.table.entries import Remark
from companion.web.context import MAX_REQUEST_BYTES
from tests.board.players import imported


def test_a_backup_larger_than_any_other_request_brings_a_deleted_game_back(open_page, tables, tmp_path):
    game, chance = imported(tables, "roll 4 1+3"), Random(0)
    for _ in range(MAX_REQUEST_BYTES // MAX_PICTURE_BYTES + 1):
        tables.note(game.id, Remark("A picture."), chance.randbytes(MAX_PICTURE_BYTES))
    stored = tables.store.load(game.id), tables.store.pictures(game.id)
    page = open_page("/backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    assert backup.stat().st_size > MAX_REQUEST_BYTES
    tables.delete(game.id)

    page.set_input_files("#backup", {"name": "<b>.txt", "mimeType": "text/plain", "buffer": b"game: cube"})
    expect(page.locator("#outcome")).to_contain_text("<b>.txt is not a backup")
    page.set_input_files("#backup", backup)
    expect(page.locator("#outcome")).to_contain_text("Restored 1 game and 0 profiles.")
    assert (tables.store.load(game.id), tables.store.pictures(game.id)) == stored
