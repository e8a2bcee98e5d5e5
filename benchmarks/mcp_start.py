"""From starting an MCP server to its list of tools, beside an empty server on the same SDK.

python benchmarks/mcp_start.py [--runs 9]
"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from mcp import Client, StdioServerParameters

EMPTY = "from mcp.server import MCPServer; MCPServer('empty').run()"


async def until_listed(arguments: list[str]) -> tuple[float, int]:
    start = time.perf_counter()
    async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
        listed = await client.list_tools()
        return time.perf_counter() - start, len(listed.model_dump_json(by_alias=True, exclude_none=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        servers = {
            "empty": ["-c", EMPTY],
            "lorewell": ["-m", "lorewell", "mcp", "--store", str(Path(scratch, "kb.db"))],
        }
        rounds = [{name: asyncio.run(until_listed(command)) for name, command in servers.items()} for _ in range(runs)]
    times = {name: median(each[name][0] for each in rounds) for name in servers}
    for name, seconds in times.items():
        print(
            f"{name:<9} {seconds * 1000:5.0f} ms  {seconds / times['empty']:.2f} x  {rounds[0][name][1]:,} characters"
        )
