"""The referee on seeded games of our own: `python -m tests.benchmarks.referee_accuracy KIND COUNT`.

`films` and `simulated` have players who show each move and commit faults. `careless` films have players at a table,
who commit faults in one game of five. `drawer` films have stickers of shapes that no network was trained on.
`dots` films have plain dots at a table, mostly in the cube's own colours and up to 0.9 of a cell wide.
`centre` films have any of those stickers, and begin as players of tic-tac-toe will: on the white centre, and its logo.
`hidden` films have plain dots, and O's first is on the centre of its own colour. Every other one is at a table.
`slapdash` films have drawer stickers, dots, or crosses and rings, which are stuck anywhere on their tiles.
"""

import argparse
import json
import tempfile
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import get_args

import cv2
import numpy as np

from companion.film import Script, film, plan
from companion.film.script import Fault, Habit, Light, Seat
from companion.referee import Referee, Ruled, Withdrawn
from companion.rules.cube import Move, Position, play
from tests.cube_game.stand_ins import random_turns
from tests.support.simulation import refereed, simulated_frames, tally
from vision.synth.markers import SLAPDASH
from vision.synth.stickers import dot
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video, write_video

NOTICED_S = 3.0
OFFICE_COLOURS = [(40, 35, 205), (185, 85, 25), (70, 165, 40), (40, 220, 240), (30, 125, 245), (240,) * 3, (25,) * 3]


def varied_script(seed, rate=None):
    rng = Random(seed)
    lights = get_args(Light)
    return Script(
        seed,
        scrambled=rng.random() < 0.4,
        mishaps=tuple(rng.sample(get_args(Fault), 2) + rng.sample(get_args(Habit), 2)),
        body=rng.choice(["black", "stickerless", "white"]),
        markers=rng.choice(["printed", "pen", "dot"]),
        light=lights[seed % len(lights)],
        size=rng.choice([(640, 360), (480, 360), (360, 480)]),
        rate=rate or rng.choice([6, 8, 15]),
        mirrored=rng.random() < 0.25,
    )


def careless_script(seed):
    seats, haste = get_args(Seat), 1.5 if seed % 3 == 0 else 1.0
    script = replace(varied_script(seed, 15), out_of_view=0.0, size=(480, 360), seat=seats[seed % len(seats)])
    return replace(script, haste=haste, mishaps=script.mishaps if seed % 5 == 4 else ())


def drawer_script(seed):
    """Ten turns with no fault. Every other game is at a table, and the rest are shown to the camera."""
    script = careless_script(seed // 2) if seed % 2 else replace(varied_script(seed, 15), size=(480, 360))
    return replace(script, seed=seed, markers="drawer", most_turns=10, mishaps=())


def dots_script(seed):
    rng = Random(seed)
    colours, size = rng.sample(OFFICE_COLOURS, 2), rng.choice([0.45, 0.6, 0.7, 0.8, 0.9, 0.9])
    return replace(
        drawer_script(seed | 1), seed=seed, markers=tuple(dot(each, size) for each in colours), most_turns=12
    )


def centre_script(seed):
    script = [drawer_script(seed // 3), dots_script(seed), careless_script(seed)][seed % 3]
    turns = random_turns(seed, play(Position(), Move.parse("W5")).after)
    return replace(script, seed=seed, mishaps=(), moves=("W5", *(str(turn.move) for turn in islice(turns, 7))))


def hidden_script(seed):
    rng, centres = Random(seed), "RBGYO"  # in the order of OFFICE_COLOURS
    o = rng.randrange(len(centres))
    x, size = rng.choice(OFFICE_COLOURS[:o] + OFFICE_COLOURS[o + 1 :]), rng.choice([0.45, 0.6, 0.7, 0.8])
    games = (tuple(str(turn.move) for turn in islice(random_turns(each), 10)) for each in count(1000 * seed))
    moves = next(game for game in games if game[1] == f"{centres[o]}5")
    return replace(drawer_script(seed), markers=(dot(x, size), dot(OFFICE_COLOURS[o], size)), moves=moves)


def slapdash_script(seed):
    script = drawer_script(seed)
    markers = [script.markers, dots_script(seed).markers, varied_script(seed).markers][seed % 3]
    return replace(script, markers=markers, slop=SLAPDASH)


SCRIPTS = {
    "centre": centre_script,
    "films": varied_script,
    "careless": careless_script,
    "drawer": drawer_script,
    "dots": dots_script,
    "hidden": hidden_script,
    "slapdash": slapdash_script,
    "simulated": partial(varied_script, rate=6),
}


def filmed_frames(script, folder):
    """Through a compressed file, as a recording would be. A film that is in the folder already is used again."""
    path = folder / f"{script.seat or 'shown'}-{script.seed}.mp4"
    if not path.exists():
        write_video(path, film(script), script.rate)
    tracker = FaceTracker()
    return ((tracker.read(image, seconds), seconds) for image, seconds in Video(path).frames(READS_PER_SECOND))


def overruled(frames, story):
    """As `refereed`, with players who undo a wrong ruling once it has stood a while, and tap the right move."""
    referee, log, events, right_at = Referee(), [], [], 0.0
    for faces, seconds in frames:
        said = referee.see(faces, seconds)
        for event in said:
            if isinstance(event, Ruled):
                log.append(event.turn)
            elif isinstance(event, Withdrawn):
                del log[event.turn - 1 :]
        pairs = enumerate(zip(log, story.turns, strict=False))
        wrong = next((number for number, (ruled, true) in pairs if ruled.after != true.turn.after), None)
        if wrong is None:
            right_at = seconds
        elif seconds > max(right_at, story.turns[wrong].shown) + NOTICED_S:
            while len(log) > wrong:
                referee.follow(log.pop().before, log[-1] if log else None)
            log.append(story.turns[wrong].turn)
            referee.follow(log[-1].after)
            said += [Withdrawn(wrong + 1), Ruled(log[-1], ())]
        events += [(seconds, event) for event in said]
    return events


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=SCRIPTS)
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--turns", type=int, default=54, help="stop each game here; its faults come in the first 12")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the films")
    parser.add_argument("--overruling", action="store_true", help="the players put wrong rulings right")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    totals, delays = Counter(), []
    for seed in range(args.first_seed, args.first_seed + args.count):
        filmed = args.kind != "simulated"
        script = SCRIPTS[args.kind](seed)
        script = replace(script, most_turns=min(args.turns, script.most_turns))
        story = plan(script)
        with tempfile.TemporaryDirectory() as scratch:
            frames = filmed_frames(script, args.keep or Path(scratch)) if filmed else simulated_frames(script, story)
            game, game_delays = tally(story, overruled(frames, story) if args.overruling else refereed(frames))
        totals.update(game)
        delays += game_delays
        missed = game["faults"] - game["faults_named"]
        if not game["games_right"] or game["wrong_rulings"] or game["false_alarms"] or missed:
            print(seed, dict(game), flush=True)
    median, p95 = np.percentile(delays, [50, 95]).round(2).tolist() if delays else (None, None)
    print(json.dumps({**totals, "delay_median_s": median, "delay_p95_s": p95}))


if __name__ == "__main__":
    main()
