"""A game with real cards: tolls are assumed, and each ask or draw is offered with its possible outcomes."""

from collections.abc import Collection

from companion.errors import Refusal
from companion.rules.board import Ask, Draw, Duty, Move, Pair, Position, Skip, Toll, is_legal
from companion.rules.board.dealt import Play
from companion.table.board.state import BoardState
from companion.table.replay import Transition


def assume_tolls(state: BoardState, waived: Collection[Duty] = ()) -> BoardState:
    while state.position.waiting == "toll":
        state = state.then(Skip() if state.position.duties[0] in waived else Toll())
    return state


def waivable(state: BoardState) -> list[Duty]:
    """The tolls that the latest action paid, or the one before it if only pairs have been laid since."""
    return [] if state.cards else [made.before.duties[0] for made in state.open_plays if made.move == Toll()]


def waive(state: BoardState, index: int) -> BoardState:
    """Those actions over again, without one of the tolls. The card kept may make a later toll payable."""
    if index not in range(len(waivable(state))):
        raise Refusal("no-toll", "There is no such toll to waive; undo back to an earlier one.")
    waived = [made.before.duties[0] for made in state.open_plays if made.move == Skip()] + [waivable(state)[index]]
    replayed, has_begun = state.rewound(), False
    for made in state.open_plays:
        has_begun |= _settles_toll(made)
        replayed = replayed if _settles_toll(made) else replayed.then(made.move, thrown=made.thrown)
        replayed = assume_tolls(replayed, waived) if has_begun else replayed
    return replayed


def waived_by(step: Transition[BoardState]) -> Play:
    """The move in which an action that `replaces` another waived its toll."""
    plays = zip(step.after.plays, step.before.open_plays, strict=False)
    return next(new for new, old in plays if new.move != old.move)


def outcomes(position: Position, opponent: int | None = None) -> dict[str, tuple[Move, ...]]:
    """The ways in which the next duty can end, by name. An ask's depend on the `opponent`."""
    pair = Pair(position.mover)
    ways: dict[str, tuple[Move, ...]]
    if opponent is None:
        ways = {"draw": (Draw(),), "draw-pair": (Draw(), pair), "toll": (Toll(),)}
    else:
        hit, miss = Ask(opponent, hit=True), Ask(opponent, hit=False)
        ways = {"hit-pair": (hit, pair), "hit": (hit,)}
        if position.pile:
            ways |= {"miss-draw": (miss, Draw()), "miss-draw-pair": (miss, Draw(), pair), "miss": (miss, Skip())}
        else:
            ways["miss"] = (miss,)
    return {name: moves for name, moves in ways.items() if is_legal(position, *moves)}


def _settles_toll(made: Play) -> bool:
    return made.before.waiting == "toll" and isinstance(made.move, Toll | Skip)
