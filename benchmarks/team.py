"""Many clients searching and writing through two servers on one PostgreSQL database.

python benchmarks/team.py FOLDER WORK URL [--size 100000] [--clients 50] [--seconds 60] [--pause 2]

FOLDER and WORK are as for scale.py. The database at URL is filled if it is empty. Each client has its own token, makes
one write to four searches, and pauses for a random time of this mean between them. With --pause 0 it never does.
"""

import argparse
import random
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import httpx2
from corpus import Corpus
from scale import GROUP, recall, timed

from lorewell import Lorewell


def start(stack: ExitStack, url: str) -> str:
    command = [sys.executable, "-m", "lorewell", "serve", "--no-open", "--port", "0", "--store", url]
    server = stack.enter_context(
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    )
    stack.callback(server.terminate)
    return server.stdout.readline().partition("#")[0]


def client(http: httpx2.Client, queries: list[str], until: float, pause: float) -> list[tuple[str, int, float]]:
    done, rng = [], random.Random()
    while time.sleep(rng.uniform(0, 2 * pause)) or time.monotonic() < until:
        text = rng.choice(queries)
        name, arguments = (
            ("find", {"query": text}) if rng.random() < 0.8 else ("put", {"content": f"{text} {rng.random()}"})
        )
        began = time.perf_counter()
        status = http.post(f"api/ops/{name}", json=arguments).status_code
        done.append((name, status, 1000 * (time.perf_counter() - began)))
    return done


def main(folder: Path, work: Path, url: str, size: int, clients: int, seconds: float, pause: float) -> None:
    corpus = Corpus(folder, work)
    with ExitStack() as stack:
        kb = stack.enter_context(Lorewell(url))
        if not kb.call("list_items")["count"]:
            corpus.fill(url, size)
            print(recall(corpus, kb, size))
        servers, https = [start(stack, url) for _ in range(2)], []
        for number in range(clients):
            token = kb.call("create_token", name=f"client-{secrets.token_hex(4)}")["token"]
            options = {"headers": {"Authorization": f"Bearer {token}"}, "timeout": 120, "trust_env": False}
            https.append(stack.enter_context(httpx2.Client(base_url=servers[number % 2], **options)))
            https[-1].post("api/ops/find", json={"query": "which loads the model"}).raise_for_status()
        steps = {
            "embed": corpus.embedder.query,
            "find": lambda query: https[0].post("api/ops/find", json={"query": query}),
            "find, 1%": lambda query: https[0].post("api/ops/find", json={"query": query, "tags": {"group": GROUP}}),
        }
        print("one client, ms:", {name: round(ms, 1) for name, ms in timed(steps, corpus.queries).items()})
        until = time.monotonic() + seconds
        with ThreadPoolExecutor(clients) as pool:
            done = [
                row for rows in pool.map(lambda http: client(http, corpus.queries, until, pause), https) for row in rows
            ]
    print(
        f"{clients} clients: {len(done) / seconds:.0f} requests a second, {sum(row[1] != 200 for row in done)} errors"
    )
    for operation in ("find", "put"):
        times = [ms for name, _, ms in done if name == operation]
        print(f"{operation}: median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("url")
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=2)
    main(**vars(parser.parse_args()))
