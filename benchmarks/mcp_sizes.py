"""Measure the MCP server's list of tools and its replies, as they are by default and in compact mode.

python benchmarks/mcp_sizes.py HTTPX_CLONE [--store FILE] [--show TOOL]

The calls are model-written ones of the kinds that an agent makes in httpx. Each mode starts from its own copy of the
store. `--store` keeps the index between runs.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from mcp import Client, StdioServerParameters

POOL_ERROR = "httpx.PoolTimeout: timed out while waiting for a connection from the pool"
QUESTIONS = [
    "how are redirects followed",
    "where is the connection pool limit configured",
    "digest authentication challenge parsing",
    "how is the response charset detected",
    "proxy environment variables NO_PROXY",
    "multipart file upload encoding",
]
CALLS = [
    (
        "record_decision",
        {
            "topic": "Following redirects",
            "decision": "Do not follow redirects by default",
            "rationale": "Each one is a request that the caller cannot see, and may leak headers to another host.",
            "evidence": ["httpx/_client.py::Client._send_handling_redirects"],
        },
    ),
    ("record_error_solution", {"error_message": POOL_ERROR, "solution": "Close each streamed response, with `with`."}),
    ("put", {"content": "The tests' server fixture starts uvicorn in a thread, on port 8000."}),
    ("brief", {"task": "Keep the Authorization header on same-origin redirects", "files": ["httpx/_client.py"]}),
    ("brief", {"task": "Add a decoder for a new content encoding", "files": ["httpx/_decoders.py"]}),
    *[("kb_search", {"query": question}) for question in QUESTIONS],
    *[("find", {"query": question}) for question in QUESTIONS[:4]],
    ("kb_search", {"query": "why were redirects turned off by default"}),
    ("find", {"query": "follow_redirects", "match": "exact"}),
    ("kb_search", {"query": r"class \w+Transport", "match": "regex"}),
    ("find_references", {"name": "build_request"}),
    ("find_references", {"name": "Timeout", "roles": ["call"]}),
    ("get", {"id": "httpx/_client.py::Client._send_handling_redirects"}),
    ("get", {"id": "httpx/_auth.py::DigestAuth._parse_challenge"}),
    ("get", {"id": "httpx/_config.py:150-200"}),
    ("get", {"id": "httpx/_models.py", "outline": True}),
    ("get", {"id": "httpx/_decoders.py"}),
    ("get", {"id": "docs/advanced/timeouts.md"}),
    ("rag_query", {"query": "How do I turn off timeouts?"}),
    ("ask_mentor", {"question": "How should I mock a transport in tests?"}),
    ("search_error", {"error_message": POOL_ERROR}),
    ("search_error", {"error_message": "ssl.SSLCertVerificationError: certificate verify failed"}),
    ("check_decision", {"topic": "following redirects"}),
    ("get_standards", {"domain": "security", "language": "python"}),
    ("validate_action", {"action_type": "external_api", "context": "httpx.get(url, verify=False)"}),
    ("review_code", {"code": "def load(text):\n    return eval(text)\n", "file_path": "httpx/_utils.py"}),
    ("stale", {}),
    ("kb_stats", {}),
]


def lorewell(*arguments: str, within: Path) -> None:
    subprocess.run([sys.executable, "-P", "-m", "lorewell", *arguments], cwd=within, check=True, stdout=sys.stderr)


async def measure(repository: Path, store: Path, flags: list[str], show: list[str]) -> dict[str, list[int]]:
    """Make all the calls, and return by tool the characters of each reply's text. The list's are under `tool list`."""
    arguments = ["-P", "-m", "lorewell", "mcp", "--store", str(store), *flags]
    started = StdioServerParameters(command=sys.executable, args=arguments, cwd=repository, env=dict(os.environ))
    sizes = defaultdict(list)
    async with Client(started) as client:
        listed = await client.list_tools()
        sizes["tool list"].append(len(listed.model_dump_json(by_alias=True, exclude_none=True)))
        for tool, given in CALLS:
            reply = await client.call_tool(tool, given)
            text = reply.content[0].text
            if reply.is_error:
                raise SystemExit(f"{tool} failed: {text}")
            if tool in show:
                print(tool, *flags, text, file=sys.stderr)
            sizes[tool].append(len(text))
    return sizes


def print_row(name: str, usual: list[int], compact: list[int]) -> None:
    print(f"{name:<22} {len(usual):>5} {mean(usual):>8,.0f} {mean(compact):>8,.0f} {sum(compact) / sum(usual):>6.0%}")


def main(repository: Path, kept_store: Path | None, show: list[str]) -> None:
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        store = kept_store.resolve() if kept_store else Path(scratch, "kb.db")
        lorewell("add", ".", "--project", repository.name, "--store", str(store), within=repository)
        for flags in ([], ["--compact"]):
            copy = Path(scratch, f"copy-{len(results)}.db")
            lorewell("backup", str(copy), "--store", str(store), within=repository)
            results.append(asyncio.run(measure(repository, copy, flags, show)))

    usual, compact = results
    print(f"{'characters':<22} {'calls':>5} {'default':>8} {'compact':>8}")
    print_row("tool list", usual.pop("tool list"), compact.pop("tool list"))
    for tool in usual:
        print_row(tool, usual[tool], compact[tool])
    every_usual = [size for sizes in usual.values() for size in sizes]
    every_compact = [size for sizes in compact.values() for size in sizes]
    print_row("average reply", every_usual, every_compact)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--store", type=Path)
    parser.add_argument("--show", action="append", default=[], help="Print this tool's replies.")
    given = parser.parse_args()
    main(given.repository.resolve(), given.store, given.show)
