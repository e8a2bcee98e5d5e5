"""Time the frames of the workspace's list while it is scrolled in Chromium, with 100 items and with 10,000.

python benchmarks/scrolling.py [--items 10000] [--rows-per-frame 5] [--chromium PROGRAM]

The long list is scrolled from its top to its end, and fetches its pages on the way. The short one is scrolled down and
up at the same speed, for as many frames. A frame's time runs from its start to the next one's, so it is never less than
the screen's interval. Its work runs from its start until the page has been laid out and painted. The run fails if the
95th percentile of either in the long list is over twice that in the short one, if a row is never drawn, or if a write
elsewhere moves the list.
"""

import argparse
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page
from workspace import add_chromium_option, launched, serving

from lorewell import Lorewell

SHORT_LIST = 100
MOST_RATIO = 2
SETTLING_MS = 3000
MOST_FRAMES_WITHOUT_NEW_ROW = 1800
WORDS = ["rye", "spelt", "oven", "crust", "starter", "loaf", "crumb", "proof", "steam", "flour", "water", "salt"]

# Scrolls until every item has been drawn and enough frames have passed. At either end of the list, it turns round.
# It throws if some items are left and none of them has been drawn for too long.
SCROLL = """async ({itemCount, leastFrames, rowsPerFrame, patience}) => {
    const list = document.querySelector(".results");
    const scroller = list.parentElement;
    const rowHeight = list.firstElementChild.offsetHeight;
    const afterPaint = () => new Promise(resolve => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now());
        channel.port2.postMessage(null);
    });
    const seen = new Set();
    const frames = [];
    const work = [];
    let direction = 1;
    let lastFrameWithNewRow = 0;
    let lastStart = await new Promise(requestAnimationFrame);
    while (seen.size < itemCount || frames.length < leastFrames) {
        const start = await new Promise(requestAnimationFrame);
        scroller.scrollTop += direction * rowsPerFrame * rowHeight;
        work.push(await afterPaint() - start);
        frames.push(start - lastStart);
        lastStart = start;
        const seenBefore = seen.size;
        for (const link of list.querySelectorAll("a")) seen.add(link.getAttribute("href"));
        if (seen.size > seenBefore) lastFrameWithNewRow = frames.length;
        if (seen.size < itemCount && frames.length - lastFrameWithNewRow > patience) {
            throw new Error(`Only ${seen.size} of ${itemCount} rows were drawn.`);
        }
        const isAtEnd = scroller.scrollTop + scroller.clientHeight >= itemCount * rowHeight;
        if (isAtEnd) direction = -1;
        if (scroller.scrollTop === 0) direction = 1;
    }
    return {frames, work};
}"""
# Returns the address of the row in the middle of the list's view, and how far down the screen it is.
MIDDLE_ROW = """() => {
    const view = document.querySelector(".result-list").getBoundingClientRect();
    const row = document.elementFromPoint(view.x + view.width / 2, view.y + view.height / 2).closest("li");
    return [row.firstElementChild.getAttribute("href"), row.getBoundingClientRect().y];
}"""


@dataclass(frozen=True, kw_only=True)
class ScrollRun:
    """What was measured while one list was scrolled, and after a write elsewhere. Times are in milliseconds."""

    frame_count: int
    frame_p95: float
    work_p95: float
    pages_fetched: int
    pages_after_write: int
    moved_by_write: bool


def fill(work: Path, item_count: int) -> Path:
    """Index a folder of made-up notes, and return the path of the store."""
    for number in range(item_count):
        word = WORDS[number % len(WORDS)]
        file = work / "notes" / word / f"Note {number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"Bake **{number}** is about `{word}`. {' '.join(WORDS * 3)}.", encoding="utf-8")
    store = work / "store.db"
    with Lorewell(store, embedder="none") as kb:
        kb.add(work / "notes")
    return store


def p95(times: list[float]) -> float:
    """Return the 95th percentile."""
    return statistics.quantiles(times, n=20)[-1]


def scroll(page: Page, store: Path, item_count: int, *, least_frames: int, rows_per_frame: int) -> ScrollRun:
    """Scroll through the list, and then write a note from outside the page."""
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    page.locator(".result").first.wait_for()
    page.wait_for_timeout(SETTLING_MS)
    requests.clear()
    arguments = {
        "itemCount": item_count,
        "leastFrames": least_frames,
        "rowsPerFrame": rows_per_frame,
        "patience": MOST_FRAMES_WITHOUT_NEW_ROW,
    }
    times = page.evaluate(SCROLL, arguments)
    pages_fetched = requests.count("list_items")

    page.locator(".result-list").evaluate("list => list.scrollTo(0, list.scrollHeight / 2)")
    page.wait_for_timeout(SETTLING_MS)
    before = page.evaluate(MIDDLE_ROW)
    requests.clear()
    with page.expect_response("**/list_items"), Lorewell(store, embedder="none") as kb:
        kb.put("A note from elsewhere.")
    page.wait_for_timeout(SETTLING_MS)
    return ScrollRun(
        frame_count=len(times["frames"]),
        frame_p95=p95(times["frames"]),
        work_p95=p95(times["work"]),
        pages_fetched=pages_fetched,
        pages_after_write=requests.count("list_items"),
        moved_by_write=page.evaluate(MIDDLE_ROW) != before,
    )


def measure(browser: Browser, item_count: int, *, least_frames: int, rows_per_frame: int) -> ScrollRun:
    """Make a store of some size, scroll its list, and print what was measured."""
    with tempfile.TemporaryDirectory() as work:
        store = fill(Path(work), item_count)
        with serving(store) as link, browser.new_page(viewport={"width": 1280, "height": 900}) as page:
            page.goto(link)
            run = scroll(page, store, item_count, least_frames=least_frames, rows_per_frame=rows_per_frame)
    print(
        f"{item_count:>6} items: {run.frame_count} frames, p95 {run.frame_p95:.1f} ms, work {run.work_p95:.1f} ms;"
        f" {run.pages_fetched} pages fetched. A write fetched {run.pages_after_write}"
        f" and {'moved' if run.moved_by_write else 'did not move'} the list."
    )
    return run


def main() -> None:
    """Scroll both lists, and compare their frames."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=10_000)
    parser.add_argument("--rows-per-frame", type=int, default=5)
    add_chromium_option(parser)
    options = parser.parse_args()
    with launched(options.chromium) as browser:
        long = measure(browser, options.items, least_frames=0, rows_per_frame=options.rows_per_frame)
        short = measure(browser, SHORT_LIST, least_frames=long.frame_count, rows_per_frame=options.rows_per_frame)
    frame_ratio = long.frame_p95 / short.frame_p95
    work_ratio = long.work_p95 / short.work_p95
    print(f"Ratio of frames {frame_ratio:.2f}, and of their work {work_ratio:.2f}")
    if max(frame_ratio, work_ratio) > MOST_RATIO:
        sys.exit(f"A frame of the long list takes more than {MOST_RATIO} times as long.")
    if long.moved_by_write or short.moved_by_write:
        sys.exit("A write elsewhere moved a list.")


if __name__ == "__main__":
    main()
