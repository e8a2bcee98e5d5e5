"""Write the store, the export and the replies that show what the present format holds, for `tests/release`.

Run it while a format is still changing. Once that has been released, its files stay as they are.
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from lorewell import Lorewell
from lorewell.store import migrations

ROOT = Path(__file__).parents[1]
FILES = Path("/tmp/studio")


def main() -> None:
    """Fill a store with the tests' sample, and keep it in the folder for its format."""
    sys.path.insert(0, str(ROOT))
    from tests.support import sample_store

    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        os.environ.update(LOGNAME="owner", LOREWELL_CONFIG=str(work / "config.toml"))
        with Lorewell(work / "store.db", machine="studio", ocr="none") as kb:
            sample_store.fill(kb, FILES)
            for folder in (FILES, FILES.with_name("studio-copy")):
                shutil.rmtree(folder)
            (work / "replies.json").write_text(json.dumps(sample_store.reading(kb)))
            kb.call("export_store", path=work / "export.jsonl")

        target = ROOT / f"tests/release/format-{migrations.latest()}"
        target.mkdir(exist_ok=True)
        for name in ("store.db", "export.jsonl", "replies.json"):
            (target / f"{name}.gz").write_bytes(gzip.compress((work / name).read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
