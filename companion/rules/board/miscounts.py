"""Putting a miscounted roll right: what the wrong spaces caused is taken back, and the true ones are settled."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import Refusal
from companion.rules.board.landings import duties_of_roll
from companion.rules.board.moves import Ask, Draw, Move, Pair, SetPieces, Toll
from companion.rules.board.position import SPACES, Duty, LastRoll, Outcome, Position, splits

USED_SINCE = "A card from the wrong space has been used since; undo back to the roll instead."


def recounted(position: Position, seat: int, spaces: tuple[int, ...]) -> Position:
    """With that player's pieces on those spaces, and the turn handed back to whoever rolled last."""
    after, due, mistaken = _relanded(position, seat, spaces)
    if not (roll := after.last_roll):
        return after
    for index in reversed(mistaken):
        after = _without(after, roll.seat, roll.outcomes[index])
    kept = tuple(each for index, each in enumerate(roll.outcomes) if index not in mistaken)
    gains = [each.cause.space for each in kept if each.cause and each.is_gain]
    after = after.with_player(roll.seat, earner=gains[-1] if gains else roll.earner)
    if any(player.hand < 0 for player in after.players):
        raise Refusal("override", USED_SINCE)
    return replace(after, mover=roll.seat, duties=due, last_roll=replace(roll, outcomes=kept))


def taken_back_by(position: Position, move: Move) -> list[int]:
    """The indices of the last roll's outcomes that a legal move takes back."""
    if isinstance(move, SetPieces) and move.how == "recounted":
        return _relanded(position, move.seat, move.spaces)[2]
    return []


def _relanded(position: Position, seat: int, spaces: tuple[int, ...]) -> tuple[Position, tuple[Duty, ...], list[int]]:
    """The pieces moved, the duties that are then left, and the outcomes that had no true cause."""
    after = position.with_player(seat, pieces=spaces)
    if not (roll := position.last_roll):
        return after, (), []
    if seat == roll.seat:
        spaces, origins = _journeys(position, roll, spaces)
        after = replace(position.with_player(seat, pieces=spaces), last_roll=replace(roll, origins=origins))
    due, mistaken, is_true = duties_of_roll(after), [], True
    for index, outcome in enumerate(roll.outcomes):
        if outcome.cause and not outcome.follows_on:
            is_true = _strike_off(due, outcome.cause, outcome.move.opponent if isinstance(outcome.move, Ask) else None)
        if outcome.cause and not is_true:
            mistaken.append(index)
    if not any(isinstance(roll.outcomes[index].move, Toll) for index in mistaken):  # or there is a card to pay with
        for duty in _impossible(position, roll):
            _strike_off(due, duty)
    is_draw_owed = is_true and roll.has_just_missed and position.waiting == "draw"
    return after, (*position.duties[:is_draw_owed], *due), mistaken


def _journeys(position: Position, roll: LastRoll, spaces: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Where each piece is, and where it came from. Real helpers look alike, so they may be given either way round."""
    entered, (main, first, second) = position.players[roll.seat].pieces, spaces

    def distances(ends: Sequence[int]) -> list[int]:
        return [(end - origin) % SPACES for end, origin in zip(ends, roll.origins, strict=True)]

    legal = [split for ends in (spaces, entered) if (die := distances(ends)[0]) <= 6 for split in splits(position, die)]
    orders = sorted([spaces, (main, second, first)], key=lambda ends: tuple(distances(ends)[1:]) not in legal)
    if tuple(distances(orders[0])[1:]) in legal:
        return orders[0], roll.origins
    # No split of the die explains it, so a helper that took no part in the roll was misplaced before it.
    spaces = max(orders, key=lambda ends: sum(end == was for end, was in zip(ends, entered, strict=True)))
    starts = zip(roll.origins, entered, spaces, strict=True)
    return spaces, tuple(end if origin == was else origin for origin, was, end in starts)


def _impossible(position: Position, roll: LastRoll) -> list[Duty]:
    """What the roll gave as it was entered, and was left out for want of a card."""
    given = duties_of_roll(position)
    settled = [each.cause for each in roll.outcomes if each.cause and not each.follows_on]
    for duty in (*settled, *position.duties[roll.has_just_missed :]):
        _strike_off(given, duty)
    return given


def _strike_off(duties: list[Duty], sought: Duty, asked: int | None = None) -> bool:
    """Removes the first that is the same, whichever piece it is for. An ask needs only the one who was `asked`."""
    for duty in duties:
        is_with = duty.opponents == sought.opponents if duty.kind == "toll" else asked in (None, *duty.opponents)
        if (duty.kind, duty.space) == (sought.kind, sought.space) and is_with:
            duties.remove(duty)
            return True
    return False


def _without(position: Position, seat: int, outcome: Outcome) -> Position:
    player = position.players[seat]
    match outcome.move:
        case Toll():
            return position.with_player(seat, hand=player.hand + 1)
        case Draw():
            return position.with_player(seat, hand=player.hand - 1)
        case Ask(opponent, hit=True):
            returned = position.with_player(opponent, hand=position.players[opponent].hand + 1)
            return returned.with_player(seat, hand=player.hand - 1)
        case Pair() if outcome.house in player.houses:
            last = max(index for index, house in enumerate(player.houses) if house == outcome.house)
            return position.with_player(
                seat, hand=player.hand + 2, houses=player.houses[:last] + player.houses[last + 1 :]
            )
    return position
