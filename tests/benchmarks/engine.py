"""How strong and how fast is the cube engine? Run `python -m tests.benchmarks.engine [MATCH...] [--openings N]`.

A match such as `hard:medium` plays each seeded random opening twice, once from each side. `speed` searches the
positions of seeded games. `review` judges each turn of games between easy players, and has a search that prunes nothing
check that no recommended move loses within four turns unless the review says that everything loses. Times are processor
time, and `times_the_rules` is the engine's positions a second over the turns a second of `companion.rules.cube.play` in
the same run, which says much the same on any machine.
"""

import json
import random
import statistics
import time

import click

from companion.engine.cube import best_move
from companion.engine.cube.advice import advise
from companion.engine.cube.levels import HARD_BUDGET, candidates
from companion.engine.cube.search import Search
from companion.rules.cube import Position, legal_moves, play
from tests.benchmarks.three_turns import three_turn_move
from tests.engine.positions import easy_game, forces

MATCHES = ("easy:random", "medium:easy", "hard:medium", "hard:three-turns", "easy:beginner", "speed", "review")
OPENING_TURNS = 4
SPEED_GAMES = 2
REVIEW_GAMES = 4


def move_of(player, position, seed):
    if player == "three-turns":
        return three_turn_move(position)
    if player == "beginner":
        return beginner_move(position, seed)
    return best_move(position, player, seed)


def beginner_move(position, seed):
    """A model of a newcomer, who completes a line on the face before them and cannot yet foresee a twist."""
    moves = candidates(position, seed)
    return max(moves, key=lambda move: any(line.outcome == "scored" for line in play(position, move).placed))


def opening(seed):
    rng, position = random.Random(seed), Position()
    for _ in range(OPENING_TURNS):
        position = play(position, rng.choice(legal_moves(position))).after
    return position


def match(first, second, seeds):
    results, seconds = [], []
    for seed in seeds:
        for side in "XO":
            position = opening(seed)
            while not position.result:
                is_first, started = position.player == side, time.process_time()
                move = move_of(first if is_first else second, position, seed)
                if is_first:
                    seconds.append(time.process_time() - started)
                position = play(position, move).after
            results.append("won" if position.result == side else "drawn" if position.result == "draw" else "lost")
        click.echo(f"{first}:{second} has won {results.count('won')} of {len(results)}", err=True)
    counts = {result: results.count(result) for result in ("won", "drawn", "lost")}
    times = {"median_move_s": round(statistics.median(seconds), 3), "slowest_move_s": round(max(seconds), 3)}
    return {"games": len(results), **counts, "won_pct": round(100 * counts["won"] / len(results), 1), **times}


def speed():
    positions, depths, turns = 0, [], []
    started = time.process_time()
    for seed in range(SPEED_GAMES):
        position = opening(seed)
        while not position.result:
            search = Search(position)
            found = search.best(candidates(position, seed), HARD_BUDGET)
            positions += search.positions
            if search.turns_to_end(found.value) is None:
                depths.append(found.depth)
            turns.append(play(position, found.move))
            position = turns[-1].after
    searched = time.process_time()
    for turn in turns * 200:
        play(turn.before, turn.move)
    rate, rules_rate = positions / (searched - started), 200 * len(turns) / (time.process_time() - searched)
    return {
        "positions_per_s": round(rate),
        "times_the_rules": round(rate / rules_rate, 1),
        "depth": {"least": min(depths), "median": statistics.median(depths), "most": max(depths)},
    }


def review():
    seconds, recommended, losing = [], 0, 0
    for turn in [turn for seed in range(REVIEW_GAMES) for turn in easy_game(seed)]:
        started = time.process_time()
        advice = advise(turn.before, turn.move)
        seconds.append(time.process_time() - started)
        if advice.mistake and not advice.prospect.is_lost:
            recommended += 1
            losing += forces(play(turn.before, advice.best).after, turn.after.player, 3)
    times = {"game_s": round(sum(seconds) / REVIEW_GAMES, 1), "slowest_turn_s": round(max(seconds), 1)}
    return {"turns": len(seconds), "recommended": recommended, "of_which_lose": losing, **times}


@click.command()
@click.argument("matches", nargs=-1)
@click.option("--openings", default=100, help="Each is played from both sides.")
@click.option("--first-seed", default=0)
def main(matches, openings, first_seed):
    for name in matches or MATCHES:
        seeds = range(first_seed, first_seed + openings)
        figures = match(*name.split(":"), seeds) if ":" in name else {"speed": speed, "review": review}[name]()
        click.echo(json.dumps({"match": name, **figures}))


if __name__ == "__main__":
    main()
