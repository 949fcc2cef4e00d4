"""Commands on records, exports and stored games: check, games, import."""

import sys
from datetime import datetime
from pathlib import Path

import click

from companion.cli.output import complain, emit, json_option, warn
from companion.rules.record import RecordError, counted, listing, load_record
from companion.store import Json, Store, Summary
from companion.table import Tables
from companion.table.exports import describe
from companion.table.imports import import_path
from companion.table.listings import listed
from companion.table.records import Playback

_FILE = click.Path(path_type=Path, readable=False)  # the record reader words its own errors


@click.command()
@click.argument("record", type=_FILE)
@json_option
def check(record: Path, as_json: bool) -> None:
    """Replay a typed record of either game, and stop at its first fault."""
    try:
        playback = Playback(load_record(record))
        for step in playback.steps():
            report = playback.kind.report(step.before, step.what, step.after)
            emit(as_json, report.data, report.text)
    except RecordError as fault:
        if as_json:
            move = {"turn": fault.move.turn, "move": fault.move.text} if fault.move else {}
            emit(True, {"event": "fault", "kind": fault.code, "line": fault.line, **move, "message": str(fault)}, "")
        raise
    if not as_json:
        click.echo(f"No faults. {_outline(playback.kind.summary(playback.state))}.")


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the stored games, newest first."""
    with Store() as store:
        stored = listed(store)
    for game in stored:
        emit(as_json, game, _list_line(game))
    if not stored and not as_json:
        click.echo(f"No games are stored in {store.folder} yet.")


@click.command("import")
@click.argument("records", metavar="FILE...", type=_FILE, nargs=-1, required=True)
@json_option
def import_(records: tuple[Path, ...], as_json: bool) -> None:
    """Store typed records and JSON exports as games."""
    failed = False
    with Store() as store:
        tables = Tables(store)
        for path in records:
            try:
                game, warnings, is_new = import_path(tables, path)
            except RecordError as error:
                complain(error)
                failed = True
            else:
                text = f"{path} is {'now ' * is_new}game {game.id}. {_outline(game.summary)}."
                emit(as_json, {"file": str(path), **describe(game), "warnings": warnings, "new": is_new}, text)
                for warning in warnings:
                    warn(warning)
    if failed:
        sys.exit(1)


def _list_line(game: Json) -> str:
    started = f"{datetime.fromisoformat(game['started']).astimezone():%Y-%m-%d %H:%M}" if game["started"] else ""
    if game["damaged"]:
        outline = "damaged: restore it from a backup, or delete it on the home page"
    else:
        outline = _outline(Summary(game["players"], game["turns"], game["result"]))
    return f"{game['id']:>4}  {started:<16}  {game['game']:<5}  {outline}"


def _outline(summary: Summary) -> str:
    return f"{listing(summary.players, 'and')}, {counted(summary.turns, 'turn')}: {summary.result or 'unfinished'}"
