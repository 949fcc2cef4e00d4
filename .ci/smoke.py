"""What an installed copy must be able to do. It uses only the `companion` on the path, and that package's own files."""

import json
import os
import re
import subprocess
from importlib.resources import files
from itertools import islice
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

# The user would see a library's warning, and the companion carries on after a failure that it has logged.
COMPLAINT = re.compile(r"\wWarning: |Traceback")


def companion(*args: object) -> str:
    done = subprocess.run(["companion", *map(str, args)], check=False, capture_output=True, text=True)
    assert done.returncode == 0 and not COMPLAINT.search(done.stderr), done.stderr
    return done.stdout


def positions(*args: object) -> list[tuple[str, str]]:
    events = map(json.loads, companion(*args, "--json").splitlines())
    return [(event["colours"], event["marks"]) for event in events if event["event"] == "turn"]


def main() -> None:
    package = files("companion")
    played = positions("check", package / "demo.txt")
    assert played and positions("referee", package / "demo.webm") == played
    game = json.loads(companion("games", "--json").splitlines()[0])
    Path("export.txt").write_text(companion("export", game["id"]), encoding="utf-8")
    assert positions("check", "export.txt") == played
    companion("export", game["id"], "--json", "-o", "export.json")
    assert json.loads(companion("import", "export.json", "--json"))["turns"] == len(played)
    companion("backup", "backup.zip")
    assert game["id"] in json.loads(companion("restore", "backup.zip", "--json"))["games"]["present"]
    Path("empty.txt").write_text("game: cube", encoding="utf-8")
    assert json.loads(companion("best", "empty.txt", "--json"))["move"]
    companion("markers")
    assert Path("markers.pdf").read_bytes().startswith(b"%PDF")

    with subprocess.Popen(
        ["companion", "demo", "--no-browser", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as demo:
        try:
            assert demo.stdout
            address = next(found[0] for line in demo.stdout if (found := re.search(r"http://[\w.]+:\d+", line)))
            host = build_opener(ProxyHandler({}))
            key = Path(os.environ["COMPANION_DATA"], "host.key").read_text(encoding="ascii")
            host.addheaders = [("Authorization", f"Bearer {key}")]
            for path in ("/", "/cube/new", f"/cube/{game['id']}/review", "/static/js/shell.js"):
                assert host.open(address + path).status == 200
            with host.open(f"{address}/api/games/{game['id'] + 1}/events", timeout=60) as demonstrated:
                assert any(b'"type":"open"' in event for event in islice(demonstrated, 500))
        finally:
            demo.terminate()
        assert not COMPLAINT.search(said := demo.communicate()[1]), said


if __name__ == "__main__":
    main()
