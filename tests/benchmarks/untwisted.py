"""The `companion` command with every frame's motion given as rest, to show what reading twists is worth.

`score.py clips clips --command "python -m tests.benchmarks.untwisted"`
"""

from dataclasses import replace

import numpy as np

from companion.cli import main
from vision.encoding import MOTIONS
from vision.tracker import FaceTracker

AT_REST, read = np.eye(MOTIONS)[0], FaceTracker.read


def read_at_rest(*args):
    return [replace(face, motion=AT_REST) if face.motion.any() else face for face in read(*args)]


if __name__ == "__main__":
    FaceTracker.read = read_at_rest
    main()
