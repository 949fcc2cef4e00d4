"""Each player's results, gathered from the stored games of every kind. A player is a name, whatever its case."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from companion.store import Listing, Store

Outcome = Literal["won", "drawn", "lost", "unfinished"]

_UNNAMED = ("x", "o")


@dataclass(frozen=True)
class Played:
    """One game, from one player's side."""

    game: Listing
    outcome: Outcome
    opponents: tuple[str, ...]

    @property
    def day(self) -> str:
        if not self.game.started:
            return "An unknown day"
        started = datetime.fromisoformat(self.game.started).astimezone()
        return f"{started.day} {started:%B %Y}"


@dataclass
class Player:
    name: str  # as it was last written
    games: list[Played] = field(default_factory=list)  # newest first

    def results(self, kind: str) -> Counter[Outcome]:
        return Counter(played.outcome for played in self.games if played.game.kind == kind)

    def head_to_head(self, kind: str) -> list[tuple[str, Counter[Outcome]]]:
        """By opponent, the most played first. A game that a third player won is neither won nor lost between them."""
        names: dict[str, str] = {}
        results: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
        for played in self.games:
            if played.game.kind != kind or played.outcome == "unfinished":
                continue
            for opponent in filter(_is_named, played.opponents):
                name = names.setdefault(opponent.casefold(), opponent)
                is_theirs = played.outcome == "lost" and _outcome(played.game, opponent) != "won"
                results[name]["drawn" if is_theirs else played.outcome] += 1
        return sorted(results.items(), key=lambda item: -item[1].total())


def players(store: Store) -> dict[str, Player]:
    """By case-folded name, whoever played most recently first."""
    found: dict[str, Player] = {}
    for game in filter(_counts, store.games(check_logs=False)):
        names = game.summary.players
        for seat, name in enumerate(names):
            if _is_named(name):
                played = Played(game, _outcome(game, name), names[:seat] + names[seat + 1 :])
                found.setdefault(name.casefold(), Player(name)).games.append(played)
    return found


def standings(everyone: Iterable[Player]) -> dict[str, list[tuple[str, Counter[Outcome]]]]:
    """For each kind of game that has been played, its players' results, with the most wins first."""
    tables = defaultdict(list)
    for player in everyone:
        for kind in {played.game.kind for played in player.games}:
            tables[kind].append((player.name, player.results(kind)))
    return {kind: sorted(tables[kind], key=lambda row: (-row[1]["won"], row[1]["lost"])) for kind in sorted(tables)}


def _is_named(name: str) -> bool:
    """Players who give no name are called X and O, and may be anybody."""
    return name.casefold() not in _UNNAMED


def _outcome(game: Listing, name: str) -> Outcome:
    result = game.summary.result
    if result is None:
        return "unfinished"
    return "drawn" if result == "Drawn" else "won" if result == f"{name} won" else "lost"


def _counts(game: Listing) -> bool:
    """The demo, a lesson, a game that was never begun and one against oneself are nobody's results."""
    names = game.summary.players
    if game.damaged or not game.summary.turns or len({name.casefold() for name in names}) < len(names):
        return False
    return game.setup.get("mode") != "demo" and not game.setup.get("lesson")
