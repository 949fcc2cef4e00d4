"""The file that "It got this wrong" saves: what the referee was shown, so that it can be shown the same again."""

from companion.live.reports.archive import FOLDER, read_picture, save_report
from companion.live.reports.replay import replay_report

__all__ = ["FOLDER", "read_picture", "replay_report", "save_report"]
