"""The referee on seeded games of our own: `python -m tests.benchmarks.referee_accuracy {films,simulated} COUNT`."""

import argparse
import json
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import get_args

import cv2
import numpy as np

from companion.film import Script, film, plan
from companion.film.script import Fault, Habit, Light
from tests.support.simulation import refereed, simulated_frames, tally
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video, write_video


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


def filmed_frames(script, folder):
    """Through a compressed file, as a recording would be. A film that is in the folder already is used again."""
    path = folder / f"{script.seed}.mp4"
    if not path.exists():
        write_video(path, film(script), script.rate)
    tracker = FaceTracker()
    return ((tracker.read(image, seconds), seconds) for image, seconds in Video(path).frames(READS_PER_SECOND))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["films", "simulated"])
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--turns", type=int, default=54, help="stop each game here; its faults come in the first 12")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the films")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    totals, delays = Counter(), []
    for seed in range(args.first_seed, args.first_seed + args.count):
        script = replace(varied_script(seed, None if args.kind == "films" else 6), most_turns=args.turns)
        story = plan(script)
        with tempfile.TemporaryDirectory() as scratch:
            filmed = args.kind == "films"
            frames = filmed_frames(script, args.keep or Path(scratch)) if filmed else simulated_frames(script, story)
            count, game_delays = tally(story, refereed(frames))
        totals.update(count)
        delays += game_delays
        missed = count["faults"] - count["faults_named"]
        if not count["games_right"] or count["wrong_rulings"] or count["false_alarms"] or missed:
            print(seed, dict(count), flush=True)
    print(json.dumps({**totals, "delay_p95_s": round(float(np.percentile(delays, 95)), 2)}))


if __name__ == "__main__":
    main()
