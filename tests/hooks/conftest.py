"""A repository with a fault in it, a scratch home folder, and an agent that works there."""

import pytest

from tests.support.coding_agents import ClaudeCode, hook_log

PRICES = """RATES = {"EUR": 1.0}


def convert(amount, currency):
    return amount * RATES[currency]


def round_price(amount):
    return round(amount, 2)
"""
CHECK = 'import prices\n\nprint(prices.convert(2, "eur"))\n'


@pytest.fixture
def home(tmp_path, request):
    """A scratch home folder. A hook that crashes is silent too, so no failure may be logged unless it is expected."""
    folder = tmp_path / "home"
    folder.mkdir()
    yield folder
    if not request.node.get_closest_marker("hooks_fail"):
        assert hook_log(folder) == ""


@pytest.fixture
def shop(write, git):
    """A repository in which `python check.py` fails."""
    top = write({"prices.py": PRICES, "check.py": CHECK, "web/cart.ts": "export const cart = [];\n"}, "shop")
    git("-C", top, "init")
    git("-C", top, "add", ".")
    git("-C", top, "commit", "-m", "Convert prices")
    return top


@pytest.fixture
def team(connect, shop):
    """The knowledge base, with the repository indexed, as a caller in its project."""
    kb = connect(project="shop")
    kb.add(shop)
    return kb


@pytest.fixture
def agent(home, shop, team):
    return ClaudeCode(home, shop)
