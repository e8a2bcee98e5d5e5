"""Time an MCP server from its start to its list of tools, beside an empty server on the same SDK.

python benchmarks/mcp_start.py [--runs 9]
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from mcp import Client, StdioServerParameters

EMPTY = "from mcp.server import MCPServer; MCPServer('empty').run()"


async def until_listed(arguments: list[str]) -> tuple[float, int]:
    """Start a server, and return the seconds until its tools are listed and the length of that list as JSON."""
    start = time.perf_counter()
    async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
        listed = await client.list_tools()
        seconds = time.perf_counter() - start
        return seconds, len(listed.model_dump_json(by_alias=True, exclude_none=True))


def main(runs: int) -> None:
    times = defaultdict(list)
    lengths = {}
    with tempfile.TemporaryDirectory() as scratch:
        servers = {
            "empty": ["-c", EMPTY],
            "lorewell": ["-m", "lorewell", "mcp", "--store", str(Path(scratch, "kb.db"))],
        }
        for _ in range(runs):
            for name, arguments in servers.items():
                seconds, lengths[name] = asyncio.run(until_listed(arguments))
                times[name].append(seconds)
    for name in servers:
        seconds = median(times[name])
        ratio = seconds / median(times["empty"])
        print(f"{name:<9} {seconds * 1000:5.0f} ms  {ratio:.2f} x  {lengths[name]:,} characters")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    main(parser.parse_args().runs)
