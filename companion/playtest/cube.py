"""One cube game between computer players, with a count of the rules that came into play."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import itemgetter
from random import Random
from zlib import crc32

from companion.cube.facelets import COLOURS, NET_TOP, OPPOSITE, VIEWS, right_of
from companion.engine.cube import LEVELS, best_move
from companion.engine.cube.levels import takes_over
from companion.errors import Refusal
from companion.playtest.outcome import Game, Outcome, Seating, Use, lead_changes
from companion.rules.cube import Move, Position, Turn, legal_moves, play
from companion.rules.cube.house import HOUSE_RULES, rules_from
from companion.rules.cube.moves import CORNER_CELLS

_EVENTS = {
    "corner": "A corner is played: two twists",
    "edge": "An edge is played: one twist",
    "centre": "A centre is played: no twist",
    "free-choice": "A won or full face frees the next move",
    "won-by-placing": "Placing a marker wins a face",
    "won-by-twist": "A twist wins the mover a face",
    "given-by-twist": "A twist gives the opponent a face",
    "spent-line": "A spent line reaches an open face",
    "contested": "Both have a line on one open face",
    "won-before-twist": "The game is won before the twist",
    "tie-break": "The first face breaks a tie",
    "full-cube": "The cube fills up",
    "other-grip": "A corner is held another way up",
    "centre-or-swap": "The game opens on a centre, or with a swap",
}
_USES = {
    "second-twist": Use("corner", "play a corner"),
    "grip": Use("other-grip", "hold a corner another way up"),
    "third-face": Use("won-before-twist", "take their last face by placing a marker"),
    "opening": Use("centre-or-swap", "open on a centre or swap"),
}
_OPENINGS = {"centre": "A centre", "corner": "A corner", "edge": "An edge"}


def _play(seating: Seating, chance: Random, whims: Random) -> Outcome:
    position, events, turns = Position(rules_from(seating.rules)), Counter[str](), list[Turn]()
    markers = "XO"  # by seat
    while not position.result:
        level, seed = seating.level(markers.index(position.player), whims), chance.getrandbits(32)
        if position.rules.opening == "swap" and position.turns == 1 and takes_over(position, level, seed):
            markers, level = "OX", seating.level(0, whims)
        is_forced = seating.first_move and not turns
        turns.append(
            play(position, _forced(position, seating, whims) if is_forced else best_move(position, level, seed))
        )
        events.update(events_of(turns[-1]))
        position = turns[-1].after
    opening = _kind(turns[0].move)
    events["centre-or-swap"] = int(opening == "centre" or markers == "OX")
    events["other-grip"] = sum(
        turn.move.cell in CORNER_CELLS and turn.move.top != NET_TOP[turn.move.face] for turn in turns
    )
    scores = [[turn.after.faces(marker) for marker in markers] for turn in turns]
    winner = None if position.result == "draw" else markers.index(position.result)
    progress = min(*scores[-1], position.rules.faces) / position.rules.faces
    return Outcome(
        winner, position.turns, events, Counter(), opening, lead_changes(scores), progress, _fingerprint(position)
    )


def _kind(move: Move) -> str:
    return "corner" if move.cell in CORNER_CELLS else "centre" if move.cell == 5 else "edge"


def _forced(position: Position, seating: Seating, whims: Random) -> Move:
    if not (moves := [move for move in legal_moves(position) if _kind(move) == seating.first_move]):
        raise Refusal("opening", "No game can open on a centre under opening=no-centre.")
    return whims.choice(moves)


def _fingerprint(position: Position) -> int:
    """Of the last position, whichever way up the cube is."""
    return min(crc32(bytes(turned(position.marks.encode()))) for turned in _turnings())


@cache
def _turnings() -> list[Callable[[bytes], Iterable[int]]]:
    found = []
    for front, top in VIEWS:
        place = {"G": front, "W": top, "R": right_of(front, top)}
        place |= {OPPOSITE[face]: OPPOSITE[there] for face, there in place.items()}
        found.append(itemgetter(*(cell for face in COLOURS for cell in VIEWS[place[face], place[NET_TOP[face]]])))
    return list(found)


def events_of(turn: Turn) -> Iterator[str]:
    before, after, cell = turn.before, turn.after, turn.move.cell
    yield _kind(turn.move)
    by_placing = {verdict.face for verdict in turn.placed if verdict.outcome == "scored"}
    for face, owner in after.won[len(before.won) :]:
        yield "won-by-placing" if face in by_placing else "won-by-twist" if owner == before.player else "given-by-twist"
    if _spent_line_arrived(turn):
        yield "spent-line"
    if any(verdict.outcome == "contested" for verdict in (*turn.placed, *turn.twisted)):
        yield "contested"
    if not after.result:
        if not after.must_play:
            yield "free-choice"
        return
    if cell != 5 and not turn.twists:
        yield "won-before-twist"
    if after.won and after.faces("X") == after.faces("O"):
        yield "tie-break"
    if "." not in after.marks:
        yield "full-cube"


def _spent_line_arrived(turn: Turn) -> bool:
    """A spent line that stays where it lay is not counted again."""
    lay = {verdict.line for verdict in turn.placed if verdict.outcome == "spent"}
    won = dict(turn.after.won)
    return any(v.outcome == "spent" and v.face not in won and v.line not in lay for v in turn.twisted)


CUBE = Game("The cube game", range(2, 3), LEVELS, HOUSE_RULES, _play, 0.1, _EVENTS, _USES, _OPENINGS)
