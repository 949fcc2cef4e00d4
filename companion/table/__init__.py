"""The one door between stored logs and the rules. Camera, page and record all play their moves through it."""

from companion.table.game import Game, Step
from companion.table.kind import TABLE, Kind, Report, Viewer, parse
from companion.table.tables import Tables

__all__ = ["TABLE", "Game", "Kind", "Report", "Step", "Tables", "Viewer", "parse"]
