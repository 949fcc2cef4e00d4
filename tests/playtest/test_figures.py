"""What is counted in a game, and what is made of the counts."""

from collections import Counter
from random import Random

import pytest

from companion.playtest import GAMES, Tally, board, cube, plan
from companion.playtest.intervals import change_interval, median_interval, share_interval
from companion.playtest.outcome import Outcome
from companion.rules.board import DealtGame, Draw, Question, Roll, SetHouses, SetPieces, Toll, opening, play
from companion.rules.board.cards import DECK, Cards
from companion.rules.cube import Move, Position
from companion.rules.cube import play as play_cube


def test_intervals_at_known_values():
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert change_interval((48, 80), (56, 70)) == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert median_interval(range(1, 101)) == (40, 61)
    assert median_interval([7]) == (7, 7)


def test_a_tally_adds_up():
    tally = Tally(plan("board", ["easy"] * 3, {}, 9, seed=4))
    tally.add(Outcome(2, 30, Counter(toll=3), Counter({("tolls", 7): 3})))
    tally.add(Outcome(2, 41, Counter(), Counter()))
    figures = tally.figures()
    assert [figures[key] for key in ("games", "wins", "draws", "turns_median")] == [2, [0, 0, 2], 0, 35.5]
    assert figures["events"]["toll"] == {"per_game": 1.5, "share": 0.5}
    assert figures["spaces"]["tolls"] == [0] * 7 + [1.5] + [0] * 32
    assert figures["lengths"] == [(30, 1), (41, 1)]


def test_a_board_turn_is_counted_by_rule_and_by_space():
    position = opening([("Ana", 0), ("Ben", 20)], {"split": "up-to"})
    for change in (SetPieces(0, (4, 19, 0)), SetHouses(1, (7,)), SetPieces(1, (7, 20, 20))):
        position = play(position, change)
    hands = (("AS", "2S", "3S", "4S", "5S", "6S"), ("AH", "2H", "3H", "4H", "5H", "6H"))
    game = DealtGame(position, Cards(hands, ("KS", "QS", *(card for card in DECK[24:] if card[0] in "789"))))
    for choice in (Roll(3, (1, 0)), Question(1, "9"), Draw(), Toll(), Draw()):
        game = game.after(choice, Random(5))
    game = game.after(Question(1, rank := game.cards.hands[0][0][:-1]), Random(5))
    assert game.position.players[0].houses[0].rank == rank
    assert list(board.events_of(game.plays)) == [
        *("short-split", "ask-missed", "draw-on-miss", "toll", "draw-on-space", "ask-hit")
    ]
    assert list(board.spaces_of(game.plays)) == [
        *(("landings", 7), ("landings", 20), ("cards", 7), ("tolls", 7), ("cards", 7), ("cards", 20), ("houses", 20))
    ]


@pytest.mark.parametrize(("players", "seatings"), [(2, 4), (3, 12), (4, 4)])
def test_players_sit_in_every_way_that_the_rules_allow(players, seatings):
    found = {tuple(board.corners(players, Random(seed))) for seed in range(100)}
    assert len(found) == seatings
    for first, *others in found:
        onwards = [(corner - first) % 40 for corner in others]
        assert onwards == ([20] if players == 2 else sorted(onwards))


NO_LINES = "XOXXOOOXX"


def marked(**cells):
    """`marked(X=[18, 19])` has those facelets marked. Green's are 18 to 26."""
    owners = {facelet: player for player, facelets in cells.items() for facelet in facelets}
    return "".join(owners.get(facelet, ".") for facelet in range(54))


@pytest.mark.parametrize(
    ("position", "move", "events"),
    [
        (Position(), "G2", ["edge"]),
        (Position(marks=marked(X=[9, 10, 11], O=[15, 16, 17])), "G5", ["centre", "won-by-placing", "contested"]),
        (
            Position(marks=NO_LINES * 2 + "XOXX.OOXX" + NO_LINES * 3, turns=53, won=(("R", "X"), ("B", "O"))),
            "G5",
            ["centre", "tie-break", "full-cube"],
        ),
        # The middle column slides another centre beside green's left column.
        (Position(marks=marked(X=[18, 21, 24]), spent=frozenset({(18, 21, 24)})), "G2", ["edge", "spent-line"]),
        (Position(marks=marked(X=[18, 21, 24]), spent=frozenset({(18, 21, 24)})), "B5", ["centre"]),
        (Position(marks=marked(X=[21, 23])), "G5", ["centre", "won-by-placing", "free-choice"]),
        (
            Position(marks=marked(X=[19, 20]), won=(("R", "X"), ("B", "X"))),
            "G1",
            ["corner", "won-by-placing", "won-before-twist"],
        ),
    ],
)
def test_a_cube_turn_is_counted(position, move, events):
    assert list(cube.events_of(play_cube(position, Move.parse(move)))) == events


def test_a_cube_game_s_counts_agree_with_each_other():
    trial = plan("cube", ["random"] * 2, {}, 30, seed=0)
    outcomes = [trial.play(number) for number in range(trial.games)]
    for outcome in outcomes:
        events = outcome.events
        assert events["corner"] + events["edge"] + events["centre"] == outcome.turns
        faces = events["won-by-placing"] + events["won-by-twist"] + events["given-by-twist"]
        assert 3 <= faces <= 6
        assert bool(events["tie-break"]) <= (faces == 6)
    counted = {name for outcome in outcomes for name in outcome.events}
    assert {"won-by-twist", "given-by-twist"} < counted <= set(GAMES["cube"].events)
