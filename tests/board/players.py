"""Seeded stand-ins for people at a table, and shorthands for setting up a position."""

import re

import pytest

from companion.errors import Refusal
from companion.rules.board import Skip, opening, play, splits
from companion.rules.board.cards import DECK
from companion.rules.board.notation import read_move, write_move
from companion.rules.board.position import CORNERS, HOUSE_RULES, RANKS
from companion.store import Summary
from companion.table import Viewer
from companion.table.board.setup import COLOURS
from companion.table.board.tracked import outcomes, waivable
from tests.support.records import stored_record

NAMES = ("Ana", "Ben", "Chloé", "Dev Rao")
TWO = "game: board\nplayers: Ana@0, Ben@20\n"


def cards_in(text):
    """Every card that the text names. The `%3C` in an encoded QR code is not the three of clubs."""
    return set(re.findall(r"(?<!%)\b(?:10|[2-9AJQK])[SHDC]\b", text))


def after(lines, seats=(("Ana", 0), ("Ben", 20)), **rules):
    """The position after record lines that are separated by slashes."""
    position = opening(seats, rules)
    for line in filter(None, lines.split("/")):
        position = play(position, read_move(line, position.names))
    return position


def imported(tables, lines="", headers=TWO):
    return stored_record(tables, headers + lines.replace("/", "\n"))


def new_game(cards="real", names=NAMES[:2]):
    """A request for a new game in which the first name goes first."""
    corners = (0, 20) if len(names) == 2 else CORNERS
    seats = zip(names, corners, COLOURS, strict=False)
    return {"players": [{"name": n, "corner": corner, "colour": colour} for n, corner, colour in seats], "cards": cards}


def stacked_game(tables, **setup):
    """Ana holds 2 to 7 of spades; Ben two kings, 2H, 9H, 10H and JH. The pile's top card is the ace of spades."""
    top = ["2S", "3S", "4S", "5S", "6S", "7S", "KS", "KH", "2H", "9H", "10H", "JH"]
    deck = top + [card for card in DECK if card not in top]
    setup = {"players": new_game()["players"], "rules": {}, "deck": deck, **setup}
    return tables.game(tables.store.create("board", setup, Summary(NAMES[:2], 0, None)))


def tap(tables, game, *lines, seat=None, **request):
    return tables.act(game.id, game.revision, request or {"lines": list(lines)}, Viewer(seat))


def view(game, seat=None):
    return game.kind.view(game, Viewer(seat))


def record_lines(game):
    return [line for line in game.kind.write_record(game).splitlines() if ":" not in line]


def refusal_code(job):
    with pytest.raises(Refusal) as refusal:
        job()
    return refusal.value.code


def joined(app, client, game_id, place):
    """A phone that has scanned the code of a seat, or of the shared table for None."""
    invitations = client.get(f"/api/games/{game_id}/invitations").json["invitations"]
    phone = app.test_client()
    phone.environ_base["REMOTE_ADDR"] = "192.0.2.7"  # only ever written into a request's environment
    phone.get(next(each["path"] for each in invitations if each["seat"] == place))
    return phone


def random_game(chance, cards, names=NAMES):
    request = new_game(cards, names[: chance.randint(2, len(names))])
    for player, colour in zip(request["players"], chance.sample(COLOURS, 4), strict=False):
        player["colour"] = colour
    rules = {name: chance.choice(values) for name, values in HOUSE_RULES.items()}
    first, draw_and_toll = chance.randrange(len(request["players"])), chance.choice(["may", "always"])
    return request | {"rules": rules, "first": first, "draw_and_toll": draw_and_toll}


def random_request(state, chance):
    """Something that a page could send now, in a game that is not over."""
    position = state.position
    if waivable(state) and chance.random() < 0.3:
        return {"waive": chance.randrange(len(waivable(state)))}
    if not position.duties:
        die = chance.randint(1, 6)
        first, second = chance.choice(splits(position, die))
        return {"lines": [f"roll {die} {first}+{second}"]}
    opponent = chance.choice(position.duties[0].opponents) if position.waiting == "ask" else None
    if state.cards and opponent is None:
        return {"lines": [chance.choice([position.waiting] * 4 + ["skip"])]}
    if state.cards:
        held = [card[:-1] for card in state.cards.hands[position.mover]]
        return {"ask": {"opponent": opponent, "rank": chance.choice(held or RANKS)}}
    moves = chance.choice([*outcomes(position, opponent).values(), (Skip(),)])
    return {"lines": [write_move(move, position.names) for move in moves]}


def random_correction(state, chance):
    player = chance.choice(state.position.players)

    def spaces(count):
        return " ".join(str(chance.randrange(40)) for _ in range(count))

    details = [f"{chance.choice(['pieces', 'landed'])} {spaces(3)}", f"houses {spaces(len(player.houses))}", "turn"]
    if not state.cards:
        details.append(f"hand {chance.randint(0, player.hand)}")
    return {"lines": [f"set {player.name} {detail}" for detail in chance.sample(details, 2)]}
