"""Time a cold `lorewell find` beside a bare script that loads the same model and embeds one query.

python benchmarks/cold_start.py [--notes 1000] [--runs 15]
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from lorewell import Lorewell
from lorewell.core.settings import Settings
from lorewell.providers.embedders import hub

QUERY = "how are failed jobs retried"
BARE = """
import os, sys
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy, onnxruntime, tokenizers
session = onnxruntime.InferenceSession(sys.argv[1])
tokenizer = tokenizers.Tokenizer.from_file(sys.argv[2])
tokenizer.no_padding()
ids = numpy.array([tokenizer.encode(sys.argv[3]).ids])
session.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})
"""


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def cold_times(store: str, runs: int) -> dict[str, float]:
    """Median milliseconds."""
    folder = hub.obtain(Settings().embedder)
    commands = {
        "bare script": ["-c", BARE, str(hub.graph_in(folder)), str(folder / "tokenizer.json"), QUERY],
        "lorewell find": ["-m", "lorewell", "find", QUERY, "--store", store],
        "lorewell --help": ["-m", "lorewell", "--help"],
    }
    # Taking turns spreads the machine's changing load over all of them.
    rounds = [{name: seconds([sys.executable, *command]) for name, command in commands.items()} for _ in range(runs)]
    return {name: 1000 * median(round[name] for round in rounds) for name in commands}


def main(notes: int, runs: int) -> None:
    words = " ".join(path.read_text("utf-8") for path in sorted(Path(__file__).parents[1].glob("docs/*.md"))).split()
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        store = str(Path(scratch, "notes.db"))
        with Lorewell(store) as kb:
            for number in range(notes):
                start = rng.randrange(len(words) - 30)
                kb.put(" ".join(words[start : start + 30]), id=f"note-{number}")
            kb.wait()
        times = cold_times(store, runs)
    for name, value in times.items():
        print(f"{name:<16} {value:5.0f} ms  {value / times['bare script']:.2f} x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=15)
    main(**vars(parser.parse_args()))
