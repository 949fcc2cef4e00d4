import shutil

import pytest

from tests.promises.client import FIXTURES


@pytest.fixture(autouse=True)
def data_folder(data_folder):
    """A data folder as commit 6cf3538 left it."""
    return shutil.copytree(FIXTURES, data_folder)
