"""Starting the hook and the MCP server as a client would, to see whether they answer."""

import json
import subprocess
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters

from lorewell.core.errors import one_line

_HOOK_SECONDS = 15
_SERVER_SECONDS = 30
_PROBE = json.dumps({"hook_event_name": "Probe"}).encode()


def hook_fault(words: list[str]) -> str | None:
    """Send the hook an event that it ignores, and say what is wrong if it does not answer."""
    try:
        process = subprocess.run(words, input=_PROBE, capture_output=True, timeout=_HOOK_SECONDS)
    except subprocess.TimeoutExpired:
        return f"The hook gave no answer in {_HOOK_SECONDS} seconds."
    except OSError as error:
        return f"The hook cannot be started: {error.strerror}."
    if process.returncode == 0 and process.stdout.strip() == b"{}":
        return None
    complaints = process.stderr.decode(errors="replace").strip().splitlines() or ["it printed no error"]
    return f"The hook does not answer: {one_line(complaints[-1])}."


def server_fault(words: list[str], environment: dict[str, str]) -> str | None:
    """Connect to the MCP server, and say what is wrong if it does not list its tools or cannot use its store."""
    started = StdioServerParameters(command=words[0], args=words[1:], env=environment, cwd=Path.cwd())

    async def ask() -> str | None:
        with anyio.fail_after(_SERVER_SECONDS):
            async with Client(started) as client:
                await client.list_tools()
                reply = await client.call_tool("kb_stats", {})
        if reply.is_error:
            return f"The MCP server cannot use its store: {one_line(getattr(reply.content[0], 'text', ''))}."
        return None

    try:
        return anyio.run(ask)
    except TimeoutError:
        return f"The MCP server gave no answer in {_SERVER_SECONDS} seconds."
    except Exception:  # noqa: BLE001 (a check ends here, and the SDK wraps a closed pipe in several ways)
        return "The MCP server ended without answering."
