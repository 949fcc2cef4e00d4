"""The examples and the stable names in docs/python.md."""

import pkgutil
import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("index", range(PAGE.count("```python")))
def test_an_example_prints_what_the_page_says(index, capsys):
    code, printed = EXAMPLES[index]
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_every_stable_name_exists():
    rows = [re.findall("`(.*?)`", line) for line in PAGE.partition("## What stays stable")[2].splitlines()]
    stable = [f"{row[0]}:{name}" for row in rows for name in row[1:]]
    assert "companion.engine.board:choose" in stable
    assert all(pkgutil.resolve_name(name) for name in stable)
