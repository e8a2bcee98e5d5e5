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
from lorewell.providers.embedders.model_files import ModelFiles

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
    """Time a command from its start to its end."""
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def cold_times(store: str, runs: int) -> dict[str, float]:
    """Return the median time of each command, in milliseconds."""
    files = ModelFiles(Settings().embedder)
    commands = {
        "bare script": ["-c", BARE, str(files.obtain_graph()), str(files.obtain_tokenizer()), QUERY],
        "lorewell find": ["-m", "lorewell", "find", QUERY, "--store", store],
        "lorewell --help": ["-m", "lorewell", "--help"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):  # taking turns spreads the machine's changing load over all of them
        for name, arguments in commands.items():
            times[name].append(seconds([sys.executable, *arguments]))
    return {name: 1000 * median(spent) for name, spent in times.items()}


def main(notes: int, runs: int) -> None:
    words = []
    for page in sorted(Path(__file__).parents[1].glob("docs/*.md")):
        words += page.read_text("utf-8").split()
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
