"""The settings by which a client keeps Lorewell's hooks or server from running. Lorewell changes none of them."""

import re
from pathlib import Path
from typing import Any

from lorewell.cli.clients import known, launching
from lorewell.cli.clients.files import ClientFile
from lorewell.cli.clients.hook_entries import OwnHook
from lorewell.cli.clients.known import CLAUDE_CODE, CODEX, GEMINI, Installation
from lorewell.core.errors import SettingsError
from lorewell.core.types import Data


def in_the_way(installation: Installation) -> list[str]:
    """Say what the user must switch on, going by their own settings and those of the project that they are in."""
    client = installation.client
    root = installation.project_root or known.repository_root()
    scopes = [Installation(client=client)]
    if root:
        scopes.append(Installation(client=client, project_root=root))
    if client is CLAUDE_CODE:
        return _in_claude_code(scopes)
    if client is CODEX:
        return _in_codex([scope.server_path for scope in scopes])
    if client is GEMINI:
        return _in_gemini(scopes)
    return []


def events_codex_skips(installation: Installation, hooks: list[OwnHook]) -> list[str]:
    """List the events whose hook the user has never trusted in Codex, or has switched off there."""
    settings = Installation(client=CODEX).server_path
    skipped = []
    for hook in hooks:
        event = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", hook.event).lower()
        place = f"{event}:{hook.position}:{hook.position_in_group or 0}"
        paths = (installation.hooks_path, installation.hooks_path.resolve())
        states = [_setting(settings, "hooks", "state", f"{path}:{place}") for path in paths]
        state: Data = next((state for state in states if isinstance(state, dict)), {})
        if "trusted_hash" not in state or state.get("enabled") is False:
            skipped.append(hook.event)
    return skipped


def _in_claude_code(scopes: list[Installation]) -> list[str]:
    found = []
    paths = [scope.hooks_path for scope in scopes]
    root = scopes[-1].project_root
    if root:
        paths.append(scopes[-1].folder / "settings.local.json")
    path = _deciding_file(paths, ("disableAllHooks",), True)
    if path:
        found.append(f"Remove disableAllHooks from {path}: it switches the hooks off.")
    if root is None:
        return found
    state = scopes[0].server_path
    if _lists_lorewell(state, "projects", str(root), "mcpServers"):
        found.append("Run `claude mcp remove lorewell --scope local`: that entry hides the installed server.")
    is_refused = any(_lists_lorewell(path, "disabledMcpjsonServers") for path in paths)
    if is_refused or _lists_lorewell(state, "projects", str(root), "disabledMcpServers"):
        found.append("Turn on the server lorewell in Claude Code's /mcp: it is switched off for this project.")
    return found


def _in_codex(paths: list[Path]) -> list[str]:
    found = []
    for feature in ("hooks", "codex_hooks"):
        path = _deciding_file(paths, ("features", feature), False)
        if path:
            found.append(f"Remove {feature} = false from [features] in {path}: it switches the hooks off.")
    path = _deciding_file(paths, ("mcp_servers", "lorewell", "enabled"), False)
    if path:
        found.append(f"Remove enabled = false from [mcp_servers.lorewell] in {path}: it switches the server off.")
    return found


def _in_gemini(scopes: list[Installation]) -> list[str]:
    found = []
    paths = [scope.hooks_path for scope in scopes]
    deciding = _deciding_file(paths, ("hooksConfig", "enabled"), False)
    if deciding:
        found.append(f"Set hooksConfig.enabled to true in {deciding}: the hooks are switched off.")
    for path in paths:
        for keys in (("hooksConfig", "disabled"), ("mcp", "excluded")):
            if _lists_lorewell(path, *keys):
                found.append(f"Remove lorewell from {'.'.join(keys)} in {path}.")
        if _setting(path, "mcp", "allowed") and not _lists_lorewell(path, "mcp", "allowed"):
            found.append(f"Add lorewell to mcp.allowed in {path}.")
    if _setting(scopes[0].folder / "mcp-server-enablement.json", "lorewell", "enabled") is False:
        found.append("Run `gemini mcp enable lorewell`: the server is switched off.")
    entries = [_setting(path, "mcpServers", "lorewell") for path in reversed(paths)]
    entry: Data = next((entry for entry in entries if isinstance(entry, dict)), {})
    return found + launching.advice_on_hidden_keys(entry)


def _deciding_file(paths: list[Path], keys: tuple[str, ...], value: bool) -> Path | None:
    """Return the last of some files that has a setting, which overrides the others, if it has that value there."""
    for path in reversed(paths):
        setting = _setting(path, *keys)
        if setting is not None:
            return path if setting is value else None
    return None


def _lists_lorewell(path: Path, *keys: str) -> bool:
    names = _setting(path, *keys)
    return isinstance(names, list | dict) and "lorewell" in names


def _setting(path: Path, *keys: str) -> Any:
    """Return the value under some keys in a file, or None if it has none or cannot be read."""
    try:
        value: Any = ClientFile.read(path).settings()
    except SettingsError:
        return None
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
