"""A fixture for tests that are about what is done with the search's verdicts."""

from functools import cache

import pytest

from companion.engine.cube import advice
from companion.table.cube import analysis


@pytest.fixture
def quick_search(monkeypatch):
    """Reviews search three turns ahead, in this process."""
    monkeypatch.setattr(analysis, "study", cache(lambda function, *args: function(*args)))
    monkeypatch.setattr(analysis, "BUDGET", 0)
    monkeypatch.setattr(advice, "SURE_DEPTH", 3)
