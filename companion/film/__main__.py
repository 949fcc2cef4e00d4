"""`python -m companion.film`: renders the demo's film again from its record, `companion/demo.txt`.

It needs ffmpeg on the path, because OpenCV's writer cannot be asked for a small file.
"""

import subprocess
import tempfile
from pathlib import Path

from companion.film import Script, film
from vision.videos import write_video

_PACKAGE = Path(__file__).parents[1]


def main() -> None:
    moves = (_PACKAGE / "demo.txt").read_text(encoding="utf-8").splitlines()[-1].split()
    script = Script(seed=15, moves=tuple(moves), mishaps=("wrong-face",), out_of_view=0.0, rate=12)
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch) / "demo.mp4"
        write_video(large, film(script), script.rate)
        encoding = ["-c:v", "libvpx-vp9", "-crf", "40", "-b:v", "0", "-cpu-used", "5"]
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", large, *encoding, _PACKAGE / "demo.webm"], check=True)


if __name__ == "__main__":
    main()
