"""Restoring a backup, which adds what is missing and neither doubles nor takes away anything."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from companion.store.backup import PROFILES, Backup, counted
from companion.store.database import FILE_NAME, StoreError, journal_of
from companion.store.folder import sole_server
from companion.store.log import Store
from companion.store.values import Listing, Log

_STEM_BEFORE_SUFFIX = 28  # leaves room for " restored 99" in a profile's name of 40
_MOST_NAMED = 8  # games whose new numbers are spelt out


@dataclass(frozen=True)
class Merged:
    added: dict[int, int] = field(default_factory=dict)  # each game's new id, by its old one
    continued: list[int] = field(default_factory=list)  # they were here, and the backup had later entries
    present: list[int] = field(default_factory=list)  # they were here, as far on or further
    damaged: list[int] = field(default_factory=list)  # by their ids in the backup


@dataclass(frozen=True)
class Restored:
    games: Merged
    profiles: list[str]  # the names of those that were added

    def sentences(self) -> list[str]:
        games = self.games
        renumbered = [f"game {old} is now game {new}" for old, new in games.added.items() if old != new]
        if len(renumbered) > _MOST_NAMED:
            renumbered = [f"{len(renumbered)} of them have new ones"]
        said = [
            (True, f"Restored {counted(len(games.added), 'game')} and {counted(len(self.profiles), 'profile')}."),
            (renumbered, f"Other games had their numbers, so {', '.join(renumbered)}."),
            (games.continued, f"Later turns were added to {_named(games.continued)}."),
            (games.present, f"Already here, and left alone: {counted(len(games.present), 'game')}."),
            (self.profiles, f"The profiles are called {', '.join(self.profiles)}."),
            (games.damaged, f"Damaged in the backup, and left out: {_named(games.damaged)}."),
        ]
        return [sentence for applies, sentence in said if applies]


def restore(backup: Backup, store: Store) -> Restored:
    """Safe to repeat, and so to resume."""
    games = _merge(backup.games, store)
    added = [_add_profile(store.folder / PROFILES, *profile) for profile in backup.profiles.items()]
    return Restored(games, list(filter(None, added)))


def set_aside_if_damaged(folder: Path) -> Path | None:
    """Renames a store that cannot be opened, to make way for a restored one. Returns its new path."""
    try:
        Store(folder).close()
    except StoreError as error:
        if error.code != "damaged":
            raise
        path, aside = folder / FILE_NAME, folder / f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
        with sole_server(folder):
            if journal_of(path).exists():
                journal_of(path).rename(journal_of(aside))
            return path.rename(aside)
    return None


def _merge(source: Store, target: Store) -> Merged:
    """A game that went on differently in the two stores is kept twice. Each game is one transaction."""
    merged = Merged()
    unmatched: dict[str | None, list[Listing]] = defaultdict(list)  # by start, which spares loading the others
    for listing in reversed(here := target.games()):
        unmatched[listing.started].append(listing)
    taken = {listing.id for listing in here}
    # Those that can keep their ids go first, so that no other is given one of them.
    for listing in sorted(source.games(), key=lambda game: (game.id in taken, game.id)):
        if not (log := _sound_log(source, listing)):
            merged.damaged.append(listing.id)
        elif not (twin := _take_twin(log, target, unmatched[log.started])):
            merged.added[log.id] = target.add(log, listing.summary, source.pictures(log.id))
        elif later := log.entries[len(twin.entries) :]:
            target.extend(twin.id, later, listing.summary, source.pictures(log.id))
            merged.continued.append(twin.id)
        else:
            merged.present.append(twin.id)
    return merged


def _take_twin(log: Log, target: Store, candidates: list[Listing]) -> Log | None:
    """The same game at an earlier or later moment, which is then no candidate for another."""
    for candidate in candidates:
        other = _sound_log(target, candidate)
        if other and _is_same_game(log, other):
            candidates.remove(candidate)
            return other
    return None


def _is_same_game(one: Log, other: Log) -> bool:
    shared = min(len(one.entries), len(other.entries))
    same_start = (one.secret, one.kind, one.setup) == (other.secret, other.kind, other.setup)
    return same_start and one.entries[:shared] == other.entries[:shared]


def _sound_log(store: Store, listing: Listing) -> Log | None:
    try:
        return None if listing.damaged else store.load(listing.id)
    except StoreError as error:
        if error.code != "damaged":
            raise
        return None


def _add_profile(folder: Path, name: str, profile: bytes) -> str | None:
    """Under another name, if a different profile has its own. None if it is there already."""
    folder.mkdir(exist_ok=True)
    file, attempts = folder / f"{name}.json", count(1)
    while file.exists():
        if file.read_bytes() == profile:
            return None
        file = folder / f"{name[:_STEM_BEFORE_SUFFIX]} restored {next(attempts)}.json"
    partial = file.with_suffix(".partial")
    partial.write_bytes(profile)
    return partial.replace(file).stem


def _named(ids: list[int]) -> str:
    return f"game{'' if len(ids) == 1 else 's'} {', '.join(map(str, ids))}"
