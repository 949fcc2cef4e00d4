"""The `referee` command: a recorded cube game, through the same code as live play."""

from collections.abc import Iterator
from pathlib import Path

import click

from calibration import profiles
from companion.cli.house_rules import as_written, house_rule_options
from companion.cli.output import emit, json_option
from companion.cli.watching import emit_at, progress
from companion.errors import CompanionError
from companion.live.recorder import Recorder
from companion.live.recordings import referee_video, what_is_missing
from companion.live.reports import FOLDER, replay_report, save_report
from companion.live.session import Call, Restarted, Session
from companion.referee import Asked, Faulted, Found, Lost, Opened, Repaired, Ruled, Withdrawn
from companion.store import Json, Store
from companion.table import Report, Tables
from companion.table.cube import CubeGame
from companion.table.cube.history import history
from companion.table.cube.notes import standing_loss
from companion.table.entries import Remark
from vision.videos import Video


@click.command()
@click.argument("path", metavar="VIDEO", type=click.Path(path_type=Path, readable=False))
@click.option("-x", "--x-name", default="X", metavar="NAME", help="Who plays X, and so moves first.")
@click.option("-o", "--o-name", default="O", metavar="NAME", help="Who plays O.")
@house_rule_options
@click.option("--profile", metavar="NAME", help="A calibration saved by `companion calibrate`.")
@click.option("--report", "reports", is_flag=True, help='Also save a report, as "It got this wrong" does.')
@json_option
def referee(
    path: Path, x_name: str, o_name: str, profile: str | None, reports: bool, as_json: bool, **rules: str
) -> None:
    """Referee a video of a cube game, or a report saved by "It got this wrong", and store the game."""
    with Store() as store:
        tables, recorder = Tables(store), None
        if replayed := replay_report(path, tables):
            session, calls = replayed
        else:
            video = Video(path)
            calibration = profiles.load(store.folder / profiles.FOLDER, profile) if profile else None
            setup = {"players": [x_name, o_name], "rules": as_written(rules), "mode": "video", "profile": profile}
            recorder = Recorder(calibration) if reports else None
            session = Session(tables, tables.create("cube", setup).id, calibration, recorder=recorder)
            calls = _watched(video, session)
        try:
            for call in calls:
                report = _report(call)
                emit_at(as_json, call.seconds, report.data, report.text)
        finally:
            if not session.game.state.start:
                tables.delete(session.game.id)
        if not session.game.state.start:
            raise CompanionError(f"{path} has no game: no cube was made out.")
        if missing := what_is_missing(session):
            tables.note(session.game.id, Remark(missing, "video"))
    saved = recorder and save_report(store.folder / FOLDER, session.game, recorder.recording())
    _conclude(session.game, missing, saved.path if saved else None, as_json)


def _conclude(game: CubeGame, missing: str | None, report: Path | None, as_json: bool) -> None:
    loss = standing_loss(game)
    data = {"event": "stored", "id": game.id, "turns": game.summary.turns, "lost_at": loss and loss.at}
    lines = [f"Stored as game {game.id}: {game.summary.result or 'unfinished'}.", missing]
    if report:
        lines.append(f"The report is {report}.")
    elif loss:
        lines.append("To save a report of this, run the command again with --report.")
    emit(as_json, data | ({"report": str(report)} if report else {}), "\n".join(filter(None, lines)))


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
            scheme = {"scheme": dict(step.after.scheme)} if step.after.scheme != step.before.scheme else {}
            return Report(report.data | {"retraced": retraced} | scheme, report.text)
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
        case Lost(since):
            data = {"event": "lost", "since": round(since, 2)}
        case Found():
            data = {"event": "found"}
        case Restarted():
            data = {"event": "restarted"}
        case Withdrawn(turn):
            data = {"event": "undo", "turn": turn}
    return Report(data, f"{'':11}{history(game)[-1].text}")
