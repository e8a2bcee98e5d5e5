"""The fixture with which the tests of evidence change a folder of code."""

from pathlib import Path

import pytest


@pytest.fixture
def change(kb, write):
    """Write files into the folder `repo`, delete those whose content is None, and index the folder."""

    def change(files):
        for name in [name for name, content in files.items() if content is None]:
            Path("repo", name).unlink()
        kb.add(write({name: content for name, content in files.items() if content is not None}, "repo"))

    return change
