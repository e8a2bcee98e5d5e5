"""Score `search_error` on log lines that are labelled with their templates.

python benchmarks/error_lookup.py FOLDER

FOLDER is a set in BEIR layout, in which a document is one line of a template, and a query is another line of it. Of the
templates that are asked about, every fourth in the order of their ids is held out. The rest are recorded.
"""

import argparse
import tempfile
from pathlib import Path

import beir

from lorewell import Lorewell

HOLD_OUT_EVERY = 4


def main(folder: Path) -> None:
    queries = beir.queries(folder)
    asked_about: set[str] = set()
    for query in queries:
        asked_about |= query.answers
    held_out = set(sorted(asked_about)[::HOLD_OUT_EVERY])
    known_queries = [query for query in queries if query.answers.isdisjoint(held_out)]
    new_queries = [query for query in queries if query.answers <= held_out]

    found_first = 0
    recognised = 0
    wrongly_recognised = 0
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), model="none") as kb:
        for line in beir.documents(folder):
            if line.id not in held_out:
                kb.call("record_error_solution", error_message=line.text, solution=f"fix {line.id}")
        kb.wait()

        for query in known_queries:
            reply = kb.call("search_error", error_message=query.text)
            if reply["results"] and reply["results"][0]["solution"].removeprefix("fix ") in query.answers:
                found_first += 1
                if reply["seen_before"]:
                    recognised += 1
        for query in new_queries:
            if kb.call("search_error", error_message=query.text)["seen_before"]:
                wrongly_recognised += 1

    known = len(known_queries)
    print(f"{known} lines of recorded templates: {found_first / known:.1%} find theirs first", end=", ")
    print(f"and {recognised / known:.1%} are also called seen before")
    print(f"{len(new_queries)} other lines: {wrongly_recognised / len(new_queries):.1%} are called seen before")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
