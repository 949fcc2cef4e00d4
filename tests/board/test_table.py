"""The board game behind the one door: taps, assumed tolls, dealt cards, undo and exports."""

import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.store import Entry, StoreError, Summary
from companion.table import TABLE, Tables, Viewer
from companion.table.board import BoardKind
from companion.table.entries import Remark
from companion.table.exports import EXPORTS
from tests.board.players import NAMES, imported, new_game, record_lines, refusal_code, stacked_game, tap, view

THREE = "game: board\nplayers: Ana@0, Ben@10, Cy@20\n"


@pytest.fixture
def dealt(tables):
    return stacked_game(tables)


def test_play_goes_clockwise_from_whoever_rolled_highest(tables):
    game = tables.create("board", new_game(names=NAMES) | {"first": 2})
    assert game.summary.players == ("Chloé", "Dev Rao", "Ana", "Ben")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"corner": 10}, "players"),
        ({"colour": "red"}, "colours"),
        ({"name": "ANA"}, "name"),
        ({"name": "Ana 9"}, "name"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(tables, change, code):
    request = new_game()
    request["players"][1] |= change
    assert refusal_code(lambda: tables.create("board", request)) == code


def test_a_toll_is_assumed_and_announced(tables):
    game = tap(tables, imported(tables, "set Ben houses 4"), "roll 4 1+3")
    view = game.kind.view(game, TABLE)
    assert (view["spoken"], view["waivable"]) == ("Ana pays Ben a toll of one card.", ["Ben"])
    assert (game.state.position.players[0].hand, game.state.position.mover) == (5, 1)


def test_waiving_a_toll_keeps_the_card_for_the_next_toll_and_can_be_undone(tables):
    paid = tap(tables, imported(tables, "set Ben houses 4/set Cy houses 4/set Ana hand 1", THREE), "roll 4 1+3")
    assert record_lines(paid)[3:] == ["roll 4 1+3", "toll"]
    once = tap(tables, paid, waive=0)
    assert record_lines(once)[3:] == ["roll 4 1+3", "skip", "toll"]
    twice = tap(tables, once, waive=0)
    assert record_lines(twice)[3:] == ["roll 4 1+3", "skip", "skip"]
    assert refusal_code(lambda: tap(tables, twice, waive=0)) == "no-toll"
    assert record_lines(tables.undo(twice.id, twice.revision)) == record_lines(once)


def test_only_possible_outcomes_are_offered(tables):
    game = imported(tables, "set Ben hand 0/set Ana hand 0/set Ben pieces 4 20 20/roll 4 1+3")
    (offer,) = game.kind.view(game, TABLE)["prompt"]["offers"]
    assert offer["outcomes"] == {"miss-draw": ["ask Ben miss", "draw"], "miss": ["ask Ben miss", "skip"]}


def test_a_tap_is_played_whole_or_not_at_all(tables):
    game = imported(tables, "set Ana hand 0/set Ana pieces 6 0 0/roll 1 1+0")
    assert refusal_code(lambda: tap(tables, game, "draw", "pair Ana")) == "short-pair"
    assert tables.game(game.id).revision == game.revision


def test_the_fifth_pair_and_the_winner_are_announced_and_a_win_can_be_undone(tables):
    fifth = tap(tables, imported(tables, "set Ana houses 1 2 3 4"), "pair Ana 6")
    assert (
        fifth.kind.view(fifth, TABLE)["spoken"]
        == "Ana lays a fifth pair, sixes, and builds on Go. Ana needs just one more!"
    )
    won = tap(tables, fifth, "pair Ana")
    assert won.kind.view(won, TABLE)["spoken"].endswith("Ana wins!")
    assert tables.store.games()[0].summary.result == "Ana won"
    undone = tables.undo(won.id, won.revision)
    assert tables.store.games()[0].summary.result is None
    assert tables.redo(undone.id, undone.revision).summary.result == "Ana won"


def test_corrections_made_together_are_judged_by_where_they_end(tables):
    game = tap(
        tables, imported(tables, "set Ben hand 46"), "set Ana houses 1 2 3 4 5 6", "set Ana hand 9", "set Ben hand 2"
    )
    assert (game.summary.result, game.state.position.pile) == ("Ana won", 29)


def test_a_new_action_ends_redo(tables):
    game = imported(tables, "roll 1 1+0")
    game = tap(tables, tables.undo(game.id, game.revision), "roll 2 1+1")
    assert refusal_code(lambda: tables.redo(game.id, game.revision)) == "nothing-to-redo"


def test_a_second_tap_on_the_same_turn_is_stale_but_a_note_makes_nothing_stale(tables):
    game = imported(tables)
    tables.note(game.id, Remark("The die fell off the table."))
    tap(tables, game, "roll 1 1+0")
    assert refusal_code(lambda: tap(tables, game, "roll 1 1+0")) == "stale"
    assert tables.game(game.id).summary.turns == 1


def test_entries_from_another_process_are_noticed(tables):
    game = imported(tables)
    tap(Tables(tables.store), game, "roll 1 1+0")
    assert tables.game(game.id).summary.turns == 1


def test_dealt_pairs_lay_themselves(dealt):
    assert record_lines(dealt) == ["pair Ben K"]
    assert dealt.state.cards.hands[1] == ("2H", "9H", "10H", "JH")


def test_a_dealt_ask_answers_itself(tables, dealt):
    game = tap(tables, tap(tables, dealt, "set Ben pieces 4 20 20"), "roll 4 1+3", seat=0)
    hit = tap(tables, game, seat=0, ask={"opponent": 1, "rank": "2"})
    assert record_lines(hit)[-2:] == ["ask Ben hit 2", "pair Ana 2"]


def test_a_missed_dealt_ask_draws_the_top_card(tables, dealt):
    game = tap(tables, tap(tables, dealt, "set Ben pieces 4 20 20"), "roll 4 1+3", seat=0)
    missed = tap(tables, game, seat=0, ask={"opponent": 1, "rank": "3"})
    assert record_lines(missed)[-2:] == ["ask Ben miss 3", "draw"]
    assert missed.kind.view(missed, TABLE)["spoken"] == "Ana asks Ben for threes and misses."
    assert "AS" in missed.state.cards.hands[0]


def test_a_dealt_toll_falls_the_same_way_after_a_restart(tables, dealt):
    game = tap(tables, tap(tables, dealt, "set Ben houses 4"), "roll 4 1+3", seat=0)
    assert len(game.state.cards.hands[0]) == 5
    assert Tables(tables.store).game(game.id).state.cards == game.state.cards


@pytest.mark.parametrize(
    ("seat", "lines", "code"),
    [
        (1, ["roll 1 1+0"], "not-your-turn"),
        (0, ["roll 1 1+0", "roll 1 1+0"], "bad-request"),
        (0, ["set Ana pieces 1 2 3"], "forbidden"),
        (0, ["pair Ana"], "dealt"),
        (0, ["ask Ben hit 9"], "dealt"),
        (None, ["set Ana hand 3"], "dealt"),
        (None, ["set Ana houses 3"], "dealt"),
    ],
)
def test_a_dealt_game_takes_only_a_players_own_choices(tables, dealt, seat, lines, code):
    assert refusal_code(lambda: tap(tables, dealt, *lines, seat=seat)) == code


def test_a_player_cannot_undo_another_players_move(tables, dealt):
    game = tap(tables, dealt, "roll 1 1+0", seat=0)
    assert refusal_code(lambda: tables.undo(game.id, game.revision, Viewer(1))) == "forbidden"


def test_a_rematch_keeps_the_players_and_shuffles_again(tables, dealt):
    again = tables.rematch(dealt.id)
    assert sorted(again.summary.players) == ["Ana", "Ben"]
    assert again.setup["deck"] != dealt.setup["deck"]


def test_names_stay_text_in_csv_cells_and_file_names(tables):
    game = tap(tables, tables.create("board", new_game(names=("=1+1", '../"Zoë"'))), "roll 4 1+3")
    header, row = csv.reader(io.StringIO(EXPORTS["csv"].write(game)))
    assert (header[5], header[10]) == ("'=1+1 main", '../"Zoë" main')
    assert row[:10] == ["1", "'=1+1", "roll 4 1+3", "'=1+1 rolls 4 and splits 1 + 3.", "40", "4", "1", "3", "6", "0"]
    assert EXPORTS["csv"].file_name(game) == "board-1-1-1-zoe.csv"


def test_the_csv_names_each_pairs_own_player(tables):
    game = imported(tables, "pair Ben/pair Ana/roll 1 1+0/pair Ana/set Ana hand 3")
    assert [row[1] for row in game.kind.rows(game)] == ["mover", "Ben", "Ana", "Ana", "Ana", "Ana"]


def test_a_record_names_every_house_rule(tables):
    plain, short = (tables.create("board", new_game() | {"rules": rules}) for rules in ({}, {"pairs": "4"}))
    assert "rules: house=earner split=exact ask=any pairs=6\n" in plain.kind.write_record(plain)
    assert "rules: house=earner split=exact ask=any pairs=4\n" in short.kind.write_record(short)


def test_undoing_a_waiver_says_that_the_roll_stands(tables):
    waived = tap(tables, tap(tables, imported(tables, "set Ben houses 4"), "roll 4 1+3"), waive=0)
    undone = tables.undo(waived.id, waived.revision)
    assert view(undone)["caption"] == "Undone: Ben waives the toll. It is paid again, and the roll stands."


@pytest.mark.parametrize(
    ("lines", "awaits"),
    [
        ("roll 1 1+0", "Ben to roll."),
        ("set Ana pieces 1 0 0/roll 6 6+0", "Ana may draw a card."),
        ("set Ben pieces 15 20 20/set Ana pieces 11 0 0/roll 4 4+0", "Ana may ask Ben on the second station."),
    ],
)
def test_the_voice_says_whose_turn_it_is_and_what_awaits(tables, lines, awaits):
    assert view(imported(tables, lines))["awaits"] == awaits


def test_an_editions_own_names_are_spoken_and_go_on_to_the_rematch(tables):
    game = tables.create("board", new_game() | {"spaces": {"20": "  Parc \u00a0Gratuit ", "1": " "}})
    assert view(tap(tables, game, "pair Ben"))["spoken"] == "Ben lays a first pair and builds on Parc Gratuit."
    names = [space["name"] for space in view(tables.rematch(game.id))["spaces"]]
    assert (names[1], names[20], names[21]) == ("the first brown", "Parc Gratuit", "the first red")


@pytest.mark.parametrize("spaces", [{"40": "Beyond"}, {"1": "x" * 41}, {"1": "bell\a"}])
def test_a_name_for_a_space_must_be_short_text_for_a_real_space(tables, spaces):
    assert refusal_code(lambda: tables.create("board", new_game() | {"spaces": spaces})) == "spaces"


def test_with_may_the_mover_chooses_the_draw_and_the_houses_owner_the_toll(tables):
    game = tap(tables, stacked_game(tables, draw_and_toll="may"), "set Ben houses 7", "set Ana pieces 3 0 0")
    game = tap(tables, game, "roll 4 4+0", seat=0)
    assert (view(game, 0)["prompt"], view(game, 1)["prompt"]["duty"]["kind"]) == (None, "toll")
    assert refusal_code(lambda: tap(tables, game, "skip", seat=0)) == "not-your-turn"
    game = tap(tables, tap(tables, game, "toll", seat=1), "skip", seat=0)
    assert record_lines(game)[-3:] == ["roll 4 4+0", "toll", "skip"]
    assert len(game.state.cards.hands[0]) == 5
    assert tables.rematch(game.id).state.settings.optional


def test_a_note_that_names_a_revision_can_be_stale(tables):
    game = tap(tables, imported(tables), "roll 1 1+0")
    assert refusal_code(lambda: tables.note(game.id, Remark(""), revision=0)) == "stale"
    assert tables.note(game.id, Remark(""), revision=1).revision == 2


def test_replaying_one_game_holds_up_no_other(tables, monkeypatch):
    slow, other = imported(tables, "roll 6 6+0"), imported(tables)
    fresh, replaying, finish, apply = Tables(tables.store), threading.Event(), threading.Event(), BoardKind.apply

    def slowly(kind, state, action):
        if action == slow.steps[0].what:
            replaying.set()
            assert finish.wait(30)
        return apply(kind, state, action)

    monkeypatch.setattr(BoardKind, "apply", slowly)
    with ThreadPoolExecutor() as pool:
        opened = pool.submit(fresh.game, slow.id)
        assert replaying.wait(30)
        assert tap(fresh, other, "roll 1 1+0").summary.turns == 1
        finish.set()
        assert opened.result().state == slow.state


@pytest.mark.parametrize("action", [{"lines": ["draw"]}, {"lines": [7]}, {"lines": [], "pile": ["AS"]}, {}])
def test_a_damaged_game_is_named_and_can_be_deleted(tables, action):
    setup = imported(tables).setup
    game_id = tables.store.create("board", setup, Summary(NAMES[:2], 0, None), [Entry("action", action, 1)])
    with pytest.raises(StoreError, match="game 2 is damaged"):
        tables.game(game_id)
    tables.delete(game_id)
    assert refusal_code(lambda: tables.game(game_id)) == "not-found"
