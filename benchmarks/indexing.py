"""Time indexing a folder, after-write aside, beside the embedder alone on the same passages.

python benchmarks/indexing.py FOLDER [--files 1000]

FOLDER is a set in BEIR layout. Each of its documents becomes a Markdown file.
"""

import argparse
import tempfile
import time
from pathlib import Path

import beir
from sqlalchemy import select

from lorewell import Lorewell
from lorewell.runtime.worker import Worker
from lorewell.store.index.vectors import embedded_text
from lorewell.store.jobs import EMBED
from lorewell.store.schema import passages


def main(folder: Path, files: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db")) as kb:
        notes = Path(scratch, "notes")
        notes.mkdir()
        for number, document in enumerate(beir.documents(folder)[:files]):
            (notes / f"{number}.md").write_text(f"# {document.title}\n\n{document.text}\n", "utf-8")
        context = kb._context
        context.embedder.query("which loads the model")
        start = time.perf_counter()
        kb.add(notes)
        by_keyword = time.perf_counter() - start
        Worker(context).only(EMBED).drain()
        whole = time.perf_counter() - start
        with context.db.read() as connection:
            rows = connection.execute(select(passages.c.label, passages.c.text, passages.c.embedded_length))
            texts = [embedded_text(*row) for row in rows]
        start = time.perf_counter()
        context.embedder.passages(texts)
        alone = time.perf_counter() - start
    print(f"{len(texts):,} passages; the embedder alone {alone:.1f} s, {len(texts) / alone:.0f} a second")
    print(f"indexed in {whole:.1f} s, at {alone / whole:.0%} of its rate; by keyword after {by_keyword / whole:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=1000)
    main(**vars(parser.parse_args()))
