"""The hard level's move, with the reason that a teacher would give for it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from companion.cube.facelets import COLOUR_NAMES, face_of
from companion.engine.cube.boards import OVER, Board, Rulebook, board_of, rulebook
from companion.engine.cube.levels import HARD_BUDGET, candidates, sound
from companion.engine.cube.search import Search
from companion.rules.cube import Move, Position, Turn, play
from companion.rules.cube.lines import LINES
from companion.rules.cube.moves import CORNER_CELLS

_PLAIN_LOSS = 4  # turns: a loss this near is one that a player can be expected to see
_REASONS = 2  # at most, in one hint


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str  # a sentence or two, addressed to the mover


def hint(position: Position, seed: int = 0, colours: Mapping[str, str] = COLOUR_NAMES) -> Hint:
    """`colours` names the faces. Raises IllegalMove once the game is over."""
    moves, search = sound(position, candidates(position, seed)), Search(position)
    found = search.best(moves, HARD_BUDGET)
    turn = play(position, found.move)
    turns_left = search.turns_to_end(found.value)
    if turn.after.result == position.player:
        reasons = ["It wins the game."]
    elif turns_left and found.value > 0:
        reasons = [
            *_taking(turn, colours),
            f"Whatever your opponent does, you can win by turn {position.turns + turns_left}.",
        ]
    elif len(moves) == 1:
        reasons = ["It is your only move."]
    elif turns_left:
        reasons = ["Every move loses against best play, and none holds out longer than this one."]
    else:
        reasons = [
            *_defence(search, moves, min(_PLAIN_LOSS, found.depth)),
            *_taking(turn, colours),
            *_merits(turn, colours),
        ]
    return Hint(found.move, " ".join(islice(reasons, _REASONS)) or "No other move leaves you better chances.")


def _taking(turn: Turn, colours: Mapping[str, str]) -> Iterator[str]:
    won = turn.after.won[len(turn.before.won) :]
    if faces := [colours[face] for face, player in won if player == turn.before.player]:
        yield f"It takes {' and '.join(faces)}."


def _defence(search: Search, moves: list[Move], within: int) -> Iterator[str]:
    losing = sum(search.loses(move, within) for move in moves)
    if losing == len(moves) - 1:
        yield "It is the only defence: every other move loses the game by force."
    elif losing > len(moves) / 3:
        yield f"It keeps you in the game, which {losing} of your {len(moves)} moves would lose by force."


def _merits(turn: Turn, colours: Mapping[str, str]) -> Iterator[str]:
    """Whatever is true in the move's favour, weightiest first."""
    book, after = rulebook(turn.before.rules), turn.after
    if after.result:
        return
    before, board = board_of(turn.before), board_of(after)
    if all(_can_gain(book, replied, after.faces(turn.before.player)) for _, replied in book.turns(board)):
        yield "Whatever your opponent replies, you can have another face by your next turn."
    options = [reached for _, reached in book.turns(before)]
    theirs = turn.before.faces(after.player)
    giving, is_safe = sum(_can_gain(book, reached, theirs) for reached in options), not _can_gain(book, board, theirs)
    if is_safe and giving:
        yield f"It leaves your opponent no face to take, unlike {giving} of your {len(options)} moves."
    face = face_of(turn.landed)
    if face not in dict(after.won):
        through = [sorted(after.marks[cell] for cell in line) for line in LINES if turn.landed in line]
        if [".", turn.before.player, turn.before.player] in through:
            yield f"It gives you two in a line on {colours[face]}."
        if turn.move.cell == 5:
            yield f"The centre of {colours[face]} is in four lines, and no twist can take it off that face."
    if turn.move.cell in CORNER_CELLS:
        yield "A corner is in three lines on whichever face it is twisted to, and an edge is in only two."
    if is_safe and not giving and after.must_play:
        yield f"It keeps your opponent to {colours[after.must_play]}, where they cannot take a face yet."


def _can_gain(book: Rulebook, board: Board, faces: int) -> bool:
    """Whether the board's mover has more than that many faces, or can take one at once."""
    return board[4][0] > faces or (board[5] != OVER and any(book.takes(board)))
