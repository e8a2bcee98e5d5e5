"""The fixtures of the tests that drive the workspace in a browser."""

import shutil

import pytest

from tests.support.browser import launched, opened

# The first is Chromium without its own windows and toolbars, which cost more than a small test does.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def chromium():
    """A running browser. It lasts only for this package, as Playwright holds the event loop that async tests need."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.skip("Chromium is absent. Install it or Chrome, such as with `apt-get install chromium-headless-shell`.")
    with launched(program) as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """A tab in a new profile. Any error in its console fails the test."""
    with opened(chromium) as page:
        yield page
        assert page.faults == []


@pytest.fixture
def visit(page, server):
    """A function that opens a page of the workspace. Every tab leaves it before the server stops."""

    def visit(path="", tab=page):
        response = tab.goto(server.link.replace("/#", f"/{path}#"))
        tab.get_by_role("navigation", name="Pages").wait_for()
        return response

    yield visit
    for tab in page.context.pages:
        tab.goto("about:blank")
