"""The board game behind the one door: taps, assumed tolls, dealt cards, undo and exports."""

import csv
import io

import pytest

from companion.errors import Refusal
from companion.rules.board.cards import DECK
from companion.store import Summary
from companion.table import TABLE, Tables, Viewer
from companion.table.exports import EXPORTS
from tests.board.players import NAMES, imported, new_game

THREE = "game: board\nplayers: Ana@0, Ben@10, Cy@20\n"


def tap(tables, game, *lines, seat=None, **request):
    return tables.act(game.id, game.revision, request or {"lines": list(lines)}, Viewer(seat))


def record_lines(game):
    return [line for line in game.kind.write_record(game).splitlines() if ":" not in line]


def refusal_code(job):
    with pytest.raises(Refusal) as refusal:
        job()
    return refusal.value.code


@pytest.fixture
def dealt(tables):
    """Ana holds 2 to 7 of spades; Ben two kings, 2H, 9H, 10H and JH. The pile's top card is the ace of spades."""
    top = ["2S", "3S", "4S", "5S", "6S", "7S", "KS", "KH", "2H", "9H", "10H", "JH"]
    setup = {"players": new_game()["players"], "rules": {}, "deck": top + [card for card in DECK if card not in top]}
    return tables.game(tables.store.create("board", setup, Summary(NAMES[:2], 0, None)))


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
    tables.note(game.id, {"text": "The die fell off the table."})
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
    missed = tap(tables, tables.undo(hit.id, hit.revision), seat=0, ask={"opponent": 1, "rank": "3"})
    assert record_lines(missed)[-2:] == ["ask Ben miss 3", "draw"]
    assert missed.kind.view(missed, TABLE)["spoken"] == "Ana asks Ben for threes and misses."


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
