"""The clients that Lorewell can be installed in: their names, their files and the events that call its hooks."""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lorewell.core import git
from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.settings import home_path


@dataclass(frozen=True, kw_only=True)
class AgentClient:
    """A program that runs a coding agent."""

    name: str
    title: str
    programs: tuple[str, ...]
    """What starts it from a shell."""
    folder: str
    """The name of its folder of settings, in the home folder and in a project."""
    server_file: str
    hooks_file: str
    allows_comments: bool
    """Whether it reads JSON that has comments."""
    events: Mapping[str, str]
    """The events that call the hook. Each has the pattern for the tools that it is about, or "" for all."""


CLAUDE_CODE = AgentClient(
    name="claude-code",
    title="Claude Code",
    programs=("claude",),
    folder=".claude",
    server_file=".claude.json",
    hooks_file="settings.json",
    allows_comments=False,
    events={
        "SessionStart": "",
        "UserPromptSubmit": "",
        "PostToolUse": "Bash|Read|Edit|MultiEdit|Write",
        "PostToolUseFailure": "Bash",
        "Stop": "",
        "SessionEnd": "",
    },
)
CODEX = AgentClient(
    name="codex",
    title="Codex",
    programs=("codex",),
    folder=".codex",
    server_file="config.toml",
    hooks_file="hooks.json",
    allows_comments=False,
    events={
        "SessionStart": "",
        "UserPromptSubmit": "",
        "PostToolUse": "^(Bash|apply_patch)$",
        "Stop": "",
        "SessionEnd": "",
    },
)
CURSOR = AgentClient(
    name="cursor",
    title="Cursor",
    programs=("cursor", "cursor-agent"),
    folder=".cursor",
    server_file="mcp.json",
    hooks_file="hooks.json",
    allows_comments=True,
    events={
        "sessionStart": "",
        "beforeSubmitPrompt": "",
        "postToolUse": "Shell|Read",
        "postToolUseFailure": "Shell",
        "afterFileEdit": "",
        "afterAgentResponse": "",
        "preCompact": "",
        "sessionEnd": "",
    },
)
GEMINI = AgentClient(
    name="gemini",
    title="Gemini CLI",
    programs=("gemini",),
    folder=".gemini",
    server_file="settings.json",
    hooks_file="settings.json",
    allows_comments=True,
    events={
        "SessionStart": "",
        "BeforeAgent": "",
        "AfterTool": "^(run_shell_command|read_file|replace|write_file)$",
        "AfterAgent": "",
        "PreCompress": "",
        "SessionEnd": "",
    },
)
CLIENTS_BY_NAME = {client.name: client for client in (CLAUDE_CODE, CODEX, CURSOR, GEMINI)}

_OTHER_SPELLINGS = {"claude": "claude-code", "cursoragent": "cursor", "openaicodex": "codex", "googlegemini": "gemini"}


@dataclass(frozen=True, kw_only=True)
class Installation:
    """One client's settings, either the user's own or those of one project."""

    client: AgentClient
    project_root: Path | None = None
    """None for the user's settings."""

    @property
    def title(self) -> str:
        """The client and the scope, for a message."""
        return f"{self.client.title}, for {'this project' if self.project_root else 'you'}"

    @property
    def arguments(self) -> str:
        """What follows `lorewell install` to name these settings."""
        return f"{self.client.name} --scope project" if self.project_root else self.client.name

    @property
    def folder(self) -> Path:
        """The client's folder of settings."""
        if self.project_root:
            return self.project_root / self.client.folder
        if self.client is CLAUDE_CODE:
            return _folder_in("CLAUDE_CONFIG_DIR") or Path.home() / self.client.folder
        if self.client is CODEX:
            return _folder_in("CODEX_HOME") or Path.home() / self.client.folder
        if self.client is GEMINI:
            return (_folder_in("GEMINI_CLI_HOME") or Path.home()) / self.client.folder
        return Path.home() / self.client.folder

    @property
    def server_path(self) -> Path:
        """The file that lists the MCP servers."""
        if self.client is not CLAUDE_CODE:
            return self.folder / self.client.server_file
        if self.project_root:
            return self.project_root / ".mcp.json"
        return (_folder_in("CLAUDE_CONFIG_DIR") or Path.home()) / self.client.server_file

    @property
    def hooks_path(self) -> Path:
        """The file that lists the hooks."""
        return self.folder / self.client.hooks_file

    def is_on_this_machine(self) -> bool:
        """Tell whether the user has the client, going by its program or by their own settings for it."""
        own = Installation(client=self.client)
        return own.folder.is_dir() or any(shutil.which(program) for program in self.client.programs)


def name_among(text: str, names: list[str]) -> str:
    """Return the name that a user means by `Claude Code`, `claude`, `gemini-cli` and the like."""
    letters = re.sub(r"[\s_.-]", "", text.lower()).removesuffix("cli")
    spellings = {name.replace("-", ""): name for name in names} | _OTHER_SPELLINGS
    if spellings.get(letters) not in names:
        raise InputError(f"Unknown client {quote(text)}. {suggest(text.lower(), names)}")
    return spellings[letters]


def repository_root() -> Path | None:
    """Return the top of the git work tree that the working directory is in. One that holds the home folder is none."""
    try:
        root = Path(git.text("rev-parse", "--show-toplevel"))
    except InputError:
        return None
    return None if holds_home(root) else root


def holds_home(folder: Path) -> bool:
    """Tell whether a folder is the home folder or one above it."""
    return Path.home().resolve().is_relative_to(folder.resolve())


def _folder_in(variable: str) -> Path | None:
    value = os.getenv(variable)
    return home_path(value).absolute() if value else None
