"""A dealt hand stays secret, whatever one player does with their phone and the shared table's."""

from dataclasses import replace
from random import Random

import pytest

from companion.errors import Refusal
from companion.rules.board import Ask, Draw, Toll
from companion.rules.board.cards import Cards
from companion.rules.board.position import RANKS
from companion.store import Entry, Log
from companion.table import TABLE, TABLE_PHONE, Game, Tables, Viewer
from companion.table.board import BoardKind, take_backs
from companion.table.board.state import history
from companion.table.registry import KINDS
from tests.board.players import cards_in, joined, random_game, random_request, refusal_code, stacked_game, tap


def asked_and_missed(tables):
    game = tap(tables, tap(tables, stacked_game(tables), "set Ben pieces 4 20 20"), "roll 4 1+3", seat=0)
    return tap(tables, game, seat=0, ask={"opponent": 1, "rank": "3"})


@pytest.fixture
def post(app, client, tables):
    """`post(who, route)` in a game where Ana has just asked and drawn. It gives a refusal's code, or None."""
    game = asked_and_missed(tables)
    devices = {name: joined(app, client, game.id, place) for name, place in (("Ana", 0), ("Ben", 1), ("table", None))}

    def post(who, route):
        path = f"/api/{'games' if route in ('undo', 'redo') else 'board'}/{game.id}/{route}"
        return devices.get(who, client).post(path, json={"revision": tables.game(game.id).revision}).json.get("code")

    return post


@pytest.mark.parametrize("asker", ["Ana", "Ben", "table"])
def test_no_phone_takes_back_an_answer_alone(post, asker):
    assert post(asker, "undo") == "needs-agreement"
    assert post(asker, "ask-undo") is None
    assert post(asker, "undo") == "needs-agreement"


@pytest.mark.parametrize(
    ("asker", "other", "code"),
    [
        ("Ana", "Ben", None),
        ("Ana", "host", None),
        ("table", "host", None),
        ("Ana", "table", "needs-agreement"),
        ("table", "Ana", "needs-agreement"),
        ("table", "Ben", "needs-agreement"),
    ],
)
def test_who_can_agree(post, asker, other, code):
    post(asker, "ask-undo")
    assert post(other, "undo") == code


def test_an_agreement_serves_once_and_not_after_a_refusal(post):
    assert [post("Ana", "ask-undo"), post("Ben", "decline-undo"), post("Ben", "undo")] == [
        None,
        None,
        "needs-agreement",
    ]
    assert [post("Ana", "ask-undo"), post("Ben", "undo"), post("Ana", "redo")] == [None, None, None]
    assert post("Ben", "undo") == "needs-agreement"


def test_a_quiet_move_is_still_its_players_own_to_undo(post):
    assert [post("host", "undo"), post("Ben", "undo"), post("Ana", "undo")] == [None, "forbidden", None]


def test_a_move_is_not_mended_alone_once_the_next_die_is_known(app, client, tables):
    game = tap(tables, stacked_game(tables), "roll 1 1+0", seat=0)
    joined(app, client, game.id, 1).post("/api/board/1/die", json={"revision": game.revision})
    assert refusal_code(lambda: tables.undo(game.id, game.revision, Viewer(0))) == "needs-agreement"


def test_what_was_taken_back_stays_in_the_log_and_every_export(post, client):
    post("Ana", "ask-undo")
    post("Ben", "undo")
    post("Ana", "undo")
    told = "Taken back for Ana, with Ben's agreement: Ana asks Ben for threes and misses. Ana draws a card."
    for route in ("", "/review", "/export/record", "/export/json", "/export/csv"):
        text = client.get(f"/api/games/1{route}").text
        assert told in text, route
        assert not cards_in(text), route
    assert client.post("/api/import", data=client.get("/api/games/1/export/record").data).json["id"] == 1


def test_the_pile_is_shuffled_again_and_the_same_way_after_a_restart(tables, monkeypatch):
    monkeypatch.setitem(KINDS, "board", BoardKind(Random(0)))
    game, drawn = asked_and_missed(tables), set()
    for _ in range(6):
        game = tables.undo(game.id, game.revision)
        game = tables.undo(game.id, game.revision)
        game = tables.redo(game.id, game.revision)  # a redo must not bring back the order that was seen
        pile = set(game.state.cards.pile)
        game = tap(tables, game, seat=0, ask={"opponent": 1, "rank": "3"})
        drawn |= pile - set(game.state.cards.pile)
    assert len(drawn) > 3
    assert Tables(tables.store).game(game.id).state.cards == game.state.cards


def test_a_win_is_undone_only_by_agreement_and_the_log_says_that_hands_were_open(tables, monkeypatch):
    chance = Random(1)
    monkeypatch.setitem(KINDS, "board", BoardKind(chance))
    game = stacked_game(tables, rules={"pairs": "4"})
    while not game.state.position.winner:
        game = tables.act(game.id, game.revision, random_request(game.state, chance), Viewer(game.state.position.mover))
    for viewer in (Viewer(0), Viewer(1), TABLE_PHONE):
        assert refusal_code(lambda viewer=viewer: tables.undo(game.id, game.revision, viewer)) == "needs-agreement"
    game = tables.undo(game.id, game.revision, TABLE)
    assert "had won, and every hand was open to view." in game.kind.write_record(game)
    assert game.kind.review(game)["turns"][-1]["hands"] is None


def with_other_secrets(game, seat, chance):
    """The same game, if every card that the seat cannot see were somewhere else."""
    cards = game.state.cards
    unseen = [card for hand in (cards.pile, *cards.hands) if hand is not cards.hands[seat] for card in hand]
    chance.shuffle(unseen)
    hands = [hand if each == seat else tuple(unseen.pop() for _ in hand) for each, hand in enumerate(cards.hands)]
    state = replace(game.state, cards=Cards(tuple(hands), tuple(unseen)))
    if not game.steps:
        return replace(game, opening=state)
    return replace(game, steps=(*game.steps[:-1], replace(game.steps[-1], after=state)))


def attempt(game, viewer, deed):
    """The entry that a deed adds to the log, or the words with which it is refused."""
    try:
        if deed in ("undo", "redo"):
            (game.check_undo if deed == "undo" else game.check_redo)(viewer)
            kind, data = deed, {}
        elif callable(deed):
            kind, data = "note", deed(game, viewer).stored()
        else:
            kind, data = "action", game.decide(deed, viewer).stored()
    except Refusal as refusal:
        return str(refusal)
    return Entry(kind, data, game.revision + 1, seat=viewer.seat)


def revealed(game):
    return [made for made in history(game) if isinstance(made.move, Ask | Draw | Toll)]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_that_a_seat_can_do_alone_tells_it_more_than_legal_play(seed):
    """Seat 0 tries everything on both phones. No view or refusal depends on a secret, and every answer stands."""
    chance = Random(seed)
    kind = BoardKind(chance)
    game = Game.replay(kind, Log(1, "board", kind.set_up(random_game(chance, "dealt")), "", b"", ()))
    for _ in range(250):
        if game.state.position.winner:
            break
        state, twin = game.state, with_other_secrets(game, 0, chance)
        viewer = chance.choice([Viewer(0), TABLE_PHONE])
        probe = {"ask": {"opponent": chance.randrange(4), "rank": chance.choice(RANKS)}}
        deed = chance.choice(["undo", "undo", "redo", take_backs.ask, take_backs.decline, probe, probe, *[None] * 4])
        if deed is None:  # whoever is next plays on
            viewer, deed = Viewer(state.position.chooser), random_request(state, chance)
        else:
            assert kind.view(game, viewer) == kind.view(twin, viewer)
            outcomes = [attempt(each, viewer, deed) for each in (game, twin)]
            assert len({outcome if isinstance(outcome, str) else None for outcome in outcomes}) == 1
        if isinstance(entry := attempt(game, viewer, deed), Entry):
            known, game = revealed(game), game.extended((entry,))
            assert revealed(game)[: len(known)] == known
    assert revealed(game)
