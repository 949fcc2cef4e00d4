"""Moves in words. Everything said here is known to the whole table."""

from collections.abc import Sequence

from companion.rules.board import (
    Ask,
    Concede,
    Draw,
    Pair,
    Position,
    Roll,
    SetHand,
    SetHouses,
    SetPieces,
    SetTurn,
    Skip,
    Toll,
)
from companion.rules.board.dealt import Play
from companion.rules.board.miscounts import taken_back_by
from companion.rules.board.notation import RANK_PLURALS
from companion.rules.board.spaces import ORDINALS
from companion.rules.record import listing
from companion.table.board.state import BoardState, Settings
from companion.table.board.take_backs import TakeBack


def sentence(made: Play, settings: Settings) -> str:
    names = made.before.names
    mover = names[made.before.mover]
    match made.move:
        case Roll(die, (first, second)):
            deed = f"overrides the die's {made.thrown} with {die}," if made.thrown else f"rolls {die}"
            return f"{mover} {deed} and splits {first} + {second}."
        case Ask(opponent, hit, rank):
            wanted = f" for {RANK_PLURALS[rank]}" if rank else ""
            return f"{mover} asks {names[opponent]}{wanted} and {'gets a card' if hit else 'misses'}."
        case Toll():
            return f"{mover} pays {names[made.before.chooser]} a toll of one card."
        case Draw():
            return f"{mover} draws a card."
        case Skip() if made.before.waiting == "toll":
            return f"{names[made.before.chooser]} waives the toll."
        case Skip():
            return f"{mover} does not {made.before.waiting}."
        case Pair(seat, rank):
            houses = made.after.players[seat].houses
            pair = f"a {ORDINALS[len(houses) - 1]} pair" + (f", {RANK_PLURALS[rank]}," if rank else "")
            return f"{names[seat]} lays {pair} and builds on {settings.space_names[houses[-1].space]}."
        case Concede(seat):
            return f"{names[seat]} concedes."
        case SetPieces(seat, spaces):
            return f"Corrected: {names[seat]}'s pieces are on {_spaces(spaces, settings)}.{_undone_by(made)}"
        case SetHand(seat, cards):
            return f"Corrected: {names[seat]} holds {cards} {'card' if cards == 1 else 'cards'}."
        case SetHouses(seat, spaces):
            houses_now = f"houses on {_spaces(spaces, settings)}" if spaces else "no houses"
            return f"Corrected: {names[seat]} has {houses_now}."
        case SetTurn(seat):
            return f"Corrected: it is {names[seat]}'s turn."
    raise AssertionError(made.move)


def told(state: BoardState) -> str:
    """The whole of the latest action."""
    return " ".join(sentence(made, state.settings) for made in state.plays)


def announcement(state: BoardState) -> str:
    """What is worth saying aloud of the latest action: whatever the table did not see for itself, pairs and a win."""
    said = []
    for made in state.plays:
        by_computer = state.settings.computers[made.before.chooser] and isinstance(made.move, Roll | Draw | Skip)
        # With dealt cards nobody asks aloud, so the table would not know that a card had changed hands.
        is_news = isinstance(made.move, Toll | Pair | Concede) or (made.cards and isinstance(made.move, Ask))
        if made.thrown or taken_back_by(made.before, made.move):
            said.append(sentence(made, state.settings))
        elif is_news or by_computer:
            said.append(_journey(made, state.settings) or sentence(made, state.settings))
        for before, after in zip(made.before.players, made.after.players, strict=True):
            if len(before.houses) < len(after.houses) == made.after.pairs_to_win - 1:
                said.append(f"{after.name} needs just one more!")
        if made.after.winner:
            said.append(f"{made.after.winner.name} wins!")
    return " ".join(said)


def what_awaits(state: BoardState) -> str:
    """Whose turn it is, and to do what. Empty after the end."""
    position = state.position
    mover = position.names[position.mover]
    if position.winner or not position.duties:
        return "" if position.winner else f"{mover} to roll."
    duty = position.duties[0]
    if duty.kind == "draw":
        return f"{mover} may draw a card."
    opponents = listing([position.names[seat] for seat in duty.opponents], "or")
    what = f"{mover} may ask {opponents}" if duty.kind == "ask" else f"{opponents} may take a toll from {mover}"
    return f"{what} on {state.settings.space_names[duty.space]}."


def who(seat: int | None, position: Position) -> str:
    return "the shared table" if seat is None else position.names[seat]


def taken_back(take_back: TakeBack) -> str:
    after, position = take_back.subject.after, take_back.subject.after.position
    how = f"by {who(take_back.seat, position)}"
    if take_back.request:
        agreeing = "the host" if take_back.seat is None else position.names[take_back.seat]
        how = f"for {who(take_back.request.seat, position)}, with {agreeing}'s agreement"
    won = f" {position.winner.name} had won, and every hand was open to view." if position.winner else ""
    return f"Taken back {how}: {told(after)}{won}"


def _undone_by(correction: Play) -> str:
    """What players must do with real cards and houses."""
    if not (roll := correction.before.last_roll):
        return ""
    names, said = correction.before.names, ""
    for index in reversed(taken_back_by(correction.before, correction.move)):
        match roll.outcomes[index].move:
            case Toll():
                said += f" {names[roll.seat]} gets the toll back."
            case Draw():
                said += f" {names[roll.seat]} returns the card to the pile."
            case Ask(opponent, hit=True):
                said += f" {names[roll.seat]} gives {names[opponent]} the card back."
            case Pair():
                said += f" {names[roll.seat]} takes up the pair and its house."
    return said


def _journey(made: Play, settings: Settings) -> str | None:
    """A roll with the spaces that it reached, for whoever moves the computer's pieces."""
    if not isinstance(made.move, Roll):
        return None
    player = made.after.players[made.before.mover]
    main, *helpers = player.pieces
    moved = [space for space, distance in zip(helpers, made.move.helpers, strict=True) if distance]
    also = f", {'helpers' if len(moved) > 1 else 'a helper'} to {_spaces(moved, settings)}" if moved else ""
    return f"{player.name} rolls {made.move.die}: main piece to {settings.space_names[main]}{also}."


def _spaces(spaces: Sequence[int], settings: Settings) -> str:
    return listing([settings.space_names[space] for space in spaces], "and")
