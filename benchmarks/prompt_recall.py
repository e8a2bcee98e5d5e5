"""Count how often a prompt recalls the right entry, and how often an unrelated one recalls anything.

python benchmarks/prompt_recall.py [SET ...] [--beside REPOSITORY] [--entries N]

The sets are in `prompts/`, and are model-written and model-labelled. Each has a made-up project's 50 entries, and 100
prompts of each of three sorts. `reworded` ones are about an entry's own subject, in other words. For `indirect` ones an
entry matters, though they may not touch its subject. Of the `unrelated` ones, 60 are about other parts of the project,
25 are routine and 15 are off the topic. `clinic` and `pipeline` have no indirect prompts. They are held out: the
rule was fitted on the other three.

Each prompt is the first of a session. With --beside, a repository and its history are in the project too. With
--entries, only so many of a set's entries are recorded, and only the related prompts for those are asked.
"""

import argparse
import json
import os
import random
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

from lorewell import Lorewell
from lorewell.recall.reminders import prompts, texts

SETS = Path(__file__).with_name("prompts")
ABOUT_THE_PROJECT = 60
"""So many of a set's unrelated prompts, the first ones, are about its project."""


def record(kb: Lorewell, entry: dict[str, str]) -> str:
    """Record an entry, and return its id."""
    if entry["kind"] == "decision":
        fields = {name: entry[name] for name in ("topic", "decision", "rationale")}
        return kb.call("record_decision", **fields)["id"]
    if entry["kind"] == "error":
        return kb.call("record_error_solution", error_message=entry["error"], solution=entry["solution"])["id"]
    return kb.put(entry["text"], title=entry["title"])["id"]


def recalled(kb: Lorewell, prompt: str) -> str:
    """Return what the prompt hook would say, without starting a process for it."""
    context = kb._context
    context = replace(context, view=context.checkouts.view_for_reading(context))
    found = prompts.bearing_on(context, prompt, "claude-code", told=set())
    lines = texts.lines_that_fit(found, context.settings.recall_tokens)
    return texts.framed(list(lines.values()))


def score(kb: Lorewell, name: str, entry_count: int) -> None:
    data = json.loads((SETS / f"{name}.json").read_text("utf-8"))
    entries = random.Random(1).sample(data["entries"], entry_count)
    ids = {entry["key"]: record(kb, entry) for entry in entries}
    kb.wait()

    figures = []
    tokens = []
    for sort in [name for name in ("reworded", "indirect") if name in data]:
        asked = [each for each in data[sort] if each["entry"] in ids]
        replies = [recalled(kb, each["prompt"]) for each in asked]
        right = sum(ids[each["entry"]] in text for each, text in zip(asked, replies, strict=True))
        figures.append(f"{sort} {right} of {len(asked)} right")
        tokens += [len(text.encode()) / 3 for text in replies if text]
    spoken = [bool(recalled(kb, prompt)) for prompt in data["unrelated"]]
    figures.append(f"unrelated {sum(spoken)} with any recall, {sum(spoken[:ABOUT_THE_PROJECT])} of them in the project")
    print(f"{name:<9} {', '.join(figures)}; {mean(tokens):.0f} tokens when it speaks")
    for id in ids.values():
        kb.call("delete", id=id)


def main(sets: list[str], beside: Path | None, entries: int) -> None:
    settings = {"project": "bench", "model": "none", "ocr": "none"}
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), **settings) as kb:
        if beside:
            kb.add(beside.resolve())
            os.chdir(beside)
        for name in sets:
            score(kb, name, entries)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["shop", "fleet", "editor", "clinic", "pipeline"])
    parser.add_argument("--beside", type=Path)
    parser.add_argument("--entries", type=int, default=50)
    main(**vars(parser.parse_args()))
