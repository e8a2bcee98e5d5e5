"""Time many clients that search and write through two servers on one PostgreSQL database.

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
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import httpx2
from corpus import FILTERED_GROUP, Corpus
from scale import vector_recall
from timing import median_times

from lorewell import Lorewell

SHARE_OF_SEARCHES = 0.8


@dataclass(frozen=True, kw_only=True)
class TimedRequest:
    """One request that a client made."""

    operation: str
    status: int
    milliseconds: float


def start_server(stack: ExitStack, store_url: str) -> str:
    """Start `lorewell serve` until the stack closes, and return its address."""
    command = [sys.executable, "-m", "lorewell", "serve", "--no-open", "--port", "0", "--store", store_url]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    stack.enter_context(server)
    stack.callback(server.terminate)
    link = server.stdout.readline()
    return link.partition("#")[0]


def connect_client(stack: ExitStack, kb: Lorewell, server_url: str) -> httpx2.Client:
    """Make an account, and a client with its token that has searched once."""
    token = kb.call("create_token", name=f"client-{secrets.token_hex(4)}")["token"]
    headers = {"Authorization": f"Bearer {token}"}
    client = httpx2.Client(base_url=server_url, headers=headers, timeout=120, trust_env=False)
    stack.enter_context(client)
    client.post("api/ops/find", json={"query": "which loads the model"}).raise_for_status()
    return client


def keep_requesting(client: httpx2.Client, queries: list[str], deadline: float, pause: float) -> list[TimedRequest]:
    """Search and write at random until the deadline, and return the requests that were made."""
    rng = random.Random()
    requests = []
    while True:
        time.sleep(rng.uniform(0, 2 * pause))
        if time.monotonic() >= deadline:
            return requests
        text = rng.choice(queries)
        if rng.random() < SHARE_OF_SEARCHES:
            operation = "find"
            arguments = {"query": text}
        else:
            operation = "put"
            arguments = {"content": f"{text} {rng.random()}"}
        start = time.perf_counter()
        response = client.post(f"api/ops/{operation}", json=arguments)
        milliseconds = 1000 * (time.perf_counter() - start)
        requests.append(TimedRequest(operation=operation, status=response.status_code, milliseconds=milliseconds))


def print_one_client(corpus: Corpus, client: httpx2.Client) -> None:
    """Print the search times of a client that has the servers to itself."""
    group = {"group": FILTERED_GROUP}
    steps = {
        "embed": corpus.embedder.query,
        "find": lambda query: client.post("api/ops/find", json={"query": query}),
        "find, 1%": lambda query: client.post("api/ops/find", json={"query": query, "tags": group}),
    }
    for name, milliseconds in median_times(steps, corpus.queries).items():
        print(f"one client, {name}: {milliseconds:.1f} ms")


def main(folder: Path, work: Path, url: str, size: int, clients: int, seconds: float, pause: float) -> None:
    corpus = Corpus(folder, work)
    requests = []
    with ExitStack() as stack:
        kb = stack.enter_context(Lorewell(url))
        if not kb.call("list_items")["count"]:
            corpus.fill(url, size)
            print(vector_recall(corpus, kb, size))
        servers = [start_server(stack, url), start_server(stack, url)]
        connected = [connect_client(stack, kb, servers[number % 2]) for number in range(clients)]
        print_one_client(corpus, connected[0])

        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(clients) as pool:
            running = [pool.submit(keep_requesting, client, corpus.queries, deadline, pause) for client in connected]
            for future in running:
                requests += future.result()

    errors = [request for request in requests if request.status != 200]
    print(f"{clients} clients: {len(requests) / seconds:.0f} requests a second, {len(errors)} errors")
    for operation in ("find", "put"):
        times = [request.milliseconds for request in requests if request.operation == operation]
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
