"""Work that every test would otherwise do again, and that none of them is about."""

import gc
import os
from functools import cache

import pytest
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


@pytest.fixture(autouse=True, scope="session")
def thrift(tmp_path_factory):
    gc.freeze()  # the collector would walk every imported module, again and again
    gc.set_threshold(20_000)
    # Where bytecode is not written, each program that a test starts would compile every module.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.getbasetemp().parent / "bytecode")
    templates, compile_builder = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")), Rule._compile_builder

    def when_needed(rule, *options):
        """Each new app compiles two functions for each of its routes, to build addresses with."""
        builder = cache(lambda: compile_builder(rule, *options))
        return lambda *args, **values: builder()(*args, **values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", when_needed)
        patch.setattr("flask.Flask.jinja_options", {"bytecode_cache": templates})
        yield
