"""The rules: a position and a move give the next position, or a refusal that says why not."""

from dataclasses import replace

from companion.errors import Refusal
from companion.rules.board.corrections import correct, without_lapsed_duties
from companion.rules.board.landings import duties_of_roll
from companion.rules.board.moves import Ask, Concede, Draw, Move, Override, Pair, Roll, SetTurn, Skip, Toll
from companion.rules.board.position import DIE, SPACES, Duty, House, Position

_AWAITED = {"roll": "roll", "ask": "ask or pass", "toll": "pay a toll", "draw": "draw or pass"}


def play(position: Position, move: Move) -> Position:
    if position.winner:
        raise Refusal("ended", f"The game is over: {position.winner.name} has won.")
    if isinstance(move, Pair | Concede | Override) and not position.players[move.seat].is_playing:
        raise Refusal("conceded", f"{position.names[move.seat]} has conceded, and is out of the game.")
    match move:
        case Roll():
            return _settled(_roll(position, move))
        case Ask():
            return _settled(_ask(position, move))
        case Toll():
            _, rest = _take_duty(position, "toll")
            return _settled(_lose_card(rest, position.mover))
        case Draw():
            duty, rest = _take_duty(position, "draw")
            return _settled(_gain_card(rest, duty.space))
        case Skip():
            return _settled(_take_duty(position, "ask", "toll", "draw")[1])
        case SetTurn():
            return replace(position, mover=move.seat, duties=(), last_roll=None)
        case Concede(seat) if seat == position.mover:
            return _settled(replace(_without(position, seat), duties=()))
        case Concede(seat):
            after = _without(position, seat)
        case Pair():
            after = _pair(position, move)
        case _:
            after = correct(position, move)
    # Pairs and corrections also come between turns, when there is no turn to pass on.
    return _settled(after) if position.duties or after.mover != position.mover else after


def is_legal(position: Position, *moves: Move) -> bool:
    try:
        for move in moves:
            position = play(position, move)
    except Refusal:
        return False
    return True


def splits(position: Position, die: int) -> list[tuple[int, int]]:
    """Every way in which the helpers may share a roll, those that use most of it first."""
    totals = range(die, -1, -1) if position.split_rule == "up-to" else (die,)
    return [(total - second, second) for total in totals for second in range(total + 1)]


def _roll(position: Position, roll: Roll) -> Position:
    if position.duties:
        raise _not_awaited(position)
    if roll.die not in DIE:
        raise Refusal("die", f"A die shows 1 to 6, not {roll.die}.")
    if roll.helpers not in splits(position, roll.die):
        share = "at most" if position.split_rule == "up-to" else "exactly"
        first, second = roll.helpers
        raise Refusal("split", f"The helpers must share {share} {roll.die}, not {first} + {second}.")
    distances = (roll.die, *roll.helpers)
    starts = position.players[position.mover].pieces
    pieces = tuple((start + distance) % SPACES for start, distance in zip(starts, distances, strict=True))
    moved = position.with_player(position.mover, pieces=pieces)
    moved = replace(moved, turns=position.turns + 1, last_roll=(position.mover, starts))
    duties = duties_of_roll(moved)
    return replace(moved, duties=tuple(duties)) if duties else moved


def _ask(position: Position, ask: Ask) -> Position:
    duty, rest = _take_duty(position, "ask")
    opponent = position.players[ask.opponent]
    if ask.opponent == position.mover:
        raise Refusal("absent", f"It is {opponent.name}'s turn, so {opponent.name} cannot be the one asked.")
    if ask.opponent not in duty.opponents:
        raise Refusal("absent", f"{opponent.name} has no piece on {duty.space}, and cannot be asked.")
    if not ask.hit:
        return replace(rest, duties=(Duty("draw", duty.piece, duty.space), *rest.duties))
    if not opponent.hand:
        raise Refusal("empty-hand", f"{opponent.name} has no card to give.")
    return _gain_card(_lose_card(rest, ask.opponent), duty.space)


def _pair(position: Position, pair: Pair) -> Position:
    player = position.players[pair.seat]
    if player.hand < 2:
        raise Refusal("short-pair", f"A pair takes two cards, and {player.name} holds {player.hand or 'none'}.")
    if pair.rank and sum(house.rank == pair.rank for each in position.players for house in each.pairs) == 2:
        raise Refusal("third-pair", f"All four cards of rank {pair.rank} have already been laid down.")
    space = player.pieces[0] if position.house_rule == "main" else player.earner
    return position.with_player(pair.seat, hand=player.hand - 2, houses=(*player.houses, House(space, pair.rank)))


def _without(position: Position, seat: int) -> Position:
    left = position.with_player(seat, pieces=(), hand=0, houses=(), removed=position.players[seat].houses)
    duties = tuple(
        duty for duty in left.duties if seat != left.mover and (duty.kind, duty.opponents) != ("toll", (seat,))
    )
    return without_lapsed_duties(replace(left, duties=duties, last_roll=None))


def _take_duty(position: Position, *kinds: str) -> tuple[Duty, Position]:
    if position.waiting not in kinds:
        raise _not_awaited(position)
    return position.duties[0], replace(position, duties=position.duties[1:])


def _not_awaited(position: Position) -> Refusal:
    awaited = _AWAITED[position.waiting or "roll"]
    return Refusal("not-waiting", f"The table is waiting for {position.names[position.mover]} to {awaited}.")


def _gain_card(position: Position, space: int) -> Position:
    return position.with_player(position.mover, hand=position.players[position.mover].hand + 1, earner=space)


def _lose_card(position: Position, seat: int) -> Position:
    return position.with_player(seat, hand=position.players[seat].hand - 1)


def _settled(position: Position) -> Position:
    """Drops the next duty while it cannot happen, and passes the turn when none is left."""
    has_cards = position.players[position.mover].hand > 0
    possible = {"ask": has_cards or position.ask_rule == "any", "toll": has_cards, "draw": position.pile > 0}
    duties = position.duties
    while duties and not possible[duties[0].kind]:
        duties = duties[1:]
    mover = position.mover if duties else position.seat_after(position.mover)
    return replace(position, duties=duties, mover=mover)
