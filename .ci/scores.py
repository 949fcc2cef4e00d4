"""Runs the benchmark's scorer, and fails if any figure has fallen: `python .ci/scores.py BENCH_FOLDER`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

# The least and the most that each figure may be. Those on photos allow one face for rounding between processors.
Limits = dict[str, float]
FLOORS: dict[str, tuple[Limits, Limits]] = {
    "games games": ({"right": 64}, {}),
    "photos photos": ({"found_pct": 99.2, "right_pct": 94.3}, {"misread_pct": 1.9, "phantoms": 0, "strays": 1}),
    "photos marked": ({"found_pct": 98.8, "right_pct": 93.2}, {"misread_pct": 2.7, "phantoms": 0, "strays": 1}),
    "cubes photos": ({"right": 19}, {"wrong": 0}),
    "cubes marked": ({"right": 19}, {"wrong": 0}),
    "films films": (
        {"games_right": 6, "faults_named": 12},
        {"wrong_rulings": 0, "false_alarms": 0, "delay_p95_s": 0.7},
    ),
    "films reports/films": ({"games_right": 2}, {"wrong_rulings": 0, "false_alarms": 0}),
    "films reports/mirrored": ({"games_right": 1}, {"wrong_rulings": 0, "false_alarms": 0}),
    # The whole of these sets takes too long, so each is a sample.
    "films reports/mishaps/phone-turned": ({"turns_right": 5}, {"wrong_rulings": 0, "false_alarms": 0}),
    "films reports/mishaps/four-turns-unseen": ({"turns_right": 17}, {"wrong_rulings": 0, "false_alarms": 0}),
    "films careless/shoulder-brisk": ({"games_right": 1, "in_time": 13}, {"wrong_rulings": 0, "false_alarms": 0}),
    "films table/overhead-spare": (
        {"games_right": 1, "faults_named": 2},
        {"wrong_rulings": 0, "false_alarms": 0, "requests": 4},
    ),
    "films table/shoulder-logo": ({"games_right": 1}, {"wrong_rulings": 0, "false_alarms": 0}),
    "films drawer/office-dots": ({"games_right": 1}, {"wrong_rulings": 0, "false_alarms": 0, "requests": 2}),
    "clips clips/zhouheng_scramble_01": ({"right_pct": 94}, {"wrong_pct": 2}),
    "clips clips/zhouheng_long_solve_3": ({"right_pct": 85}, {"wrong_pct": 5}),
}


def score(bench: Path, job: str, data: Path) -> Limits:
    """`data` is a folder, or the name of one film or clip."""
    with tempfile.TemporaryDirectory() as sample:
        for file in data.parent.glob(f"{data.name}.*"):
            (Path(sample) / file.name).symlink_to(file.resolve())
        command = [sys.executable, "-B", bench / "score.py", job, data if data.is_dir() else sample]
        figures = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])
    return max(figures.values(), key=lambda pace: pace["rests"]) if job == "clips" else figures


def main(bench: Path) -> int:
    fallen = []
    for name, (least, most) in FLOORS.items():
        job, folder = name.split()
        figures = score(bench, job, bench / folder)
        print(name, json.dumps(figures), flush=True)
        fallen += [
            f"{name}: {key} is {figures[key]}, under {limit}" for key, limit in least.items() if figures[key] < limit
        ]
        fallen += [
            f"{name}: {key} is {figures[key]}, over {limit}" for key, limit in most.items() if figures[key] > limit
        ]
    print(*fallen, sep="\n")
    return bool(fallen)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
