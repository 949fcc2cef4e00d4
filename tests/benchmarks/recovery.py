"""How soon `follow` finds a cube that it has lost: `python -m tests.benchmarks.recovery CLIP...`.

Each clip has its true positions in a `.json` beside it. After 12 seconds of twisting it is cut to each of four later
places in turn, and is followed for 40 seconds from there.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from companion.referee import Follower
from vision.tracker import READS_PER_SECOND, FaceTracker
from vision.videos import Video

BEFORE, AFTER = 12, 40  # seconds


def cuts(clip):
    """For each cut, the positions that are announced after it: how much later, and whether the cube was ever so."""
    truth, tracker = json.loads(clip.with_suffix(".json").read_text()), FaceTracker()
    frames = [(tracker.read(image, seconds), seconds) for image, seconds in Video(clip).frames(READS_PER_SECOND)]
    begun, true = truth[1]["t"], {position["colours"] for position in truth}
    for cut in np.linspace(begun + 2 * BEFORE + 1, frames[-1][1] - AFTER - 5, 4):
        follower = Follower()
        kept = (frame for frame in frames if begun - 3 <= frame[1] <= begun + BEFORE or cut <= frame[1] <= cut + AFTER)
        said = [(seconds, colours) for faces, seconds in kept for colours in follower.see(faces, seconds)]
        yield [(seconds - cut, colours in true) for seconds, colours in said if seconds >= cut]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="+", type=Path)
    runs = [said for clip in parser.parse_args().clips for said in cuts(clip)]
    found = [round(min(right)) for said in runs if (right := [seconds for seconds, is_true in said if is_true])]
    verdicts = [is_true for said in runs for _, is_true in said]
    print(
        json.dumps({"cuts": len(runs), "found_s": sorted(found), "said": len(verdicts), "wrong": verdicts.count(False)})
    )


if __name__ == "__main__":
    main()
