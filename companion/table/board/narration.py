"""Moves in words. Everything said here is known to the whole table."""

from collections.abc import Sequence

from companion.rules.board import Ask, Draw, Pair, Position, Roll, SetHand, SetHouses, SetPieces, SetTurn, Skip, Toll
from companion.rules.board.notation import RANK_PLURALS
from companion.rules.record import listing
from companion.table.board.state import Play

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def sentence(made: Play) -> str:
    names = made.before.names
    mover = names[made.before.mover]
    match made.move:
        case Roll(die, (first, second)):
            return f"{mover} rolls {die} and splits {first} + {second}."
        case Ask(opponent, hit, rank):
            wanted = f" for {RANK_PLURALS[rank]}" if rank else ""
            return f"{mover} asks {names[opponent]}{wanted} and {'gets a card' if hit else 'misses'}."
        case Toll():
            return f"{mover} pays {_toll_taker(made.before)} a toll of one card."
        case Draw():
            return f"{mover} draws a card."
        case Skip() if made.before.waiting == "toll":
            return f"{_toll_taker(made.before)} waives the toll."
        case Skip():
            return f"{mover} does not {made.before.waiting}."
        case Pair(seat, rank):
            houses = made.after.players[seat].houses
            pair = f"a {_ORDINALS[len(houses) - 1]} pair" + (f", {RANK_PLURALS[rank]}," if rank else "")
            return f"{names[seat]} lays {pair} and builds on {houses[-1].space}."
        case SetPieces(seat, spaces):
            return f"Corrected: {names[seat]}'s pieces are on {_spaces(spaces)}."
        case SetHand(seat, cards):
            return f"Corrected: {names[seat]} holds {cards} {'card' if cards == 1 else 'cards'}."
        case SetHouses(seat, spaces):
            return f"Corrected: {names[seat]} has " + (f"houses on {_spaces(spaces)}." if spaces else "no houses.")
        case SetTurn(seat):
            return f"Corrected: it is {names[seat]}'s turn."
    raise AssertionError(made.move)


def announcement(plays: Sequence[Play]) -> str:
    """What is worth saying aloud: tolls, pairs, a fifth pair and the winner. Empty for a quiet turn."""
    said = []
    for made in plays:
        # With dealt cards nobody asks aloud, so the table would not know that a card had changed hands.
        if isinstance(made.move, Toll | Pair) or (made.cards and isinstance(made.move, Ask)):
            said.append(sentence(made))
        for before, after in zip(made.before.players, made.after.players, strict=True):
            if len(before.houses) < len(after.houses) == made.after.pairs_to_win - 1:
                said.append(f"{after.name} needs just one more!")
        if made.after.winner:
            said.append(f"{made.after.winner.name} wins!")
    return " ".join(said)


def _toll_taker(position: Position) -> str:
    return position.names[position.duties[0].opponents[0]]


def _spaces(spaces: Sequence[int]) -> str:
    return listing([str(space) for space in spaces], "and")
