"""What awaits the pieces where a roll has put them."""

from dataclasses import replace

from companion.rules.board.position import DRAW_SPACES, Duty, Position


def duties_on(position: Position, piece: int, space: int) -> tuple[Duty, ...]:
    """What awaits a piece of the mover's that lands on this space, in the order of the rules."""
    opponents = [(seat, player) for seat, player in enumerate(position.players) if seat != position.mover]
    present = tuple(seat for seat, player in opponents if space in player.pieces)
    owners = [seat for seat, player in opponents if any(house.space == space for house in player.houses)]
    asks = [Duty("ask", piece, space, present)] if present else []
    tolls = [Duty("toll", piece, space, (owner,)) for owner in owners]
    draws = [Duty("draw", piece, space)] if space in DRAW_SPACES else []
    return (*asks, *tolls, *draws)


def duties_of_roll(position: Position) -> list[Duty]:
    """All that the last roll gives, if the pieces that it moved landed where they now stand."""
    if not (roll := position.last_roll):
        return []
    as_rolled = position if position.mover == roll.seat else replace(position, mover=roll.seat)
    pieces = enumerate(position.players[roll.seat].pieces)
    moved = [(piece, space) for piece, space in pieces if space != roll.origins[piece]]
    return [duty for piece, space in moved for duty in duties_on(as_rolled, piece, space)]


def reopened(before: Position, corrected: Position) -> Position:
    """Hands the turn back to whoever rolled last, with whatever the corrected spaces give that the wrong ones did not.

    `corrected` still holds the duties that were pending and have not lapsed. Nothing is settled twice.
    """
    if not corrected.last_roll:
        return corrected
    given = {_identity(duty) for duty in duties_of_roll(before)}
    pending = {_identity(duty) for duty in before.duties}
    due = [duty for duty in duties_of_roll(corrected) if _identity(duty) not in given - pending]
    # The draw after a missed ask is not one that a space gives, and it comes before the rest.
    head = corrected.duties[:1]
    missed = [duty for duty in head if duty.kind == "draw" and corrected.duties.count(duty) > due.count(duty)]
    return replace(corrected, mover=corrected.last_roll.seat, duties=(*missed, *due))


def _identity(duty: Duty) -> tuple[object, ...]:
    """An ask is the same ask whoever is there to be asked."""
    return duty.kind, duty.piece, duty.space, duty.opponents if duty.kind == "toll" else ()
