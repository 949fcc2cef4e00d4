"""Playtesting: many seeded games between computer players, and the figures that come of them."""

from companion.playtest.comparison import Comparison
from companion.playtest.figures import Tally
from companion.playtest.running import cores, outcomes
from companion.playtest.study import Study
from companion.playtest.trial import GAMES, MAX_GAMES, Trial, plan

__all__ = ["GAMES", "MAX_GAMES", "Comparison", "Study", "Tally", "Trial", "cores", "outcomes", "plan"]
