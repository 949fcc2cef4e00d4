"""When a turn is sure enough to be ruled.

The twists tell a move even where its marker is out of sight. They cannot tell the wrong player's marker, or one on
another face of the same layers, so those faults hold up only a turn that scores. Any other is withdrawn if they show.
"""

from companion.referee import cubes
from companion.referee.lattice.game import Account
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis, agree, follows
from companion.referee.model.hypotheses import Faulty, Mistake, Settled

SURE = 0.985  # the chance of a turn against other legal turns, at which it is ruled
_DOUBT_A_TURN, _MOST_LEEWAY = 1.6, 0.085  # it bears so many times more doubt for each turn that leaves it unsettled
STEADY = 0.8  # seconds for which the best hypothesis must have been so for that
SURE_FAULT = 0.97  # of a fault, or that the twists were none
_SURE_AT_ONCE = 0.997  # of the twists, without waiting for the marker to show
_MAY_BE_SHOWN = 1.9  # seconds of that wait, at the usual pace
_A_MOMENT = 0.3  # seconds for which it must have been so in any case, as a frame or two can favour anything
_SURE_OF_MARKER = 0.9  # its chance against everything, a misplaced marker included
_SURE_OF_SCORE, _SURE_OF_NO_FAULT = 0.999, 0.993  # chances for a turn that scores, which players act on at once


def is_sure(account: Account, history: Settled, waited: float, doubted: int) -> bool:
    """Of its last turn. The best hypothesis has been so for `waited` seconds. `doubted` is as `Doubt.turns`."""
    odds, is_latest = account.odds, len(history.turns) == len(account.odds.best.turns)
    colours, backing = cubes.colours_of(odds.best.cube), odds.of(lambda each: _backs(each, history))

    def is_alike(each: Hypothesis) -> bool:
        is_misplaced = _mistake(each) in ("wrong-face", "wrong-player")
        return _backs(each, history) or (is_misplaced and cubes.colours_of(each.cube) == colours)

    def is_overshot(each: Hypothesis) -> bool:
        return _mistake(each) == "stray-twist" and len(each.turns) == len(history.turns)

    turns_since = min(len(odds.best.turns) - len(history.turns), doubted) * (waited >= STEADY)
    overruled = odds.of(lambda each: _is_overruled(each, history, odds.best))
    leeway = _leeway(turns_since, overruled)
    is_plain = is_latest and isinstance(odds.best, Settled) and backing >= SURE and not _scores(history)
    eclipsed = sum(each.chance for each in account.eclipsed if _disputes_last_turn(each.hypothesis, history))
    wait = _wait(odds.of(is_alike) + overruled)  # it must end with the cube in view, and still so
    return (
        (account.is_borne_out or is_plain)
        and waited >= _A_MOMENT
        and account.witness.vouches_for(history, odds)
        and eclipsed <= 1 - SURE + leeway
        and backing >= _SURE_OF_MARKER - leeway
        and odds.of(lambda each: _backs(each, history) or not each.is_legal) >= SURE - leeway
        and odds.of(lambda each: is_alike(each) and not is_overshot(each)) >= SURE_FAULT - leeway
        and (not is_latest or not wait or (waited * account.haste >= wait and bool(odds.fitting)))
    )


def has_left(odds: Odds[Hypothesis], logged: Settled) -> bool:
    """Whether it is sure that the last ruling was wrong."""
    turns_since = max(len(odds.best.turns) - len(logged.turns) - 1, 0) * odds.best.is_legal
    return odds.of(lambda each: not follows(each, logged)) >= SURE - _leeway(turns_since)


def undoes_the_end(best: Hypothesis, logged: Settled, has_seen_marker: bool) -> bool:
    """Once a game is over, players twist the cube and pick at it.

    So nothing tells against the last ruling but play that goes on, or a marker that proves to be the other player's.
    """
    if cubes.colours_of(best.cube) != logged.position.colours:
        return best.is_legal and len(best.turns) > len(logged.turns) and has_seen_marker
    pairs = zip(logged.position.marks, cubes.marks_of(best.cube), strict=True)
    instead = {now for was, now in pairs if was not in (".", now)}
    return bool(instead) and "." not in instead


def _leeway(turns_since: int, overruled: float = 0.0) -> float:
    return min((1 - SURE) * (_DOUBT_A_TURN**turns_since - 1) + overruled, _MOST_LEEWAY)


def _wait(alike: float) -> float:
    """Seconds for the marker to show, or a fidget to be undone, given the chance that the twists were the turn's."""
    return 0.0 if alike >= _SURE_AT_ONCE else _MAY_BE_SHOWN if alike >= SURE else 2 * _MAY_BE_SHOWN


def is_sure_of_score(odds: Odds[Hypothesis], history: Settled, has_seen_marker: bool) -> bool:
    """A face won, or the game, waits until no rival with another score is left.

    Once its marker has been seen, another look would not tell whose it is if that one has not.
    """

    def agrees(each: Hypothesis) -> bool:
        has_same_score = each.position.won == odds.best.position.won
        return _backs(each, history) or (has_same_score and _is_overruled(each, history, odds.best))

    return not _scores(history) or (
        odds.of(lambda each: agrees(each) or not each.is_legal) >= _SURE_OF_SCORE
        and odds.of(lambda each: agrees(each) or (has_seen_marker and _mistake(each) == "wrong-player"))
        >= _SURE_OF_NO_FAULT
    )


def deciding_face(odds: Odds[Hypothesis], history: Settled) -> str:
    return odds.deciding_face(lambda each: not _backs(each, history))


def _backs(hypothesis: Hypothesis, history: Settled) -> bool:
    """The turns before a fault out of view are only a way on, until the cube has been put right."""
    return follows(hypothesis, history) and _mistake(hypothesis) != "out-of-view"


def _disputes_last_turn(rival: Hypothesis, history: Settled) -> bool:
    return agree(rival, history.before(1)) and not agree(rival, history)


def _is_overruled(rival: Hypothesis, history: Settled, best: Hypothesis) -> bool:
    """Whether it has the best one's colours, and parts from the history at a turn that has been ruled already."""
    is_alike = rival.is_legal and rival.position.colours == best.position.colours
    return is_alike and not agree(rival, history.before(1))


def _mistake(hypothesis: Hypothesis) -> Mistake | None:
    return hypothesis.mistake if isinstance(hypothesis, Faulty) else None


def _scores(history: Settled) -> bool:
    turn = history.turns[-1]
    return turn.after.won != turn.before.won or turn.after.result is not None
