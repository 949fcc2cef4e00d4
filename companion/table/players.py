"""Each player's results, gathered from the stored games of every kind. A player is a name, whatever its case."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import Literal

from companion.store import Listing, Store

Outcome = Literal["won", "drawn", "lost", "unfinished"]

_UNNAMED = ("x", "o")
_DAY_BEGINS = 6  # o'clock
_RECENT_GAMES = 100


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

    def results(self, kind: str | None = None) -> Counter[Outcome]:
        return Counter(played.outcome for played in self.games if kind in (None, played.game.kind))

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


def players(store: Store, since: datetime | None = None) -> dict[str, Player]:
    """By case-folded name, whoever played most recently first."""
    found: dict[str, Player] = {}
    for game in filter(_counts, store.games(check_logs=False)):
        if since and not (game.started and datetime.fromisoformat(game.started) >= since):
            continue
        names = game.summary.players
        for seat, name in enumerate(names):
            if _is_named(name):
                played = Played(game, _outcome(game, name), names[:seat] + names[seat + 1 :])
                found.setdefault(name.casefold(), Player(name)).games.append(played)
    return found


def standings(everyone: Iterable[Player]) -> list[Player]:
    """Those who have finished a game: the most wins first, and then the fewest losses."""
    ranked = [player for player in everyone if player.results().keys() - {"unfinished"}]
    return sorted(ranked, key=lambda player: (-player.results()["won"], player.results()["lost"]))


def start_of_tonight(now: datetime) -> datetime:
    """An evening may run on past midnight."""
    day = (now - timedelta(hours=_DAY_BEGINS)).date()
    return datetime.combine(day, time(_DAY_BEGINS)).astimezone()


def known_names(store: Store) -> list[str]:
    """Of people, whoever sat down most recently first."""
    found: dict[str, str] = {}
    for game in filter(_is_for_real, store.games(_RECENT_GAMES, check_logs=False)):
        for name, is_computer in zip(game.summary.players, _computers(game), strict=False):
            if _is_named(name) and not is_computer:
                found.setdefault(name.casefold(), name)
    return list(found.values())


def _computers(game: Listing) -> list[bool]:
    """By seat."""
    if game.kind == "board":
        return ["computer" in player for player in game.setup.get("players", ())]
    return [(game.setup.get("computer") or {}).get("player") == player for player in "XO"]


def _is_named(name: str) -> bool:
    """Players who give no name are called X and O, and may be anybody."""
    return name.casefold() not in _UNNAMED


def _outcome(game: Listing, name: str) -> Outcome:
    result = game.summary.result
    if result is None:
        return "unfinished"
    return "drawn" if result == "Drawn" else "won" if result == f"{name} won" else "lost"


def _counts(game: Listing) -> bool:
    """A game that was never begun and one against oneself are nobody's results."""
    summary = game.summary
    is_begun = bool(summary.turns or summary.result)
    return is_begun and _is_for_real(game) and len(set(map(str.casefold, summary.players))) == len(summary.players)


def _is_for_real(game: Listing) -> bool:
    return not (game.damaged or is_exercise(game))


def is_exercise(game: Listing) -> bool:
    """The demo, a lesson, or a turn that is tried again."""
    return game.setup.get("mode") == "demo" or bool(game.setup.get("lesson") or game.setup.get("practice"))
