"""The `referee` command: a recorded cube game, through the same code as live play."""

from collections.abc import Iterator
from pathlib import Path

import click

from calibration import profiles
from companion.cli.house_rules import as_written, house_rule_options
from companion.cli.output import emit, json_option
from companion.cli.watching import emit_at, progress
from companion.live.recordings import referee_video
from companion.live.reports import replay_report
from companion.live.session import Call, Session
from companion.referee import Asked, Faulted, Opened, Repaired, Ruled, Withdrawn
from companion.store import Json, Store
from companion.table import Report, Tables
from companion.table.cube.history import history
from vision.videos import Video


@click.command()
@click.argument("path", metavar="VIDEO", type=click.Path(path_type=Path, readable=False))
@click.option("-x", "--x-name", default="X", metavar="NAME", help="Who plays X, and so moves first.")
@click.option("-o", "--o-name", default="O", metavar="NAME", help="Who plays O.")
@house_rule_options
@click.option("--profile", metavar="NAME", help="A calibration saved by `companion calibrate`.")
@json_option
def referee(path: Path, x_name: str, o_name: str, profile: str | None, as_json: bool, **rules: str) -> None:
    """Referee a video of a cube game, or a report saved by "It got this wrong", and store the game."""
    with Store() as store:
        tables = Tables(store)
        if replayed := replay_report(path, tables):
            session, calls = replayed
        else:
            video = Video(path)
            calibration = profiles.load(store.folder / profiles.FOLDER, profile) if profile else None
            setup = {"players": [x_name, o_name], "rules": as_written(rules), "mode": "video", "profile": profile}
            session = Session(tables, tables.create("cube", setup).id, calibration)
            calls = _watched(video, session)
        try:
            for call in calls:
                report = _report(call)
                emit_at(as_json, call.seconds, report.data, report.text)
        finally:
            if not session.game.entries:
                tables.delete(session.game.id)
    game = session.game
    unfinished = "unfinished, with a fault not put right" if session.status().phase == "fault" else "unfinished"
    text = f"Stored as game {game.id}: {game.summary.result or unfinished}."
    emit(as_json, {"event": "stored", "id": game.id, "turns": game.summary.turns}, text)


def _watched(video: Video, session: Session) -> Iterator[Call]:
    with progress(video) as reach:
        yield from referee_video(video, session, reach)


def _report(call: Call) -> Report:
    game = call.game
    data: Json
    match call.event:
        case Ruled(retraced=retraced):
            step = game.steps[-1]
            report = game.kind.report(step.before, step.what, step.after)
            return Report(report.data | {"retraced": retraced}, report.text)
        case Asked(text, face, kind):
            return Report({"event": kind, "face": face, "text": text}, f"{'':11}{text}")
        case Faulted(kind, text, repair):
            steps = [step.text for step in repair]
            data = {"event": "fault", "kind": kind, "text": text, "repair": steps}
            return Report(data, f"{'fault':>9}  {' '.join([text, *steps])}")
        case Opened(colours, scheme):
            data = {"event": "opening", "colours": colours} | ({"scheme": dict(scheme)} if scheme else {})
        case Repaired():
            data = {"event": "repaired"}
        case Withdrawn(turn):
            data = {"event": "undo", "turn": turn}
    return Report(data, f"{'':11}{history(game)[-1].text}")
