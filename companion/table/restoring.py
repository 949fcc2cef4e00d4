"""Restoring a backup, which adds what is missing and neither doubles nor takes away anything."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from calibration import profiles
from companion.rules.record import counted, quote
from companion.store import Store
from companion.store.unpacking import Backup
from companion.table.merging import merge, sound_log
from vision.errors import VisionError

_MOST_NAMED = 8  # games or profiles in one sentence


@dataclass(frozen=True)
class Games:
    added: dict[int, int] = field(default_factory=dict)  # each game's new id, by its old one
    continued: list[int] = field(default_factory=list)  # they were here, and the backup had more of them
    present: list[int] = field(default_factory=list)  # they were here, as far on or further
    damaged: list[int] = field(default_factory=list)  # by their ids in the backup


@dataclass(frozen=True)
class Restored:
    games: Games
    profiles: list[str]  # the names of those that were added
    damaged_profiles: list[str]

    @property
    def is_whole(self) -> bool:
        return not (self.games.damaged or self.damaged_profiles)

    def sentences(self) -> list[str]:
        games, damaged = self.games, self.damaged_profiles
        renumbered = [f"game {old} is now game {new}" for old, new in games.added.items() if old != new]
        said = [
            (True, f"Restored {counted(len(games.added), 'game')} and {counted(len(self.profiles), 'profile')}."),
            (renumbered, f"Other games had their numbers, so {_some(renumbered)}."),
            (games.continued, f"The backup had more of {_named('game', games.continued)}, which was added."),
            (games.present, f"Already here, and left alone: {counted(len(games.present), 'game')}."),
            (self.profiles, f"The profiles are called {_some(self.profiles)}."),
            (games.damaged, f"Damaged in the backup, and left out: {_named('game', games.damaged)}."),
            (damaged, f"Damaged in the backup, and left out: {_named('profile', [*map(quote, damaged)])}."),
            (
                any("\ufffd" in name for name in damaged),
                "A name was garbled when the backup was zipped again; restore the unpacked folder instead.",
            ),
        ]
        return [sentence for applies, sentence in said if applies]


def restore(backup: Backup, store: Store) -> Restored:
    """Safe to repeat, and so to resume, and to run twice at once."""
    restored = Restored(_merge_games(backup.games, store), [], [])
    for name, content in backup.profiles():
        try:
            with store.exclusively():  # as a lock on the folder
                added = profiles.add(store.folder / profiles.FOLDER, name, content)
        except VisionError:
            restored.damaged_profiles.append(name)
        else:
            restored.profiles.extend([added] if added else [])
    return restored


def _merge_games(source: Store, target: Store) -> Games:
    """Games that are two in the backup stay two, however alike they are."""
    games, others = Games(), set[int | bytes](source.secrets())
    taken = {listing.id for listing in target.games(check_logs=False)}
    # Those that can keep their ids go first, so that no other is given one of them.
    for listing in sorted(source.games(), key=lambda game: (game.id in taken, game.id)):
        if listing.damaged or not (log := sound_log(source, listing.id)):
            games.damaged.append(listing.id)
            continue
        game_id, outcome = merge(target, log, listing.summary, source.pictures(log.id), others)
        others.add(game_id)
        if outcome == "added":
            games.added[log.id] = game_id
        else:
            (games.continued if outcome == "continued" else games.present).append(game_id)
    return games


def _named(thing: str, names: Sequence[object]) -> str:
    return f"{thing}{'' if len(names) == 1 else 's'} {_some(names)}"


def _some(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
    return ", ".join(map(str, items[:_MOST_NAMED])) + more
