"""The rules: a position and a move give the next position, or a refusal that says why not."""

from dataclasses import replace

from companion.errors import Refusal
from companion.rules.board.corrections import check_spaces, correct, without_lapsed_duties
from companion.rules.board.landings import duties_of_roll
from companion.rules.board.moves import Ask, Concede, Draw, Move, Override, Pair, Roll, SetPieces, SetTurn, Skip, Toll
from companion.rules.board.position import DIE, SPACES, Duty, House, LastRoll, Outcome, Position, splits

_AWAITED = {"roll": "roll", "ask": "ask or pass", "toll": "pay a toll", "draw": "draw or pass"}


def play(position: Position, move: Move) -> Position:
    if position.winner:
        raise Refusal("ended", f"The game is over: {position.winner.name} has won.")
    if isinstance(move, Pair | Concede | Override) and not position.players[move.seat].is_playing:
        raise Refusal("conceded", f"{position.names[move.seat]} has conceded, and is out of the game.")
    match move:
        case Roll():
            return _settled(_roll(position, move))
        case Ask() | Toll() | Draw() | Skip():
            return _settled(_noted(position, move, _settle(position, move)))
        case SetTurn():
            return replace(position, mover=move.seat, duties=(), last_roll=None)
        case Concede(seat) if seat == position.mover:
            return _settled(replace(_without(position, seat), duties=()))
        case Concede(seat):
            after = _without(position, seat)
        case Pair():
            after = _noted(position, move, _pair(position, move))
        case _:
            after = correct(position, move)
    # Pairs and corrections also come between turns, when there is no turn to pass on.
    is_reopened = isinstance(move, SetPieces) and move.how == "recounted" and position.last_roll
    return _settled(after) if position.duties or after.mover != position.mover or is_reopened else after


def is_legal(position: Position, *moves: Move) -> bool:
    try:
        for move in moves:
            position = play(position, move)
    except Refusal:
        return False
    return True


def _noted(before: Position, move: Ask | Toll | Draw | Skip | Pair, after: Position) -> Position:
    """With the move among the last roll's outcomes."""
    if not (roll := before.last_roll):
        return after
    if isinstance(move, Pair):
        last = roll.outcomes[-1] if roll.outcomes and move.seat == roll.seat and move.space is None else None
        cause = last.cause if last and last.is_gain else None
        outcome = Outcome(move, cause, bool(cause), after.players[move.seat].houses[-1])
    else:
        outcome = Outcome(move, before.duties[0], roll.has_just_missed and before.waiting == "draw")
    return replace(after, last_roll=replace(roll, outcomes=(*roll.outcomes, outcome)))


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
    player = position.players[position.mover]
    starts = player.pieces
    pieces = tuple((start + distance) % SPACES for start, distance in zip(starts, distances, strict=True))
    moved = position.with_player(position.mover, pieces=pieces)
    moved = replace(moved, turns=position.turns + 1, last_roll=LastRoll(position.mover, starts, player.earner))
    duties = duties_of_roll(moved)
    return replace(moved, duties=tuple(duties)) if duties else moved


def _settle(position: Position, move: Ask | Toll | Draw | Skip) -> Position:
    match move:
        case Ask():
            return _ask(position, move)
        case Toll():
            return _lose_card(_take_duty(position, "toll")[1], position.mover)
        case Draw():
            duty, rest = _take_duty(position, "draw")
            return _gain_card(rest, duty.space)
        case Skip():
            return _take_duty(position, "ask", "toll", "draw")[1]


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
    space = position.building_site(pair.seat) if pair.space is None else pair.space
    check_spaces([space])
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
