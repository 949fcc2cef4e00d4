"""A game counts once, by whatever files it leaves and comes back."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from companion.store import Store
from companion.store.unpacking import open_backup
from companion.table import Tables
from companion.table.exports import EXPORTS
from companion.table.imports import import_file
from companion.table.restoring import restore
from tests.board.players import imported, tap
from tests.cube_game.stand_ins import SHORT_GAME, tapped_game
from tests.table.games import board_game, cube_game

GAMES = {
    "cube": lambda tables: cube_game(tables, Random(1)),
    "real cards": lambda tables: board_game(tables, Random(1)),
    "dealt": lambda tables: board_game(tables, Random(1), cards="dealt"),
}
FILES = {
    "record": lambda game, store: EXPORTS["record"].write(game),
    "JSON": lambda game, store: EXPORTS["json"].write(game, store),
    "a phone's JSON": lambda game, store: EXPORTS["json"].write(game),
}


def bring(tables, text):
    return import_file(tables, text.encode(), "file")


def ids(store):
    return [game.id for game in store.games()]


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("kind", GAMES)
def test_a_game_that_is_deleted_imported_and_restored_is_one_game_and_whole(tables, cli, tmp_path, kind, file):
    game, store = GAMES[kind](tables), tables.store
    text, whole = FILES[file](game, store), (store.load(game.id), store.pictures(game.id))
    cli("backup", tmp_path / "backup.zip")
    assert bring(tables, text)[1:] == (["file: This game is here already, as game 1, so nothing was added."], False)
    tables.delete(game.id)
    assert [bring(tables, text).is_new for _ in range(2)] == [True, False]
    cli("restore", tmp_path / "backup.zip")
    assert ids(store) == [2]
    assert (replace(store.load(2), id=game.id, secret=game.secret), store.pictures(2)) == whole
    assert tables.game(2).entries == game.entries


@pytest.mark.parametrize("file", FILES)
def test_an_earlier_file_adds_nothing_and_a_later_one_adds_its_turns(tables, tmp_path, file):
    game = imported(tables, "roll 4 1+3")
    early, late = FILES[file](game, tables.store), FILES[file](tap(tables, game, "roll 1 1+0"), tables.store)
    with Store(tmp_path / "elsewhere") as store:
        assert [bring(Tables(store), text).game.summary.turns for text in (early, late, early)] == [1, 2, 2]
        assert ids(store) == [1]


def test_a_record_without_a_date_is_known_only_by_all_of_its_moves(tables):
    played = tapped_game(tables, SHORT_GAME)
    typed = f"game: cube\nX: Ana\nO: Ben\n{' '.join(SHORT_GAME)}"
    assert bring(tables, typed).game.id == played.id
    others = [typed.replace("Ben", "Bea"), f"date: 2020-01-01\n{typed}", typed.removesuffix(SHORT_GAME[-1])]
    assert [bring(tables, text).is_new for text in others] == [True] * 3


def test_a_copy_that_was_played_on_is_never_replaced(tables, cli, tmp_path):
    game = imported(tables, "roll 4 1+3")
    record = FILES["record"](game, None)
    tap(tables, game, "roll 1 1+0")
    cli("backup", tmp_path / "backup.zip")
    tables.delete(game.id)
    copy = tap(tables, bring(tables, record).game, "roll 2 1+1")
    cli("restore", tmp_path / "backup.zip")
    assert (ids(tables.store), tables.game(copy.id).entries) == ([2, 1], copy.entries)


def test_restores_at_once_add_each_game_once_however_alike_the_games_are(tables, cli, tmp_path):
    log = tables.store.load((game := imported(tables, "roll 4 1+3")).id)
    with tables.store.exclusively():
        for number in range(29):
            tables.store.add(replace(log, secret=bytes([number])), game.summary, {})
    cli("backup", backup := tmp_path / "backup.zip")

    def restore_elsewhere(_):
        with open_backup(backup, "") as opened, Store(tmp_path / "elsewhere") as store:
            return len(restore(opened, store).games.added), len(store.games())

    with ThreadPoolExecutor(3) as threads:
        added, found = zip(*threads.map(restore_elsewhere, range(3)), strict=True)
    assert (sum(added), found) == (30, (30, 30, 30))
