"""How a client starts Lorewell's two programs: the MCP server's entry in its settings, and the hooks' command line."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, fields

from lorewell.cli.clients.known import CLAUDE_CODE, CODEX, CURSOR, GEMINI, AgentClient
from lorewell.core.settings import Settings, config_path
from lorewell.core.types import Data

WORKSPACE_FOLDER = "${workspaceFolder}"
"""What an editor replaces with the folder that it has open."""

_CODEX_STARTUP_SECONDS = 30
_CODEX_PASSES_ON = ("HOME", "LOGNAME", "PATH", "SHELL", "USER", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ")
_GEMINI_HIDES = re.compile("TOKEN|SECRET|PASSWORD|KEY|AUTH|CRED|PRIVATE|CERT")
_OTHER_VARIABLES = (
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "TAVILY_API_KEY",
    "BRAVE_API_KEY",
    "HF_TOKEN",
    "PGPASSWORD",
    "LOREWELL_CONFIG",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
    "XDG_STATE_HOME",
    "HF_HOME",
    "HF_HUB_CACHE",
    "HUGGINGFACE_HUB_CACHE",
    "HF_ENDPOINT",
    "HF_HUB_OFFLINE",
    "OPENAI_BASE_URL",
    "ANTHROPIC_BASE_URL",
    "PGHOST",
    "PGPORT",
    "PGUSER",
    "PGDATABASE",
    "PGPASSFILE",
    "PGSERVICE",
    "PGSERVICEFILE",
    "PGSSLMODE",
    "PGSSLCERT",
    "PGSSLKEY",
    "PGSSLROOTCERT",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "all_proxy",
    "no_proxy",
    "PYTHONPATH",
)
"""The variables that Lorewell and its libraries heed, besides those of its settings."""


@dataclass(frozen=True, kw_only=True)
class Launcher:
    """The way to start Lorewell on one store."""

    store: str | None
    """The value of `--store`, if there is to be one."""
    by_name: bool = False
    """Whether the programs are sought on the PATH, as suits a file that a team shares, rather than by this Python."""

    def server_entry(self, client: str, flags: list[str], directory: str | None = None) -> Data:
        """Return the MCP server's entry for a client's settings. It holds the value of no variable."""
        # -P keeps a repository's own modules from shadowing ours.
        program = ["lorewell"] if self.by_name else [sys.executable, "-P", "-m", "lorewell"]
        arguments = [*program[1:], "mcp", *self._store_flag(), *flags]
        if directory:
            arguments += ["--directory", directory]
        elif client in ("cursor", "vscode"):
            arguments += ["--directory", WORKSPACE_FOLDER]

        entry: Data = {"command": program[0], "args": arguments}
        if client == "codex":  # which passes on only the variables that are named
            entry["startup_timeout_sec"] = _CODEX_STARTUP_SECONDS
            settings = [f"LOREWELL_{setting.name.upper()}" for setting in fields(Settings)]
            entry["env_vars"] = [*settings, *_OTHER_VARIABLES]
        return entry

    def hook_line(self, client: AgentClient) -> str:
        """Return the shell command of a client's hooks. It succeeds even once Lorewell has been removed."""
        program = ["lorewell-hook"] if self.by_name else [sys.executable, "-P", "-m", "lorewell.hooks"]
        words = [*program, client.name, *self._store_flag()]
        if os.name == "nt" and client is not CLAUDE_CODE:  # Claude Code uses Git's bash there
            return _windows_line(client, words)
        if client is GEMINI:  # which shows the shell's complaint to the user, unless there is a reply
            return f"{shlex.join(words)} || echo {{}}"
        line = f"{shlex.join(words)} || true"
        if client in (CURSOR, CLAUDE_CODE):
            # Cursor, which runs Claude Code's hooks too, appends the event as a here-document. `true` would get it.
            return f"{{ {line}; }}"
        return line

    def _store_flag(self) -> list[str]:
        return ["--store", self.store] if self.store else []


def programs_are_on_path() -> bool:
    """Tell whether both of Lorewell's programs can be started by name."""
    return all(shutil.which(program) for program in ("lorewell", "lorewell-hook"))


def server_environment(client: AgentClient, entry: Data) -> dict[str, str]:
    """Return those of this process's variables that a client would pass on to the server of an entry."""
    if client is CODEX:
        passed_on = [*_CODEX_PASSES_ON, *entry.get("env_vars", [])]
        return {name: value for name, value in os.environ.items() if name in passed_on}
    if client is GEMINI:
        named = entry.get("env") or {}
        return {name: value for name, value in os.environ.items() if name in named or not _GEMINI_HIDES.search(name)}
    return dict(os.environ)


def advice_on_hidden_keys(entry: Data) -> list[str]:
    """Say where to put the keys that are set for Lorewell here, and that Gemini CLI keeps from the server of an entry.

    The entry could ask for them as `${NAME}`, but `gemini mcp add` then writes their values into the file.
    """
    passed_on = server_environment(GEMINI, entry)
    hidden = sorted(name for name, value in os.environ.items() if value and name not in passed_on)
    settings = [name for name in hidden if name.startswith("LOREWELL_") and name != "LOREWELL_TOKEN"]
    advice = []
    if settings:
        advice.append(f"Gemini CLI hides {', '.join(settings)} from the server. Use {config_path()} instead.")
    if "PGPASSWORD" in hidden:
        advice.append("Gemini CLI hides PGPASSWORD from the server. Use ~/.pgpass instead.")
    return advice


def _windows_line(client: AgentClient, words: list[str]) -> str:
    """Write a hook's command for Windows. Only Gemini CLI, which uses PowerShell, is blocked by a missing program."""
    if client is not GEMINI:
        return subprocess.list2cmdline(words)
    quoted = ["'" + word.replace("'", "''") + "'" for word in words]
    return f"& {' '.join(quoted)}; exit 0"
