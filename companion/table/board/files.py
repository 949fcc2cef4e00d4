"""A board game as a text record and as rows of a spreadsheet."""

from companion.rules.board import Concede, Override, Pair, Position
from companion.rules.board.dealt import Play
from companion.table.board.narration import sentence
from companion.table.board.setup import headers
from companion.table.board.state import BoardState, turns
from companion.table.board.views import taken_back_by_turn
from companion.table.replay import Replay

_COLUMNS = ("main", "helper 1", "helper 2", "hand", "pairs")  # for each player


def record(game: Replay[BoardState]) -> str:
    lines, taken_back = headers(game.opening), taken_back_by_turn(game)
    for turn, plays in turns(game).items():
        lines += [made.line + (f"  # overrides the die's {made.thrown}" if made.thrown else "") for made in plays]
        lines += [f"# {text}" for text in taken_back[turn]]
    return "\n".join([*lines, ""])


def rows(game: Replay[BoardState]) -> list[list[object]]:
    """A row for each move, and one without a `line` for each move that was seen and taken back."""
    position, taken_back = game.opening.position, taken_back_by_turn(game)
    by_player = [f"{name} {column}" for name in position.names for column in _COLUMNS]
    table: list[list[object]] = [["turn", "mover", "line", "text", "pile", *by_player]]
    for turn, plays in turns(game).items():
        for made in plays:
            position = made.after
            table.append([turn, _maker(made), made.line, sentence(made, game.opening.settings), *_counts(position)])
        table += [[turn, "", "", text, *_counts(position)] for text in taken_back[turn]]
    return table


def _maker(made: Play) -> str:
    """Pairs and corrections are a player's own, whoever's turn it is."""
    return made.before.names[made.move.seat if isinstance(made.move, Pair | Concede | Override) else made.before.mover]


def _counts(position: Position) -> list[int | None]:
    players = position.players
    return [
        position.pile,
        *(count for each in players for count in (*(each.pieces or [None] * 3), each.hand, len(each.pairs))),
    ]
