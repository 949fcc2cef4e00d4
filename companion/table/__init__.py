"""The one door between stored logs and the rules. Camera, page and record all play their moves through it."""

from companion.table.game import Game
from companion.table.kind import TABLE, TABLE_PHONE, Kind, Report, Viewer, parse
from companion.table.replay import Replay, Transition
from companion.table.tables import Tables

__all__ = ["TABLE", "TABLE_PHONE", "Game", "Kind", "Replay", "Report", "Tables", "Transition", "Viewer", "parse"]
