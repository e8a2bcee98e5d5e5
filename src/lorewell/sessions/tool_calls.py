"""Reading the clients' tool calls as events. Hooks and logs give a call's arguments in the same form."""

import re
from collections.abc import Mapping
from typing import Any

from lorewell.sessions.events import Event, Exit

SHELL_TOOLS = ("Bash", "Shell", "run_shell_command", "run_terminal_cmd")
_READ_TOOLS = ("Read", "ReadFile", "read_file")
_EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "StrReplace", "replace", "write_file")
_PATCH_TOOLS = ("apply_patch", "ApplyPatch")
_PATH_ARGUMENTS = ("file_path", "path", "absolute_path", "target_file")

_PATCHED_FILE = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)\n?", re.MULTILINE)
_CLAUDE_EXIT = re.compile(r"(?:Error: )?Exit code -?\d+\n?")
_GEMINI_CLOSING_LABELS = ("Exit Code", "Signal", "Background PIDs", "Process Group PGID")


def text_in(value: object) -> str:
    """Return the text of a string, or of the text blocks in a list. Any other value has none."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return text_in(value.get("text"))
    if isinstance(value, list):
        texts = [text_in(block) for block in value]
        return "\n".join(text for text in texts if text)
    return ""


def fields_of(value: object) -> dict[str, Any]:
    """Return a JSON object as it is, and an empty one for any other value."""
    return value if isinstance(value, dict) else {}


def file_events(tool: str, arguments: Mapping[str, Any], overwritten: str = "") -> list[Event]:
    """List the reads or edits that a successful call of a tool made. Other tools make none.

    `overwritten` is the file's earlier text, if the client gives it.
    """
    if tool in _PATCH_TOOLS:
        return patch_events(text_in(arguments.get("command") or arguments.get("input")))
    path = next((text_in(arguments[name]) for name in _PATH_ARGUMENTS if arguments.get(name)), "")
    if not path:
        return []
    if tool in _READ_TOOLS:
        return [Event(kind="read", path=path)]
    if tool not in _EDIT_TOOLS:
        return []
    if tool in ("Write", "write_file"):
        return [_edit(path, {**arguments, "old_string": overwritten})]
    replacements = arguments.get("edits")
    if not isinstance(replacements, list) or not replacements:
        replacements = [arguments]
    return [_edit(path, fields_of(replacement)) for replacement in replacements]


def patch_events(patch: str) -> list[Event]:
    """List an edit for each file in a patch of the form that Codex applies."""
    _, *paths_and_bodies = _PATCHED_FILE.split(patch.replace("\r\n", "\n"))
    events = []
    for path, body in zip(paths_and_bodies[::2], paths_and_bodies[1::2], strict=True):
        events += diff_events(path.strip(), body)
    return events


def diff_events(path: str, diff: str) -> list[Event]:
    """List an edit for each hunk of one file's diff, or a bare edit if it has no hunk."""
    events = []
    for hunk in re.split(r"(?m)^@@.*\n?", diff):
        lines = [line for line in hunk.splitlines() if not line.startswith(("--- ", "+++ "))]
        before = "\n".join(line[1:] for line in lines if line.startswith((" ", "-")))
        after = "\n".join(line[1:] for line in lines if line.startswith((" ", "+")))
        if before != after:
            events.append(Event(kind="edit", path=path, before=before, after=after))
    return events or [Event(kind="edit", path=path)]


def claude_success(command: str, output: str, details: Mapping[str, Any]) -> list[Event]:
    """Read a command that Claude Code reports no error for. One that was stopped, or runs on, has not passed."""
    if details.get("interrupted") or details.get("backgroundTaskId"):
        return []
    return [Event(kind="command", text=command, output=output, exit="passed")]


def claude_failure(command: str, error: str) -> list[Event]:
    """Read a command that Claude Code reports as an error. One that was refused or timed out has no exit code."""
    exit_line = _CLAUDE_EXIT.match(error)
    if exit_line is None:
        return []
    return [Event(kind="command", text=command, output=error[exit_line.end() :], exit="failed")]


def gemini_command(command: str, result: str) -> list[Event]:
    """Read a command from what Gemini CLI tells its model of it. One that did not run to its end has no output.

    The labelled lines that close it are read from the end, as the command may have printed lines like them.
    """
    if result.endswith("</hook_context>"):  # in a log
        result = result.rpartition("<hook_context>")[0]
    result = result.strip().removeprefix("<untrusted_context>").removesuffix("</untrusted_context>").strip()
    _, has_output, rest = f"\n{result}".partition("\nOutput: ")
    lines = rest.split("\n")
    closing = {}
    for label in reversed(_GEMINI_CLOSING_LABELS):
        if len(lines) > 1 and lines[-1].startswith(f"{label}: "):
            closing[label] = lines.pop().removeprefix(f"{label}: ")
    if not has_output or closing.get("Signal", "(none)") != "(none)":
        return []
    output = "\n".join(lines).removesuffix("\nError: (none)").removeprefix("(empty)")
    exit: Exit = "passed" if closing.get("Exit Code", "0") == "0" else "failed"
    return [Event(kind="command", text=command, output=output, exit=exit)]


def exit_of(code: object) -> Exit:
    """Say what an exit code means. Any value but a whole number says nothing."""
    if not isinstance(code, int):
        return "unknown"
    return "failed" if code else "passed"


def _edit(path: str, arguments: Mapping[str, Any]) -> Event:
    """Make the event for one replacement in a file, or for the writing of all of it."""
    after = arguments.get("new_string") or arguments.get("content") or arguments.get("contents")
    return Event(kind="edit", path=path, before=text_in(arguments.get("old_string")), after=text_in(after))
