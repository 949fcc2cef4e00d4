from companion.rules.record import read_record
from companion.table.records import Playback


def stored_record(tables, text):
    """A new game with a record's moves, even if an import would find it here already."""
    playback = Playback(read_record(text.encode()))
    entries = [step.entry for step in playback.steps()]
    summary = playback.kind.summary(playback.state)
    return tables.game(tables.store.create(playback.kind.name, playback.setup, summary, entries))
