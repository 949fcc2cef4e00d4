"""A trial: which game is played, by whom, under which rules, and how often."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from companion.errors import Refusal
from companion.playtest.board import BOARD
from companion.playtest.cube import CUBE
from companion.playtest.outcome import Outcome, Seating
from companion.rules.record import house_rules, listing, quote

GAMES = {"cube": CUBE, "board": BOARD}
MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class Trial(Seating):
    game: str
    games: int
    seed: int

    def play(self, number: int) -> Outcome:
        """A game depends on the seed and its own number alone, so it may be played anywhere and in any order."""
        return GAMES[self.game].play(self, Random(f"{self.seed} {number}"), Random(f"whims {self.seed} {number}"))


def plan(
    game: str,
    players: Sequence[str],
    rules: Mapping[str, str],
    games: int,
    seed: int,
    variety: float | None = None,
    first_move: str | None = None,
) -> Trial:
    """A checked trial, with the default for each house rule that is not given."""
    if game not in GAMES:
        raise Refusal("game", f"{quote(game)} is not a game; there are {listing(GAMES, 'and')}.")
    kind = GAMES[game]
    for level in players:
        if level not in kind.levels:
            raise Refusal("level", f"{quote(level)} is not a level; there are {listing(kind.levels, 'and')}.")
    if len(players) not in kind.seats:
        seats = listing([str(count) for count in kind.seats], "or")
        raise Refusal("players", f"{kind.title} is for {seats} players, not {len(players)}; give a level for each.")
    if not 1 <= games <= MAX_GAMES:
        raise Refusal("games", f"A playtest plays from 1 to {MAX_GAMES:,} games, not {games:,}.")
    if variety is not None and not 0 <= variety <= 1:
        raise Refusal("bad-request", "The variety is a share of the moves, from 0 to 1.")
    if first_move is not None and (kind is not CUBE or first_move not in CUBE.openings):
        raise Refusal(
            "bad-request", f"Only the cube game's first move can be forced, to {listing(CUBE.openings, 'or')}."
        )
    chosen = house_rules(rules, kind.house_rules)
    return Trial(tuple(players), chosen, kind.variety if variety is None else variety, first_move, game, games, seed)
