"""Driving the workspace in real Chromium."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.waiting import eventually

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@contextmanager
def launched(program):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=QUIET) as browser:
        yield browser


@contextmanager
def opened(browser):
    """A page in a new profile, whose `faults` are the errors in the console of any tab."""
    with browser.new_context(viewport={"width": 1400, "height": 900}) as tabs:
        page = tabs.new_page()
        page.faults = []
        tabs.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
        tabs.on("weberror", lambda error: page.faults.append(str(error.error)))
        yield page


def eventually_on(page, condition):
    """Wait until a condition holds, and meanwhile let the page's routes and listeners run.

    Playwright runs those only during a call to it.
    """

    def check():
        page.wait_for_timeout(10)
        return condition()

    eventually(check)


def wait_for_fault(page, text):
    eventually_on(page, lambda: any(text in fault for fault in page.faults))


def expect_faults(page, text):
    """Chromium logs every request that fails."""
    assert any(text in fault for fault in page.faults)
    page.faults[:] = [fault for fault in page.faults if text not in fault]


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_label(name, exact=True).and_(page.locator("input, textarea, select, [contenteditable]"))


def enter(page, name, text):
    field(page, name).fill(text)
    field(page, name).press("Enter")


def write_at_end(page, text, name="Content"):
    field(page, name).press("Control+End")
    page.keyboard.type(text)


def write_over(page, text, name):
    """`fill` would select behind the editor's back, and race with it."""
    field(page, name).press("Control+a")
    page.keyboard.insert_text(text)


def content(kb, id):
    return kb.get(id)["content"]


class Held:
    """Keeps the server's next reply to an operation from the page."""

    def __init__(self, page, operation):
        self._page = page
        self._replies = []
        page.route(f"**/api/ops/{operation}", lambda route: self._replies.append((route, route.fetch())), times=1)

    def wait(self):
        eventually_on(self._page, lambda: self._replies)

    def release(self):
        self.wait()
        route, response = self._replies[0]
        route.fulfill(response=response)
        self._page.unroute_all()  # or later requests would wait for the next call to Playwright


def downloaded(page, control):
    """Click a control, and return the name and the bytes of the file that it downloads."""
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_bytes()
