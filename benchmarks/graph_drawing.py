"""Time the workspace's graph in Chromium, for a small vault and a large one.

python benchmarks/graph_drawing.py [--small 100] [--large 10000] [--folder DIRECTORY] [--chromium PROGRAM]

Each made-up note has about three links: most within its topic, and more often to the notes that many link to already.
Each figure comes with its ratio to that for the small vault in the same run. Chromium paints without a GPU here.
The run fails if a figure for the large vault is over its limit in `LIMITS_MS`.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page
from workspace import add_chromium_option, launched, serving

from lorewell import Lorewell

NOTES_PER_TOPIC = 50
SHARE_WITHIN_TOPIC = 0.85
LINK_COUNTS = [0, 1, 2, 3, 3, 4, 5, 6]
WORDS = ["Tide", "Soil", "Rye", "Kiln", "Ledger", "Harbour", "Survey", "Orchard", "Signal", "Draft", "Route", "Loom"]
PAN_STEPS = 200
PATIENCE_MS = 600_000
LIMITS_MS = {
    "first picture": 5000,
    "layout settled": 30_000,
    "longest frame of the layout": 500,
    "frame of panning, p95": 50,
    "the same, zoomed in": 50,
    "a step to a note's graph": 1000,
}
"""What still counts as usable. Panning at the limit has 20 frames a second."""
RECORD_FRAMES = """
window.frameTimes = [];
let last = performance.now();
requestAnimationFrame(function record() {
  const now = performance.now();
  frameTimes.push(now - last);
  last = now;
  requestAnimationFrame(record);
});
"""


def write_vault(folder: Path, count: int) -> None:
    """Write some linked notes."""
    chance = random.Random(0)
    folder.mkdir(parents=True)
    topics: list[list[str]] = [[] for _ in range(max(count // NOTES_PER_TOPIC, 1))]
    everywhere: list[str] = []
    for number in range(count):
        title = f"{chance.choice(WORDS)} {chance.choice(WORDS).lower()} {number}"
        topic = chance.choice(topics)
        targets = []
        for _ in range(chance.choice(LINK_COUNTS)):
            # A note is in these lists once more for each link to it.
            pool = topic if chance.random() < SHARE_WITHIN_TOPIC else everywhere
            if pool:
                targets.append(chance.choice(pool))
                pool.append(targets[-1])
        topic.append(title)
        everywhere.append(title)
        sentences = [f"It follows from [[{target}]]." for target in targets]
        (folder / f"{title}.md").write_text(" ".join([f"Note {number}.", *sentences]))


def store_of(folder: Path, count: int) -> Path:
    """Return the store of a vault of this size, which is made unless it is there."""
    store = folder / f"{count}.db"
    if not store.exists():
        write_vault(folder / str(count), count)
        with Lorewell(store, embedder="none") as kb:
            kb.add(folder / str(count))
            kb.wait()
    return store


def frames_since_last(page: Page) -> list[float]:
    """Return the lengths of the frames since this was last called, in milliseconds."""
    frames: list[float] = page.evaluate("frameTimes.splice(0)")
    return frames


def pan(page: Page) -> float:
    """Drag the graph to and fro, and return the 95th percentile of a frame meanwhile."""
    page.mouse.move(600, 400)
    page.mouse.down()
    frames_since_last(page)
    for step in range(PAN_STEPS):
        page.mouse.move(600 + 3 * abs(step % 100 - 50), 400 + abs(step % 60 - 30))
    frames = frames_since_last(page)
    page.mouse.up()
    return statistics.quantiles(frames, n=20)[-1]


def measure(page: Page, link: str) -> dict[str, float]:
    """Open the graph, pan it, and walk to a note. Returns each figure, in milliseconds."""
    figures = {}
    graph = page.get_by_role("group", name="Graph", exact=True)
    settled = page.locator(".graph-map[aria-busy=false]")
    page.goto(link)
    page.get_by_role("list", name="Results").get_by_role("listitem").first.wait_for()
    started = time.perf_counter()
    page.locator(".rail").get_by_role("link", name="Graph").click()
    page.locator(".graph-label").first.wait_for()
    figures["first picture"] = 1000 * (time.perf_counter() - started)
    frames_since_last(page)
    settled.wait_for()
    figures["layout settled"] = 1000 * (time.perf_counter() - started)
    page.wait_for_timeout(500)
    figures["longest frame of the layout"] = max(frames_since_last(page))
    print(page.locator(".graph-caption small").inner_text())

    figures["frame of panning, p95"] = pan(page)
    for _ in range(5):
        graph.press("+")
    figures["the same, zoomed in"] = pan(page)

    page.get_by_role("combobox", name="Find in the graph").fill("42")
    started = time.perf_counter()
    page.keyboard.press("Enter")
    page.locator(".graph-label.centre").wait_for()
    figures["a step to a note's graph"] = 1000 * (time.perf_counter() - started)
    return figures


def main() -> None:
    """Measure both vaults, and print their figures side by side."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=100)
    parser.add_argument("--large", type=int, default=10_000)
    parser.add_argument("--folder", help="Keep the vaults and their stores here, for the next run.")
    add_chromium_option(parser)
    options = parser.parse_args()
    results = []
    with tempfile.TemporaryDirectory() as scratch, launched(options.chromium) as browser:
        for count in (options.small, options.large):
            store = store_of(Path(options.folder or scratch), count)
            with serving(store) as link, browser.new_page(viewport={"width": 1400, "height": 900}) as page:
                page.set_default_timeout(PATIENCE_MS)
                page.add_init_script(RECORD_FRAMES)
                results.append(measure(page, link))
    small, large = results
    print(f"{'':30}{options.small:>9,}{options.large:>12,}")
    for name in small:
        print(f"{name:30}{small[name]:6.0f} ms{large[name]:9.0f} ms{large[name] / small[name]:7.1f}x")
    too_slow = [f"{name} (over {limit} ms)" for name, limit in LIMITS_MS.items() if large[name] > limit]
    if too_slow:
        sys.exit(f"The large graph is too slow: {'; '.join(too_slow)}.")


if __name__ == "__main__":
    main()
