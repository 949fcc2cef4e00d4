"""Rendered films of whole games, for the demo, the tests and the benchmarks.

script = Script(seed=7, markers="pen", mishaps=("wrong-face", "fidget"))
write_video(Path("game.mp4"), film(script), script.rate)
plan(script).turns   # what was really played, and when
"""

from companion.film.planner import plan
from companion.film.script import Plan, Script
from companion.film.stage import film, shots

__all__ = ["Plan", "Script", "film", "plan", "shots"]
