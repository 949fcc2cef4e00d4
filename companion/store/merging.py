"""Brings the games of one store into another, without doubling or losing any."""

from collections import defaultdict
from dataclasses import dataclass, field

from companion.store.database import StoreError
from companion.store.log import Store
from companion.store.values import Listing, Log


@dataclass(frozen=True)
class Merged:
    added: dict[int, int] = field(default_factory=dict)  # each game's new id, by its old one
    continued: list[int] = field(default_factory=list)  # they were here, and the source had later entries
    present: list[int] = field(default_factory=list)  # they were here, as far on or further
    damaged: list[int] = field(default_factory=list)  # by their ids in the source


def merge(source: Store, target: Store) -> Merged:
    """A game that went on differently in the two stores is kept twice. Each game is one transaction."""
    merged = Merged()
    unmatched: dict[str | None, list[Listing]] = defaultdict(list)  # by start, which spares loading the others
    for listing in reversed(target.games()):
        unmatched[listing.started].append(listing)
    for listing in reversed(source.games()):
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
