"""The board game's computer players."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from companion.engine.board import LEVELS, choose
from companion.engine.board.counting import chances_held
from companion.engine.board.worth import draws_to_win
from companion.errors import Refusal
from companion.playtest import plan
from companion.rules.board import DealtGame, Draw, Question, Roll, SeatView, SetHouses, SetPieces, Toll, opening, play
from companion.rules.board.cards import DECK, Cards, rank_of
from companion.rules.board.position import HOUSE_RULES, RANKS

SEATS = [("Ana", 0), ("Ben", 20), ("Cy", 10), ("Di", 30)]
HANDS = (("AS", "2S", "3S", "4S", "5S", "6S"), ("6H", "7H", "8H", "9H", "10H", "JH"))


def table(*changes):
    """Ana is to roll, and the pile begins with the queens and kings."""
    position = opening(SEATS[:2])
    for change in changes:
        position = play(position, change)
    pile = sorted((card for card in DECK if card not in sum(HANDS, ())), key=lambda card: card[0] not in "QK")
    return DealtGame(position, Cards(HANDS, tuple(pile)))


def played(game, *choices):
    for choice in choices:
        game = game.after(choice, Random(0))
    return game


def steps(levels, rules=None, seed=0):
    """Each choice of one game, with the game and the die before it."""
    chance = Random(seed)
    game = DealtGame.deal(SEATS[: len(levels)], rules, chance)
    while not game.position.winner:
        seat, die = game.position.chooser, chance.randint(1, 6)
        choice = choose(game.seen_by(seat), levels[seat], seed, die)
        yield game, die, choice
        game = game.after(choice, chance)


def test_every_level_plays_legally_to_the_end_under_all_house_rules():
    for seed, values in enumerate(product(*HOUSE_RULES.values())):
        levels = Random(seed).sample(LEVELS, 2 + seed % 3)
        for game, die, choice in steps(levels, dict(zip(HOUSE_RULES, values, strict=True)), seed):
            assert choice in game.seen_by(game.position.chooser).choices(die)


def test_a_choice_does_not_depend_on_cards_that_the_seat_cannot_see():
    chance = Random(1)
    for game, die, choice in steps(["hard"] * 3):
        seat, hands = game.position.chooser, game.cards.hands
        hidden = [card for card in (*sum(hands, ()), *game.cards.pile) if card not in hands[seat]]
        chance.shuffle(hidden)
        swapped = tuple(hand if at == seat else tuple(hidden.pop() for _ in hand) for at, hand in enumerate(hands))
        assert choose(replace(game, cards=Cards(swapped, tuple(hidden))).seen_by(seat), "hard", 0, die) == choice


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "share"),
    [
        ("hard", "random", 40, 0.75),
        ("easy", "random", 30, 0.6),
        ("medium", "easy", 40, 0.6),
        ("hard", "medium", 100, 0.5),
    ],
)
def test_each_level_beats_those_below_it_even_when_it_goes_second(stronger, weaker, games, share):
    trial = plan("board", [weaker, stronger], {}, games, seed=0)
    assert sum(trial.play(number).winner == 1 for number in range(games)) > share * games


def test_the_seed_settles_ties():
    view = table().seen_by(0)
    rolls = [choose(view, "random", seed, 3) for seed in range(40)]
    assert set(rolls) == set(view.choices(3))
    assert rolls == [choose(view, "random", seed, 3) for seed in range(40)]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_helper_goes_to_a_question_mark_and_steps_round_a_toll(level):
    drawing = table(SetPieces(0, (10, 5, 12))).seen_by(0)
    assert {choose(drawing, level, seed, 5) for seed in range(8)} == {Roll(5, (2, 3))}
    paying = table(SetPieces(0, (10, 12, 14)), SetHouses(1, (13,))).seen_by(0)
    assert {choose(paying, level, seed, 1) for seed in range(8)} == {Roll(1, (0, 1))}


def test_hard_leaves_a_helper_within_reach_of_a_question_mark():
    view = table(SetPieces(0, (10, 25, 10)), SetPieces(1, (0, 0, 0))).seen_by(0)
    assert {choose(view, "hard", seed, 6).helpers for seed in range(8)} <= {(6, 0), (0, 6)}


def test_hard_remembers_what_was_asked():
    game = table(SetPieces(0, (10, 0, 0)), SetPieces(1, (11, 0, 20)))
    game = played(game, Roll(1, (1, 0)), Question(1, "A"), Draw())  # Ben has no ace
    game = played(game, Roll(1, (1, 0)), Question(0, "6"))  # Ana's helper stands on 1
    assert game.cards.hands[1] == HANDS[1][1:]
    game = played(game, Roll(1, (1, 0)), Question(1, "2"), Draw())
    game = played(game, Roll(1, (1, 0)), Question(0, "3"))  # Ben now holds a three, for all to hear
    game = played(game, Roll(1, (1, 0)))
    chances = chances_held(game.seen_by(0))[1]
    assert (chances["A"], chances["2"], chances["6"], chances["3"]) == (0, 0, 0, 1)
    assert sum(chances.values()) == pytest.approx(len(game.cards.hands[1]))
    assert {choose(game.seen_by(0), "hard", seed) for seed in range(8)} == {Question(1, "3")}


def test_counting_cards_foretells_hands_better_than_their_size_does():
    counted = uncounted = 0.0
    for seed in range(4):
        for game, _, _ in steps(["medium"] * 2, seed=seed):
            held = set(map(rank_of, game.cards.hands[1]))
            for rank, chance in chances_held(game.seen_by(0))[1].items():
                counted += (chance - (rank in held)) ** 2
                uncounted += (len(held) / len(RANKS) - (rank in held)) ** 2
    assert counted < 0.9 * uncounted


def test_draws_to_win_agrees_with_a_shuffled_deck():
    chance, draws = Random(0), []
    for _ in range(2000):
        ranks = [rank_of(card) for card in chance.sample(DECK, 14)]
        draws.append(next(count for count in range(2, 15) if len(set(ranks[:count])) < count))
    assert draws_to_win(1, 0) == pytest.approx(sum(draws) / len(draws), abs=0.15)


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_turns_down_a_toll_or_a_draw(level):
    game = played(table(SetPieces(0, (6, 0, 0)), SetHouses(1, (7,))), Roll(1, (1, 0)))
    assert choose(game.seen_by(1), level) == Toll()
    assert choose(played(game, Toll()).seen_by(0), level) == Draw()


@pytest.mark.parametrize(
    ("view", "level", "die", "code"),
    [
        (table().seen_by(0), "expert", 1, "bad-request"),
        (table().seen_by(0), "hard", None, "die"),
        (table().seen_by(0), "hard", 7, "die"),
        (table().seen_by(0), "hard", -1, "die"),
        (table().seen_by(1), "hard", 1, "not-your-turn"),
        (SeatView(0, table(SetHouses(0, (0,) * 6)).position, HANDS[0]), "hard", 1, "ended"),
    ],
)
def test_refusals(view, level, die, code):
    with pytest.raises(Refusal) as refusal:
        choose(view, level, die=die)
    assert refusal.value.code == code
