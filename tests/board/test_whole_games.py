"""Properties that hold over many seeded games."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import Refusal
from companion.rules.board import DealtGame
from companion.rules.board.cards import rank_of
from companion.rules.board.notation import checked_names
from companion.rules.board.position import CORNERS, HOUSE_RULES, RANKS
from companion.rules.record import read_record
from companion.store import Entry, Log
from companion.table import TABLE, Game, Viewer
from companion.table.board import BoardKind
from companion.table.board.state import history
from companion.table.exports import EXPORTS
from companion.table.records import Playback
from tests.board.players import NAMES, cards_in, random_correction, random_game, random_request

MOST_TURNS = 2000  # far more than any game should need


def test_seeded_games_keep_52_cards_and_all_end():
    for seed in range(150):
        chance = Random(seed)
        players = 2 + seed % 3
        rules = {name: chance.choice(values) for name, values in HOUSE_RULES.items()}
        seats = list(zip(NAMES, (0, 20) if players == 2 else CORNERS[:players], strict=False))
        game = DealtGame.deal(seats, rules, chance, optional=seed % 2 == 0)
        while not game.position.winner:
            game = game.after(chance.choice(game.seen_by(game.position.chooser).choices(chance.randint(1, 6))), chance)
            assert [len(hand) for hand in game.cards.hands] == [player.hand for player in game.position.players], seed
            assert len(game.cards.pile) == game.position.pile, seed
            assert game.position.turns < MOST_TURNS, seed
        laid = [house.rank for player in game.position.players for house in player.houses]
        unlaid = {*game.cards.pile, *(card for hand in game.cards.hands for card in hand)}
        assert sorted([*map(rank_of, unlaid), *laid, *laid]) == sorted(RANKS * 4), seed


def untidy_game(seed, cards, names=NAMES, taps=100):
    """Yields a game after each tap of a table that also waives, corrects, undoes and redoes."""
    chance = Random(seed)
    kind = BoardKind(chance)
    game = Game.replay(kind, Log(1, "board", kind.set_up(random_game(chance, cards, names)), "", b"", ()))
    yield game
    while game.revision < taps and not game.state.position.winner:
        whim = chance.random()
        if whim < 0.05 and game.steps:
            entry = Entry("undo", {}, game.revision + 1)
        elif whim < 0.5 and game.undone:
            entry = Entry("redo", {}, game.revision + 1)
        else:
            request = (random_correction if whim > 0.95 else random_request)(game.state, chance)
            viewer = Viewer(game.state.position.chooser) if "ask" in request else TABLE
            try:
                entry = Entry("action", game.decide(request, viewer).stored(), game.revision + 1)
            except Refusal:  # a correction may take back a pair whose house it also moves
                assert "landed" in str(request)
                continue
        game = game.extended((entry,))
        yield game


def acceptable(names):
    try:
        return bool(checked_names(names))
    except Refusal:
        return False


awkward_names = st.text(min_size=1, max_size=12) | st.sampled_from(
    [
        "Ana",
        "Ana hit",
        "Ana hand 5",
        "9",
        "1. e4",
        "roll",
        "game: cube",
        "Straße",
        "İz",
        "a+b",
        "Ana turn",
        ":)",
        "2)",
        "landed",
    ]
)


@settings(max_examples=40)
@given(
    st.integers(),
    st.sampled_from(["real", "dealt"]),
    st.lists(awkward_names, min_size=2, max_size=4).filter(acceptable),
)
def test_importing_an_export_gives_the_same_game(seed, cards, names):
    *_, game = untidy_game(seed, cards, names)
    record = game.kind.write_record(game)

    playback = Playback(read_record(record.encode()))
    entries = tuple(step.entry for step in playback.steps())
    twin = Game.replay(playback.kind, Log(2, "board", playback.setup, "", b"", entries))

    assert [(made.move, made.after) for made in history(twin)] == [(made.move, made.after) for made in history(game)]
    assert (twin.state.position, twin.state.settings.colours) == (game.state.position, game.state.settings.colours)
    assert twin.kind.write_record(twin) == re.sub("(?m)^# Taken back.*\n", "", record)


@pytest.mark.parametrize("seed", range(3))
def test_a_dealt_game_shows_each_seat_its_own_hand_and_no_other_card(seed):
    for game in untidy_game(seed, "dealt", taps=80):
        for seat, hand in [*enumerate(game.state.cards.hands), (None, ())]:
            assert cards_in(json.dumps(game.kind.view(game, Viewer(seat)))) == set(hand)
        if game.revision % 10 == 0 and not game.state.position.winner:
            assert not any(cards_in(export.write(game)) for export in EXPORTS.values())


def test_a_finished_dealt_game_opens_the_hands_for_review():
    *_, game = untidy_game(0, "dealt", taps=MOST_TURNS)
    assert game.kind.review(game)["turns"][-1]["hands"] == game.state.cards.hands
