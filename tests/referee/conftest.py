import pickle

import pytest

from companion.scan.assembly import assemble

_assembled = {}


@pytest.fixture(autouse=True)
def shared_openings(monkeypatch):
    """Most of these games open on the same seeded looks, and the function that assembles them is pure."""

    def assemble_once(*arguments, **options):
        if (key := pickle.dumps((arguments, options))) not in _assembled:
            _assembled[key] = assemble(*arguments, **options)
        return _assembled[key]

    monkeypatch.setattr("companion.referee.lattice.scanning.assemble", assemble_once)
