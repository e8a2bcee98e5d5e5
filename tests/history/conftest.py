import pytest

from tests.support.histories import RETRY, start


@pytest.fixture
def repo(tmp_path, git):
    """A repository of three commits."""
    repo = start(tmp_path / "shop")
    repo.commit("Start", {"src/client.py": RETRY.format(1), "docs/guide.md": "# Guide\n\nCall the client."})
    repo.commit("Wait between tries\n\nThe bank bans callers who hurry.", {"src/client.py": RETRY.format(2)})
    repo.commit("Explain the ports", {"docs/guide.md": "# Guide\n\nCall the client on any port."})
    return repo
