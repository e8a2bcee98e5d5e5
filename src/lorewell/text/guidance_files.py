"""The files in which a team tells coding agents and contributors how to work, and the paths that each governs."""

import re
from contextlib import suppress

from lorewell.core.errors import InputError
from lorewell.text import front_matter, globs

GUIDANCE = "guidance"
"""The key of the tag on such a file's item."""

# Each has the folder that the file is about, with its last slash. Only the names of CONTRIBUTING vary in case: a page
# called agents.md is about agents, and not for them.
_PLAIN_FILE = re.compile(
    r"(?P<folder>(?:[^/]+/)*?)(?:(?:\.claude/)?CLAUDE\.md|AGENTS\.md|(?:\.gemini/)?GEMINI\.md|\.cursorrules"
    r"|\.github/copilot-instructions\.md|(?:\.github/|docs/)?(?i:contributing(?:\.(?:md|markdown|rst|adoc|txt))?))"
)
_CURSOR_RULE = re.compile(r"(?P<folder>(?:[^/]+/)*?)\.cursor/rules/.+\.mdc?")
_CLAUDE_RULE = re.compile(r"(?P<folder>(?:[^/]+/)*?)\.claude/rules/.+\.md")
_COPILOT_RULE = re.compile(r"(?P<folder>(?:[^/]+/)*?)(?:\.github/.+|(?<![^/])[^/]+)\.instructions\.md")
_FIELD_WITH_GLOBS = {_CURSOR_RULE: "globs", _CLAUDE_RULE: "paths", _COPILOT_RULE: "applyTo", _PLAIN_FILE: ""}

_HINT = re.compile(r"(?i)claude|agents|gemini|cursor|instructions|contributing")
_GLOB = re.compile(r"(?:\{[^{}]*\}|[^,\n])+")
_EVERYTHING = ("**", "**/*", "**/*.*")


def is_guidance(path: str) -> bool:
    """Say whether the file at a path in its repository is guidance."""
    return bool(_HINT.search(path)) and any(form.fullmatch(path) for form in _FIELD_WITH_GLOBS)


def governed_paths(path: str, text: str) -> tuple[str, ...]:
    """List what a file of guidance governs, as .gitignore patterns from its repository's top. No pattern means all."""
    for form, field in _FIELD_WITH_GLOBS.items():
        match = form.fullmatch(path)
        if match is None:
            continue
        folder = re.sub(r"[\[\]*?\\]", r"\\\g<0>", match["folder"])
        properties = front_matter.split_fenced(text).text
        stated = _globs_in(_field(properties, field)) if field else []
        is_for_all = _field(properties, "alwaysApply").lower() == "true" or not set(stated).isdisjoint(_EVERYTHING)
        if stated and not is_for_all:
            return tuple(_as_pattern(glob, folder, at_any_depth=form is _CURSOR_RULE) for glob in stated)
        return (f"/{folder}",) if folder else ()
    return ()


def _field(properties: str, name: str) -> str:
    """Return a field as it is written. Cursor writes `globs: *.ts`, which is no valid YAML."""
    match = re.search(rf"(?m)^{name}:(.*(?:\n[ \t\]-].*)*)", properties)
    if match is None:
        return ""
    return re.sub(r"(?m)\s#.*$", "", match[1]).strip()


def _globs_in(written: str) -> list[str]:
    """Read a list of globs in any of YAML's forms, or a text with commas between them. Braces are spelt out."""
    if written.startswith("[") and written.endswith("]"):
        written = written[1:-1]
    found = []
    for entry in _GLOB.findall(written):
        glob = entry.strip().removeprefix("- ").strip(" \"'")
        if glob not in ("", "null", "|", ">", ">-", "|-"):
            with suppress(InputError):  # it has too many alternatives
                found += sorted(globs.alternatives(glob))
    return list(dict.fromkeys(found))


def _as_pattern(glob: str, folder: str, *, at_any_depth: bool) -> str:
    """Write a glob that is relative to a folder as a pattern from the top. With `at_any_depth`, a bare name is."""
    negation = "!" if glob.startswith("!") else ""
    glob = glob.removeprefix("!")
    if at_any_depth and "/" not in glob.rstrip("/"):
        glob = f"**/{glob}"
    glob = glob.removeprefix("./").lstrip("/")
    if not folder and "/" in glob.rstrip("/"):
        return negation + glob
    return f"{negation}/{folder}{glob}"
