"""The list of stored games, as the home page and `companion games` get it."""

from companion.store import Json, Listing, Store
from companion.table.entries import Details
from companion.table.exports import describe
from companion.table.logs import UNPLAYABLE
from companion.table.registry import kind_named


def listed(store: Store, limit: int | None = None, before: int | None = None) -> list[Json]:
    """Newest first. No game is replayed, so a log that reads well but breaks the rules is not marked as damaged."""
    games = store.games(limit, before)
    return [_row(game) | {"title": store.last_note(game.id, Details().tag()).get("title", "")} for game in games]


def _row(game: Listing) -> Json:
    how = {"mode": game.setup.get("mode"), "dealt": "deck" in game.setup}
    return {**describe(game), **how, "damaged": game.damaged or not _starts(game)}


def _starts(game: Listing) -> bool:
    try:
        kind_named(game.kind).start(game.setup)
    except UNPLAYABLE:
        return False
    return True
