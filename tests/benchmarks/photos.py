"""The benchmark's photos, split by where they came from: `python -m tests.benchmarks.photos BENCH_FOLDER`.

Every third repository in its SOURCES.md is set aside. Choose by the rest, whose misses are listed, and run `--aside`
only to report.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def prefixes(bench, aside):
    rows = re.findall(r"^\| github.*", (bench / "SOURCES.md").read_text(encoding="utf-8"), re.MULTILINE)
    chosen = (row for number, row in enumerate(rows) if (number % 3 == 2) == aside)
    return tuple(prefix for row in chosen for prefix in re.findall(r"`([^`]+)\*`", row))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("--aside", action="store_true")
    args = parser.parse_args()
    wanted = prefixes(args.bench, args.aside)
    for name in ("photos", "marked"):
        labels = json.loads((args.bench / name / "photos.json").read_bytes())
        with tempfile.TemporaryDirectory() as folder:
            chosen = [each for each in labels if each["file"].startswith(wanted)]
            for each in chosen:
                Path(folder, each["file"]).symlink_to((args.bench / name / each["file"]).resolve())
            Path(folder, "photos.json").write_text(json.dumps(chosen), encoding="utf-8")
            verbose = [] if args.aside else ["--verbose"]
            subprocess.run([sys.executable, "-B", args.bench / "score.py", "photos", folder, *verbose], check=True)


if __name__ == "__main__":
    main()
