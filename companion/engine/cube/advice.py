"""The search's word on a position, and on the move that was played there."""

from dataclasses import dataclass
from typing import Literal

from companion.engine.cube.evaluation import WEIGHTS, chance
from companion.engine.cube.levels import candidates, sound
from companion.engine.cube.search import PROVED, Finding, Search
from companion.rules.cube import Move, Position, Turn, legal_moves, play

BUDGET = 25_000  # positions, for a first look at a played move
SECOND_LOOK = 4  # times the budget, before another move is recommended
FIRST_DEPTH = 3  # turns: a played move is searched this far whatever it costs
SURE_DEPTH = 5  # and a recommended move this far
SLIP = 0.12  # of the chance of winning; a move that loses less, and less than a face is worth, is no mistake

Mistake = Literal["gave-game", "missed-win", "slower-win", "lost-sooner", "gave-face", "missed-face", "lost-ground"]


@dataclass(frozen=True)
class Prospect:
    """What a move leads to for its player, with best play from both sides."""

    value: int
    last_turn: int | None  # by which the game is won or lost by force, if it is

    @property
    def chance(self) -> float:
        """From 0 to 1, and flatter than the engine's own odds, because people throw more leads away."""
        return chance(self.value // 2)

    @property
    def is_won(self) -> bool:
        return self.value >= PROVED

    @property
    def is_lost(self) -> bool:
        return self.value <= -PROVED


@dataclass(frozen=True)
class Advice:
    best: Move
    depth: int  # turns searched: within them, `best` loses by force only if its prospect says so
    prospect: Prospect  # of `best`
    played: Prospect  # of the move that was asked about, or else of `best`
    mistake: Mistake | None = None
    reply: Move | None = None  # the opponent's answer, if it wins at once or is what makes this a mistake


def advise(position: Position, played: Move | None = None, budget: int = BUDGET) -> Advice:
    """A `played` move that is no mistake is returned as the best. Raises IllegalMove for it, or if the game is over."""
    every, search = candidates(position, seed=0), Search(position)
    moves = sound(position, every)
    if played is None:
        found = search.best(moves, SECOND_LOOK * budget, SURE_DEPTH)
        prospect = _prospect(position, search, found)
        return Advice(found.move, found.depth, prospect, prospect)

    turn = play(position, played)
    # An edge or a centre is the same move with any face on top, and the search knows it by one name.
    listed = next(move for move in every if move.facelet == played.facelet and play(position, move).after == turn.after)
    moves = [listed, *(move for move in moves if move != listed)]
    for allowed, min_depth in ((budget, FIRST_DEPTH), (SECOND_LOOK * budget, SURE_DEPTH)):
        found = search.best(moves, allowed, min_depth)
        judged = Finding(listed, search.value(listed, found.depth), found.depth)
        if found.value >= PROVED > abs(judged.value):
            judged = search.best([listed], allowed, max(min_depth, found.depth))  # it may be a slower win, or a loss
        best, actual = _prospect(position, search, found), _prospect(position, search, judged)
        if actual.is_won and not turn.after.result and (finish := _finishing(position)):
            at_once = _prospect(position, search, Finding(finish, search.value(finish, 1), 1))
            return Advice(finish, judged.depth, at_once, actual, "slower-win")
        if not _is_worse(actual, best):
            return Advice(played, judged.depth, actual, actual, reply=_finishing(turn.after))

    reply = _finishing(turn.after)
    if not (reply or turn.after.result):
        reply = Search(turn.after).best(legal_moves(turn.after), 0, max(judged.depth - 1, 1)).move
    replied = play(turn.after, reply).after if reply else turn.after
    mistake = _mistake(turn, replied, play(position, found.move).after, actual, best)
    takes = replied.faces(turn.after.player) > turn.after.faces(turn.after.player)
    punishes = actual.is_lost or (mistake == "gave-face" and takes)
    return Advice(found.move, found.depth, best, actual, mistake, reply if punishes else None)


def _finishing(position: Position) -> Move | None:
    """A move that wins at once."""
    return next((move for move in legal_moves(position) if play(position, move).after.result == position.player), None)


def _prospect(position: Position, search: Search, found: Finding) -> Prospect:
    turns = search.turns_to_end(found.value)
    return Prospect(found.value, turns and position.turns + turns)


def _is_worse(actual: Prospect, best: Prospect) -> bool:
    if actual.is_won:  # a slower win is no mistake, unless there was one in a single move
        return False
    if actual.is_lost or best.is_won:
        return actual.value < best.value
    return best.chance - actual.chance >= SLIP or best.value - actual.value >= WEIGHTS["face"]


def _mistake(turn: Turn, replied: Position, after_best: Position, actual: Prospect, best: Prospect) -> Mistake:
    mover, opponent = turn.before.player, turn.after.player
    if actual.is_lost:
        return "lost-sooner" if best.is_lost else "gave-game"
    if best.is_won:
        return "missed-win"
    # Each move is given the same one reply.
    at_best = [after_best, *(play(after_best, move).after for move in legal_moves(after_best))]
    if replied.faces(opponent) > max(each.faces(opponent) for each in at_best):
        return "gave-face"
    return "missed-face" if after_best.faces(mover) > turn.after.faces(mover) else "lost-ground"
