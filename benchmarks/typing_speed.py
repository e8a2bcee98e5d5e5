"""Time a keystroke in the workspace's editor, in a note of 10 KB and in one of 1 MB.

python benchmarks/typing_speed.py [--rounds 3] [--chromium PROGRAM]

It types sentences at a human pace in the middle and at the end of each note, in real Chromium and against a real
server. The pauses between sentences are such that autosaves begin in them and go on among the next keys. The notes
take turns, which spreads the machine's load over both. It fails if the 95th percentile in the long note is more than
twice that in the short one, either from the key to the next painted frame or in the main thread's processor time.
"""

import argparse
import random
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, ViewportSize, expect
from workspace import add_chromium_option, launched, serving

from lorewell import Lorewell

SIZES = {"10 KB": 10_000, "1 MB": 1_000_000}
LARGEST_RATIO = 2
WINDOW: ViewportSize = {"width": 1920, "height": 1080}
"""It has room for the outline, which is kept open as it follows the text."""
SENTENCES = ["The starter rose well today. ", "Feed it again at noon, ", "and keep the jar warm. "]
SECONDS_BETWEEN_KEYS = (0.07, 0.2)
SECONDS_BETWEEN_SENTENCES = (0.8, 1.5)
VOCABULARY = (
    "rye spelt flour water salt dough crumb crust oven steam starter yeast acid enzyme gluten proof shape bake cool "
    "the a of and in with is was for that it on as at by warm slow sour sweet dense open light dark morning night"
)

TIME_EACH_KEY = """addEventListener("keydown", (event) => {
    window.keyTime = new Promise((resolve) => requestAnimationFrame(() => {
        // A message that is posted in a frame arrives once that frame has been painted.
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - event.timeStamp);
        channel.port2.postMessage(null);
    }));
}, true)"""


@dataclass
class KeyTimes:
    """The milliseconds that each key took in one note."""

    to_paint: list[float] = field(default_factory=list)
    work: list[float] = field(default_factory=list)


def sentence(chance: random.Random) -> str:
    """Make up a sentence, which may have emphasis, code or a link."""
    words = chance.choices(VOCABULARY.split(), k=chance.randint(6, 18))
    place = chance.randrange(1, len(words))
    markup = chance.choice(["{}", "{}", "{}", "{}", "**{}**", "*{}*", "`{}`", "[[{}]]", "[{}](https://example.org)"])
    words[place] = markup.format(words[place])
    return " ".join(words).capitalize() + "."


def section(chance: random.Random, number: int) -> str:
    """Make up a heading with some paragraphs, and a list, tasks, a quotation, code or a table."""
    blocks = [f"## Trial {number}"]
    for _ in range(3):
        blocks.append(" ".join(sentence(chance) for _ in range(chance.randint(2, 6))))
    endings = [
        "\n".join(f"- {sentence(chance)}" for _ in range(4)),
        "\n".join(f"- [ ] {sentence(chance)}" for _ in range(3)),
        f"> {sentence(chance)}",
        f"```python\ndef hydration(water, flour):\n    return {number} * water / flour\n```",
        f"| Flour | Hours |\n|---|--:|\n| rye | {number} |\n| spelt | 4 |",
    ]
    blocks.append(endings[number % len(endings)])
    return "\n\n".join(blocks) + "\n\n"


def note(size: int) -> tuple[str, list[int]]:
    """Make up a note, and return it with the numbers of two lines to type in: in its middle and at its end.

    Notes of all sizes have the same text around those lines, so only their lengths differ.
    """
    chance = random.Random(0)
    lead = section(chance, 0) + section(chance, 1) + "Notes: "
    rest = "\n\n" + section(chance, 2) + section(chance, 3)
    filler = ""
    number = 4
    while 2 * (len(filler) + len(lead)) + len(rest) < size:
        filler += section(chance, number)
        number += 1
    first_half = filler + lead
    text = first_half + rest + filler + lead
    return text, [first_half.count("\n") + 1, text.count("\n") + 1]


def open_at(page: Page, link: str, id: str, line: int) -> None:
    """Open a note with the cursor at the end of a line, and leave the editor time to read it."""
    page.goto("about:blank")
    page.goto(link.replace("/#", f"/item?id={id}&view=edit&lines={line}-{line}#"))
    editor = page.get_by_role("textbox", name="Content", exact=True)
    expect(editor).to_contain_text("Notes:", timeout=60_000)
    outline = page.get_by_role("navigation", name="Outline")
    if not outline.is_visible():
        page.get_by_role("button", name="Outline", exact=True).click()
    expect(outline).to_be_visible()
    editor.focus()
    page.keyboard.press("End")
    page.wait_for_timeout(3000)
    page.evaluate(TIME_EACH_KEY)


def type_sentences(page: Page, times: KeyTimes, chance: random.Random) -> None:
    """Type the sentences, add each key's times, and wait until all is saved."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def work_so_far() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    for text in SENTENCES:
        for key in text:
            next_key_at = time.monotonic() + chance.uniform(*SECONDS_BETWEEN_KEYS)
            work_before = work_so_far()
            page.keyboard.press(key)
            times.to_paint.append(page.evaluate("window.keyTime"))
            times.work.append(work_so_far() - work_before)
            time.sleep(max(next_key_at - time.monotonic(), 0))
        time.sleep(chance.uniform(*SECONDS_BETWEEN_SENTENCES))
    expect(page.locator(".text .saved")).to_have_text("Saved", timeout=60_000)


def measure(chromium: str, store: Path, rounds: int) -> dict[str, KeyTimes]:
    """Type in a note of each size, and check that the store has every key."""
    notes = {name: note(size) for name, size in SIZES.items()}
    times = {name: KeyTimes() for name in SIZES}
    with Lorewell(str(store), embedder="none") as kb:
        for name, (text, _) in notes.items():
            kb.put(text, id=f"note-{SIZES[name]}", title=name)
        kb.wait()
    with serving(store) as link, launched(chromium) as browser:
        page = browser.new_page(viewport=WINDOW)
        for turn in range(2 * rounds):
            for name, (_, lines) in notes.items():
                open_at(page, link, f"note-{SIZES[name]}", lines[turn % 2])
                type_sentences(page, times[name], random.Random(turn))
    with Lorewell(str(store), embedder="none") as kb:
        for name, (text, _) in notes.items():
            saved = kb.get(f"note-{SIZES[name]}")["content"]
            assert len(saved) == len(text) + len(times[name].work), f"the note of {name} has lost keys"
    return times


def report(label: str, by_size: list[list[float]]) -> float:
    """Print one measure for both notes, and return the ratio of their 95th percentiles."""
    short, long = [quantiles(times, n=20)[-1] for times in by_size]
    medians = " and ".join(f"{median(times):.1f}" for times in by_size)
    print(f"{label}: 95th percentile {short:.1f} and {long:.1f} ms, ratio {long / short:.2f} (median {medians} ms)")
    return long / short


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    add_chromium_option(parser)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        times = list(measure(arguments.chromium, Path(folder) / "store.db", arguments.rounds).values())
    print(f"{len(times[0].work)} keys in each of the notes of {' and '.join(SIZES)}")
    paint_ratio = report("Key to painted frame", [each.to_paint for each in times])
    work_ratio = report("Main thread's work", [each.work for each in times])
    if max(paint_ratio, work_ratio) > LARGEST_RATIO:
        sys.exit(f"A key in the long note takes more than {LARGEST_RATIO} times as long.")


if __name__ == "__main__":
    main()
