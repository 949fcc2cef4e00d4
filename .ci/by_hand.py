"""Lists the numbers that are set by hand between a frame and a ruling: `python .ci/by_hand.py`.

It fails if one has no note to say what it counts and why. A fact, such as a number of sides, is `Final`.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

TRACKER = [Path("vision", f"{name}.py") for name in ("tracker", "course", "poser", "rereading", "rivals")]
GUESSES = Path("companion/referee/model/chances.py")  # a table of its own
FILES = [*TRACKER, *sorted(set(Path("companion/referee").rglob("*.py")) - {GUESSES})]
FEWEST_WORDS = 3  # a unit alone is no reason


def is_set_by_hand(value: ast.expr) -> bool:
    parts = list(ast.walk(value))
    has_number = any(isinstance(part, ast.Constant) and type(part.value) in (int, float) for part in parts)
    return has_number and not any(isinstance(part, ast.Attribute | ast.comprehension) for part in parts)


def settings(file: Path) -> Iterator[tuple[ast.Assign, str]]:
    """Each with the comments above it and beside it."""
    lines = (source := file.read_text(encoding="utf-8")).splitlines()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign) and is_set_by_hand(statement.value):
            above, line = lines[statement.lineno - 2 : statement.lineno]
            notes = above[1:] * above.startswith("#"), line.partition("#")[2]
            yield statement, "".join(notes).strip()


def main() -> str | None:
    """What is wrong, if anything."""
    count, unexplained = 0, []
    for file in FILES:
        for statement, note in settings(file):
            print(f"{file.parent.name}/{file.stem}: {ast.unparse(statement)}  # {note}")
            count += sum(isinstance(part, ast.Name) for part in ast.walk(statement.targets[0]))
            if len(note.split()) < FEWEST_WORDS:
                unexplained.append(f"{file}:{statement.lineno}: say what it counts, and why")
    print(count, "in all")
    return "\n".join(unexplained) or None


if __name__ == "__main__":
    sys.exit(main())
