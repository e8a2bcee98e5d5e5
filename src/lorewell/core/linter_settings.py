"""Reading the settings that say which linters a review may run, and where."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from lorewell.core.errors import SettingsError, one_line, quote, suggest

COMMANDS = "commands"
"""Among the names in the setting `linters`, stands for all those in `linter_commands`."""
LINTER_NAMES = ("ruff", "eslint", "golangci-lint", "go-vet", "semgrep", COMMANDS)

FILES = "{files}"
STDIN = "{stdin}"
STDIN_NAME = "{stdin_name}"

_PLACEHOLDER = re.compile(r"(?<!\$)\{[a-z_]+\}")
_COMMAND_LINE = re.compile(r"(?P<patterns>[^:]+):\s+(?P<command>.+)")


@dataclass(frozen=True, kw_only=True)
class LinterCommand:
    """A command that prints SARIF, and the files that it is for."""

    patterns: tuple[str, ...]
    """As in .gitignore."""
    words: tuple[str, ...]


def chosen_linters(text: str, subject: str = "The setting linters") -> list[str]:
    """List the linters that `none`, `auto` or a list of names turns on. `subject` starts any message."""
    names = text.lower().replace(",", " ").split()
    if names in ([], ["none"]):
        return []
    if names == ["auto"]:
        return list(LINTER_NAMES)
    for name in names:
        if name not in LINTER_NAMES:
            raise SettingsError(
                f"{subject} has {quote(name)}. Give auto, none or a list of linters. {suggest(name, LINTER_NAMES)}"
            )
    return names


def linter_folders(text: str, subject: str = "The setting linter_folders") -> list[Path]:
    """List the folders in a setting. A relative one is refused, as it would trust any place that a review runs in."""
    folders = []
    for name in text.split(os.pathsep):
        if not name.strip():
            continue
        folder = Path(os.path.expanduser(name.strip()))  # noqa: PTH111 (Path's method raises for an unknown user)
        if not folder.is_absolute():
            raise SettingsError(f"{subject} has the relative path {quote(name)}. Write it in full, or from ~.")
        folders.append(folder)
    return folders


def linter_commands(text: str, subject: str = "The setting linter_commands") -> list[LinterCommand]:
    """List the commands in a setting, which has one `PATTERNS: COMMAND` to a line."""
    commands = []
    for line in text.splitlines():
        if line.strip():
            commands.append(_command(line.strip(), subject))
    return commands


def _command(line: str, subject: str) -> LinterCommand:
    match = _COMMAND_LINE.fullmatch(line)
    if not match:
        raise SettingsError(f"{subject} has the line {quote(line)}. Write it as in `*.sh *.bash: mylint --sarif`.")
    try:
        words = shlex.split(match["command"])
    except ValueError as error:
        raise SettingsError(f"{subject} has the line {quote(line)}: {one_line(error)}. Correct its quotes.") from error
    for word in words:
        if word not in (FILES, STDIN) and _PLACEHOLDER.search(word.replace(STDIN_NAME, "")):
            raise SettingsError(
                f"{subject} has {quote(word)}. Use {FILES} or {STDIN} as a word, or {STDIN_NAME} in one."
            )
    patterns = match["patterns"].replace(",", " ").split()
    return LinterCommand(patterns=tuple(patterns), words=tuple(words))
