"""A trial: which game is played, by whom, under which rules, and how often."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from companion.errors import Refusal
from companion.playtest.board import BOARD
from companion.playtest.cube import CUBE
from companion.playtest.outcome import Outcome
from companion.rules.record import house_rules, listing, quote

GAMES = {"cube": CUBE, "board": BOARD}
MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class Trial:
    game: str
    players: tuple[str, ...]  # each seat's level, in turn order
    rules: Mapping[str, str]
    games: int
    seed: int

    def play(self, number: int) -> Outcome:
        """A game depends on the seed and its own number alone, so it may be played anywhere and in any order."""
        return GAMES[self.game].play(self.players, self.rules, Random(f"{self.seed} {number}"))


def plan(game: str, players: Sequence[str], rules: Mapping[str, str], games: int, seed: int) -> Trial:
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
    return Trial(game, tuple(players), house_rules(rules, kind.house_rules), games, seed)
