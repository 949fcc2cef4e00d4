"""Whether the guesses at how players behave decide any game: `python -m tests.benchmarks.chances COUNT`.

It referees so many simulated games, with faults, with each of the chances halved and then doubled.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace

from pytest import MonkeyPatch

from companion.film import plan
from companion.referee.model import chances
from tests.benchmarks.referee_accuracy import varied_script
from tests.support.simulation import refereed, simulated_frames, tally

OF_A_BARE_CUBE = (
    "BARE_TWISTS_A_SECOND",
    "MIDDLE_TWIST",
    "SAME_AGAIN",
    "FLICKED_TWICE",
    "SOLVED_AGAIN",
)
FIGURES = ("games", "games_right", "wrong_rulings", "false_alarms", "faults", "faults_named")


def totals(games):
    count = Counter()
    for story, frames in games:
        count.update(tally(story, refereed(frames))[0])
    return {name: count[name] for name in FIGURES}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--turns", type=int, default=10)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.count)
    scripts = [replace(varied_script(seed, 6), most_turns=args.turns) for seed in seeds]
    games = [(plan(script), list(simulated_frames(script))) for script in scripts]
    names = [name for name in vars(chances) if name.isupper() and name not in OF_A_BARE_CUBE]
    print(json.dumps({"chances": len(names), **(usual := totals(games))}), flush=True)
    for name in names:
        for factor in (0.5, 2):
            with MonkeyPatch.context() as patch:
                patch.setattr(chances, name, getattr(chances, name) * factor)
                if (changed := totals(games)) != usual:
                    print(json.dumps({name: factor, **changed}), flush=True)


if __name__ == "__main__":
    main()
