"""Matching the real table: any position that could lie on it is accepted, however it came about."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import Refusal
from companion.rules.board.landings import reopened
from companion.rules.board.miscounts import recounted
from companion.rules.board.moves import Override, SetHand, SetHouses, SetPieces, SetTurn
from companion.rules.board.position import DECK_SIZE, SPACES, House, Position


def correct(position: Position, move: SetPieces | SetHand | SetHouses) -> Position:
    match move:
        case SetPieces(seat, spaces, how):
            check_spaces(spaces)
            if len(spaces) != 3:
                raise Refusal("override", f"A player has three pieces, not {len(spaces)}.")
            if how == "recounted" and position.last_roll:
                after = recounted(position, seat, spaces)
            elif how == "landed":
                moved = position.with_player(seat, pieces=_helpers_matched(position.players[seat].pieces, spaces))
                after = reopened(position, without_lapsed_duties(moved))
            else:
                after = without_lapsed_duties(position.with_player(seat, pieces=spaces))
        case SetHand(seat, cards):
            after = position.with_player(seat, hand=cards)
        case SetHouses(seat, spaces):
            check_spaces(spaces)
            if len(spaces) > position.pairs_to_win:
                raise Refusal("override", f"A player has at most {position.pairs_to_win} houses, one for each pair.")
            after = position.with_player(seat, houses=_rebuilt(position.players[seat].houses, spaces))
    if after.pile < 0:
        raise Refusal("override", f"Hands and pairs would hold more than the deck's {DECK_SIZE} cards.")
    return after


def in_playable_order(position: Position, overrides: Sequence[Override]) -> list[Override]:
    """Orders overrides made together: pieces first, cards to the pile before any from it, and a winning pair last."""

    def order(move: Override) -> tuple[bool, bool, bool, int]:
        player = position.players[move.seat]
        wins, cards_taken = False, 0
        if isinstance(move, SetHand):
            cards_taken = move.cards - player.hand
        elif isinstance(move, SetHouses):
            wins, cards_taken = len(move.spaces) == position.pairs_to_win, 2 * (len(move.spaces) - len(player.houses))
        return wins, isinstance(move, SetTurn), not isinstance(move, SetPieces), cards_taken

    return sorted(overrides, key=order)


def check_spaces(spaces: Sequence[int]) -> None:
    for space in spaces:
        if space not in range(SPACES):
            raise Refusal("override", f"The spaces are 0 to {SPACES - 1}, and {space} is not one of them.")


def _helpers_matched(old: tuple[int, ...], new: tuple[int, ...]) -> tuple[int, ...]:
    """Real helpers look alike, so one that is still on its space is taken to be the same one."""
    main, first, second = new
    crossed = (second == old[1]) + (first == old[2]) > (first == old[1]) + (second == old[2])
    return (main, second, first) if crossed else new


def _rebuilt(houses: tuple[House, ...], spaces: tuple[int, ...]) -> tuple[House, ...]:
    """Keeps the known ranks: all of them if houses only moved, otherwise those of the houses that stayed."""
    if len(houses) == len(spaces):
        return tuple(House(space, house.rank) for house, space in zip(houses, spaces, strict=True))
    unclaimed, rebuilt = list(houses), []
    for space in spaces:
        standing = [index for index, house in enumerate(unclaimed) if house.space == space]
        rebuilt.append(unclaimed.pop(standing[0]) if standing else House(space))
    return tuple(rebuilt)


def without_lapsed_duties(position: Position) -> Position:
    """A duty lapses when its piece is no longer on the space, or nobody is left there to ask."""
    duties = []
    for duty in position.duties:
        if duty.kind == "ask":
            present = tuple(seat for seat in duty.opponents if duty.space in position.players[seat].pieces)
            if not present:
                continue
            duty = replace(duty, opponents=present)
        if position.players[position.mover].pieces[duty.piece] == duty.space:
            duties.append(duty)
    return replace(position, duties=tuple(duties))
