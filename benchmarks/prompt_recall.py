"""Count how often a prompt recalls the right entry, and how often an unrelated one recalls anything.

python benchmarks/prompt_recall.py [SET ...] [--beside REPOSITORY]

The sets are in `prompts/`, and are model-written and model-labelled. Each has a made-up project's 50 entries, and 100
prompts of each of three sorts. `reworded` ones are about an entry's own subject, in other words. For `indirect` ones an
entry matters, though they may not touch its subject. Of the `unrelated` ones, 60 are about other parts of the project,
25 are routine and 15 are off the topic. `clinic` and `pipeline` have no indirect prompts. They are held out: the
rule was fitted on the other three.

Each prompt is the first of a session. With --beside, a repository and its history are in the project too.
"""

import argparse
import json
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

from lorewell import Lorewell
from lorewell.recall.reminders import prompts, texts

SETS = Path(__file__).with_name("prompts")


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


def score(kb: Lorewell, name: str) -> None:
    data = json.loads((SETS / f"{name}.json").read_text("utf-8"))
    ids = {entry["key"]: record(kb, entry) for entry in data["entries"]}
    kb.wait()

    figures = []
    tokens = []
    for sort in [name for name in ("reworded", "indirect") if name in data]:
        replies = [recalled(kb, each["prompt"]) for each in data[sort]]
        right = sum(ids[each["entry"]] in text for each, text in zip(data[sort], replies, strict=True))
        figures.append(f"{sort} {right} right")
        tokens += [len(text.encode()) / 3 for text in replies if text]
    wrong = sum(bool(recalled(kb, prompt)) for prompt in data["unrelated"])
    print(
        f"{name:<7} {', '.join(figures)}, unrelated {wrong} with any recall; {mean(tokens):.0f} tokens when it speaks"
    )
    for id in ids.values():
        kb.call("delete", id=id)


def main(sets: list[str], beside: Path | None) -> None:
    settings = {"project": "bench", "model": "none", "ocr": "none"}
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), **settings) as kb:
        if beside:
            kb.add(beside.resolve())
            os.chdir(beside)
        for name in sets:
            score(kb, name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["shop", "fleet", "editor", "clinic", "pipeline"])
    parser.add_argument("--beside", type=Path)
    main(**vars(parser.parse_args()))
