"""Face readings in, rulings out. It opens no camera or file and reads no clock: every frame comes with its time."""

from companion.referee.events import (
    Asked,
    Event,
    Faulted,
    Found,
    Lost,
    Opened,
    Repaired,
    Ruled,
    Status,
    Step,
    Withdrawn,
)
from companion.referee.follower import Follower
from companion.referee.referee import Referee

__all__ = [
    "Asked",
    "Event",
    "Faulted",
    "Follower",
    "Found",
    "Lost",
    "Opened",
    "Referee",
    "Repaired",
    "Ruled",
    "Status",
    "Step",
    "Withdrawn",
]
