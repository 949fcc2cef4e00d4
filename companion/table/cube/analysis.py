"""The engine's verdicts on a game, in words: each turn's, who stood better, and the turning point."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.cube.advice import BUDGET, Advice, Prospect, advise
from companion.engine.studying import study
from companion.errors import Refusal
from companion.rules.cube import Move, Position, Turn, other, play
from companion.rules.record import counted
from companion.store import Json
from companion.table.cube import words
from companion.table.cube.entries import Played
from companion.table.cube.state import CubeGame, CubeState
from companion.table.cube.stories import story

IN_THE_GAME = 0.35  # a chance of winning: a mistake made with less than this did not decide the game

_LABELS = {
    "gave-game": "Gave the game away",
    "missed-win": "Missed a forced win",
    "slower-win": "Missed a win in one",
    "lost-sooner": "Could have held out",
    "gave-face": "Gave a face away",
    "missed-face": "Missed a face",
    "lost-ground": "Lost ground",
}


@dataclass(frozen=True)
class _Judged:
    step: int  # the standing actions up to and including this turn
    turn: Turn
    advice: Advice


def explained(state: CubeState, position: Position, played: Turn | None) -> Json:
    """The best move in an unfinished position, with the verdict on the turn that was played there if there is one."""
    advice = _advice(position, played.move if played else None)
    best = play(position, advice.best)
    return {
        "depth": advice.depth,
        "chance": round(advice.prospect.chance, 3),
        "outlook": _outlook(advice.prospect, position.player, state.names),
        "best": story(best, state.names, state.colour_names),
        "best_words": words.cell(advice.best, state.colour_names),
        "mistake": advice.mistake,
        "label": played and _label(played, advice),
        "reply": advice.reply and str(advice.reply),
        "text": " ".join(_verdict(state, played, advice) if played else []),
    }


def require_allowed(game: CubeGame) -> None:
    if not game.state.may_be_advised:
        raise Refusal("no-hint", "Hints are off in this game, so there is no advice until it is over.")


def of_game(game: CubeGame, last: int | None = None) -> Json:
    """Verdicts on the game's `last` turns, or on all. Games are decided late, so a page asks from the end backwards."""
    require_allowed(game)
    turns = list(played_turns(game).items())
    pending = 0 if last is None else max(len(turns) - max(last, 0), 0)
    judged = [_Judged(step, turn, _advice(turn.before, turn.move)) for step, turn in turns[pending:]]
    decisive = _turning_point(judged, game.state.position.result, is_whole=not pending)
    return {
        "revision": game.revision,
        "pending": pending,
        "turns": [_point(each) for each in judged],
        "turning_point": decisive and _point(decisive),
    }


def played_turns(game: CubeGame) -> dict[int, Turn]:
    """The turns that stand, by step."""
    moves = ((number, step) for number, step in enumerate(game.steps, start=1) if isinstance(step.what, Played))
    return {number: step.after.last for number, step in moves if step.after.last}


def _advice(position: Position, played: Move | None) -> Advice:
    return study(advise, position, played, BUDGET)


def _turning_point(judged: Sequence[_Judged], result: str | None, is_whole: bool) -> _Judged | None:
    """The loser's last mistake while still in the game. Failing that, or with no loser yet, the costliest."""
    mistakes = [
        each
        for each in judged
        if each.advice.mistake not in (None, "slower-win", "lost-sooner") and each.turn.before.player != result
    ]
    in_the_game = [each for each in mistakes if each.advice.prospect.chance >= IN_THE_GAME]
    if in_the_game and result in ("X", "O"):
        return in_the_game[-1]
    costliest = max(mistakes, key=lambda each: each.advice.prospect.chance - each.advice.played.chance, default=None)
    return costliest if is_whole else None


def _point(judged: _Judged) -> Json:
    player, advice = judged.turn.before.player, judged.advice
    return {
        "step": judged.step,
        "turn": judged.turn.after.turns,
        "player": player,
        "x_chance": round(advice.played.chance if player == "X" else 1 - advice.played.chance, 3),
        "mistake": advice.mistake,
        "label": _label(judged.turn, advice),
    }


def _label(turn: Turn, advice: Advice) -> str | None:
    if advice.mistake == "lost-sooner" and advice.played.last_turn == turn.after.turns + 1:
        return "Allowed a win in one"
    return _LABELS.get(advice.mistake or "")


def _verdict(state: CubeState, turn: Turn, advice: Advice) -> list[str]:
    mover, played = state.names[turn.before.player], advice.played
    if advice.mistake:
        return [*_harm(state, turn, advice), _alternative(state, turn, advice)]
    if played.is_won:
        return ["It wins the game." if turn.after.result else f"{mover} can force a win by turn {played.last_turn}."]
    if played.is_lost:
        return [*_harm(state, turn, advice), "Every move loses here against best play, and none holds out longer."]
    return ["The search finds nothing clearly better."]


def _harm(state: CubeState, turn: Turn, advice: Advice) -> list[str]:
    """What the move allows, where that is how it differs from the better one."""
    opponent, played = state.names[turn.after.player], advice.played
    reply = advice.reply and words.cell(advice.reply, state.colour_names)
    if played.is_lost and turn.after.result:
        return ["It loses the game at once."]
    if played.is_lost and reply:
        soon = "win at once" if played.last_turn == turn.after.turns + 1 else f"force a win by turn {played.last_turn}"
        return [f"It lets {opponent} {soon}, with {reply}."]
    if advice.mistake == "gave-face":
        return [f"It lets {opponent} take a face, with {reply}." if reply else f"Its twist gives {opponent} a face."]
    return [f"It still wins, by turn {played.last_turn}."] if played.is_won else []


def _alternative(state: CubeState, turn: Turn, advice: Advice) -> str:
    best, better = advice.prospect, words.cell(advice.best, state.colour_names)
    if best.is_lost:
        return f"Every move loses here against best play, but {better} holds out until turn {best.last_turn}."
    better = better.capitalize()
    if best.is_won:
        soon = "wins at once" if best.last_turn == turn.after.turns else f"forces a win by turn {best.last_turn}"
        return f"{better} {soon}."
    if advice.played.is_lost:
        return f"{better} holds for the {counted(advice.depth, 'turn')} searched."
    if advice.mistake == "missed-face":
        return f"{better} takes a face."
    return f"{better} is stronger, and after it {_outlook(best, turn.before.player, state.names)}."


def _outlook(prospect: Prospect, player: str, names: words.Names) -> str:
    if prospect.last_turn:
        return f"{names[player]} {'can force a win' if prospect.is_won else 'cannot avoid losing'}"
    lead = abs(prospect.chance - 0.5)
    if lead < 0.1:
        return "the chances are even"
    return f"{names[player if prospect.value > 0 else other(player)]} stands {'much ' if lead > 0.25 else ''}better"
