import pytest

from companion.errors import Refusal
from companion.rules.board import House, opening, splits
from companion.rules.board.position import DRAW_SPACES, SPACES
from companion.rules.board.spaces import SPACE_KINDS, SPACE_NAMES
from tests.board.players import after

THREE = (("Ana", 0), ("Ben", 10), ("Cy", 20))


def duties(position):
    return [(duty.kind, duty.space, duty.opponents) for duty in position.duties]


def test_a_quiet_roll_moves_three_pieces_and_passes_the_turn():
    position = after("roll 4 1+3")
    assert (position.players[0].pieces, position.mover, position.waiting) == ((4, 1, 3), 1, "roll")


def test_pieces_go_round_past_go():
    assert after("set Ana pieces 38 39 0/roll 3 2+1").players[0].pieces == (1, 1, 1)


def test_a_space_is_settled_by_ask_then_tolls_then_draw():
    setup = "set Ana pieces 6 0 0/set Cy pieces 7 20 20/set Cy houses 7 7/set Ben houses 7/"
    expected = [("ask", 7, (2,)), ("toll", 7, (1,)), ("toll", 7, (2,)), ("draw", 7, ())]
    assert duties(after(setup + "roll 1 1+0", THREE)) == expected


def test_each_piece_that_moved_settles_its_space_and_no_other_does():
    assert [duty.piece for duty in after("set Ana pieces 5 7 5/roll 2 0+2").duties] == [0, 2]


def test_a_hit_takes_a_card_and_a_miss_offers_a_draw():
    meeting = "set Ben pieces 1 20 20/roll 1 0+1/"
    assert [player.hand for player in after(meeting + "ask Ben hit").players] == [7, 5]
    assert duties(after(meeting + "ask Ben miss")) == [("draw", 1, ()), ("ask", 1, (1,))]
    assert duties(after(meeting + "skip")) == [("ask", 1, (1,))]


def test_a_house_built_after_the_roll_takes_no_toll():
    position = after("set Ana pieces 6 19 0/set Ben pieces 30 30 30/roll 1 1+0/pair Ben/draw")
    assert position.players[1].houses == (House(20),)
    assert position.waiting == "roll"


def test_a_toll_is_dropped_when_a_pair_empties_the_hand():
    waiting = "set Ana hand 2/set Ben houses 4/roll 4 1+3/"
    assert after(waiting).waiting == "toll"
    assert (after(waiting + "pair Ana").waiting, after(waiting + "pair Ana").mover) == ("roll", 1)


def test_a_toll_refills_an_empty_pile_for_the_draw_that_follows():
    assert after("set Ben hand 46/set Ana pieces 6 0 0/roll 1 1+0").waiting == "roll"
    assert after("set Ben hand 44/set Ben houses 7/set Ana pieces 6 0 0/roll 1 1+0/toll").waiting == "draw"


@pytest.mark.parametrize(("rule", "space"), [("earner", 7), ("main", 2)])
def test_where_a_house_goes(rule, space):
    position = after("pair Ana/set Ana pieces 0 5 0/roll 2 2+0/draw/pair Ana K", house=rule)
    assert position.players[0].houses == (House(0), House(space, "K"))


def test_splits_under_each_house_rule():
    assert splits(after(""), 2) == [(2, 0), (1, 1), (0, 2)]
    assert splits(after("", split="up-to"), 2) == [(2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0)]


def test_the_sixth_pair_wins_at_once_even_out_of_turn():
    position = after("set Ben houses 1 1 1 1 1/set Ana pieces 6 0 0/roll 1 0+1/pair Ben")
    assert (position.winner.name, position.waiting) == ("Ben", None)


@pytest.mark.parametrize(
    ("lines", "code", "reason"),
    [
        ("draw", "not-waiting", "waiting for Ana to roll"),
        ("skip", "not-waiting", "waiting for Ana to roll"),
        ("set Ana pieces 6 0 0/roll 1 1+0/roll 1 1+0", "not-waiting", "waiting for Ana to draw"),
        ("roll 7 3+4", "die", "not 7"),
        ("roll 4 1+2", "split", "exactly 4"),
        ("set Ben pieces 1 2 3/roll 1 1+0/ask Cy hit", "absent", "Cy has no piece on 1"),
        ("set Ben pieces 1 2 3/roll 1 1+0/ask Ana hit", "absent", "cannot be the one asked"),
        ("set Ben pieces 1 2 3/set Ben hand 0/roll 1 1+0/ask Ben hit", "empty-hand", "no card"),
        ("set Ana hand 1/pair Ana", "short-pair", "holds 1"),
        ("pair Ana 9/pair Ben 9/pair Cy 9", "third-pair", "rank 9"),
        ("pair Zed", "unknown-name", "Ana, Ben and Cy"),
        ("set Ana houses 1 2 3 4 5/pair Ana/pair Ben", "ended", "Ana has won"),
        ("set Ana hand 41", "override", "52 cards"),
        ("set Ana pieces 1 2 40", "override", "40 is not"),
        ("set Ana pieces 1 2", "override", "three pieces"),
        ("set Ana houses 1 2 3 4 5 6 7", "override", "at most 6"),
    ],
)
def test_an_impossible_move_is_refused_with_its_reason(lines, code, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        after(lines, THREE)
    assert refusal.value.code == code


@pytest.mark.parametrize("corners", [(0,), (0, 0), (0, 15), (0, 10, 20, 30, 0)])
def test_impossible_seating_is_refused(corners):
    with pytest.raises(Refusal):
        opening([(f"P{seat}", corner) for seat, corner in enumerate(corners)])


def test_corrected_houses_keep_the_ranks_that_are_known():
    built = "pair Ana 9/set Ana pieces 6 0 0/roll 1 1+0/draw/pair Ana K/"
    assert after(built + "set Ana houses 0 8").players[0].houses == (House(0, "9"), House(8, "K"))
    assert after(built + "set Ana houses 7").players[0].houses == (House(7, "K"),)


@pytest.mark.parametrize("correction", ["set Ana pieces 3 0 0", "set Ben pieces 2 20 20", "set Ben turn"])
def test_an_ask_lapses_when_a_correction_takes_its_reason_away(correction):
    position = after(f"set Ben pieces 4 20 20/roll 4 1+3/{correction}")
    assert (position.waiting, position.mover) == ("roll", 1)


def test_with_held_an_empty_hand_is_offered_no_ask():
    meeting = "set Ana hand 0/set Ben pieces 4 20 20/roll 4 1+3"
    assert (after(meeting).waiting, after(meeting, ask="held").waiting) == ("ask", "roll")


@pytest.mark.parametrize("pairs", [4, 5, 6])
def test_the_chosen_number_of_pairs_wins(pairs):
    almost = "set Ana houses" + " 1" * (pairs - 1)
    assert not after(almost, pairs=str(pairs)).winner
    assert after(f"{almost}/pair Ana", pairs=str(pairs)).winner.name == "Ana"


@pytest.mark.parametrize(
    ("lines", "due"),
    [
        ("roll 6 6+0/set Ana landed 7 6 0", [("draw", 7, ())]),
        ("roll 6 6+0/set Ana landed 6 20 0", [("ask", 20, (1,))]),
        ("roll 6 6+0/set Ben landed 20 20 6", [("ask", 6, (1,)), ("ask", 6, (1,))]),
        ("set Ben houses 5/roll 6 6+0/set Ana landed 5 6 0", [("toll", 5, (1,))]),
        ("set Ben pieces 5 6 20/roll 6 4+2/set Ana landed 5 4 2", [("ask", 5, (1,))]),
        ("set Ben pieces 4 20 20/roll 6 4+2/set Ana landed 7 2 4", [("draw", 7, ()), ("ask", 4, (1,))]),
        ("set Ben pieces 6 20 20/roll 6 4+2/ask Ben miss/set Ana landed 6 7 2", [("draw", 6, ()), ("draw", 7, ())]),
        ("set Ana pieces 1 0 0/roll 6 4+2/draw/set Ana landed 7 3 3", []),
        ("set Ana pieces 1 0 0/roll 6 4+2/set Ana landed 6 4 2", []),
        ("set Ana pieces 0 0 7/roll 4 3+1/set Ana landed 4 4 7", []),
        ("roll 6 6+0/roll 1 1+0/roll 2 2+0/set Ben landed 22 21 20", []),
        ("roll 6 6+0/set Ben turn/set Ana landed 7 6 0", []),
        ("roll 6 6+0/set Ana pieces 7 6 0", []),
    ],
)
def test_a_corrected_landing_gives_what_the_real_spaces_give_and_nothing_twice(lines, due):
    position = after(lines)
    assert (duties(position), position.mover) == (due, 0 if due else 1)


def test_a_pair_after_a_corrected_landing_builds_on_the_real_space():
    position = after("roll 6 6+0/set Ana landed 7 6 0/draw/pair Ana")
    assert (position.players[0].houses, position.mover) == ((House(7),), 1)


def test_spaces_are_named_as_players_count_them_from_go():
    assert len(set(SPACE_NAMES)) == SPACES
    assert [SPACE_NAMES[space] for space in (10, 15, 21, 39)] == [
        "Jail",
        "the second station",
        "the first red",
        "the second dark blue",
    ]
    assert tuple(space for space, kind in enumerate(SPACE_KINDS) if kind == "question mark") == DRAW_SPACES
