"""Naming the functions and classes that a commit touched, from the hunks of its patch."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from lorewell.core import builtin
from lorewell.core.errors import InputError
from lorewell.sources.history import plumbing
from lorewell.sources.history.log import Commit

FunctionsByPath: TypeAlias = dict[str, list[str]]

# Git has no rule of its own for JavaScript. These are POSIX expressions, of which the first rules lines out.
_JAVASCRIPT_HEADERS = "\n".join(
    [
        r"!^[[:space:]]*(if|for|while|switch|catch|return|else|await|new|throw)([^[:alnum:]_$]|$)",
        r"^[[:space:]]*(((export|default|async|abstract)[[:space:]]+)*(function|class|interface)[[:space:]*].*)$",
        r"^((export[[:space:]]+)?(const|let|var)[[:space:]].*(=>|function|\($).*)$",
        r"^[[:space:]]+(([a-z]+[[:space:]]+)*[[:alnum:]_$]+(<.*>)?\(([^'\"`(]*\)(:.*)?[[:space:]]*\{))$",
    ]
)
_SETTINGS = (
    f"core.attributesFile={builtin.FOLDER / 'gitattributes'}",
    "core.bigFileThreshold=512k",
    f"diff.lorewell-javascript.xfuncname={_JAVASCRIPT_HEADERS}",
)
_MODIFIER = (
    r"(?:export|default|async|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final|abstract|override"
    r"|open|unsafe|const|suspend|data|sealed)"
)
_KEYWORD = r"(?:defp?|defmodule|class|function\*?|func|fn|fun|struct|enum|trait|interface|module|sub|type)"
_DEFINITION = re.compile(rf"\s*(?:{_MODIFIER}\s+)*{_KEYWORD}\s+(?:\([^()]*\)\s*|self\.)?(\w+)[?!]?\s*(?:[(:<{{=\[]|$)")
_FUNCTION_IN_A_VARIABLE = re.compile(r"(?:export\s+)?(?:const|let|var)\s+(\w+)\b.*(?:=>|\bfunction\b|= \($)")
_NAME_IN_A_HEADER = re.compile(rf"\b{_KEYWORD}\s+(\w+)|\bimpl\b.*?(\w+)(?:<[^<>]*>)?\s*\{{|(\w+)\s*\(")
_PREAMBLE = ("@", "#", "//", "/*", "*")
"""How decorators and comments start, which belong to the definition below them."""
_LONGEST_LINE = 200


@dataclass(kw_only=True)
class _Hunk:
    """Some adjacent lines that a commit added or removed."""

    commit: str
    path: str
    header: str
    """The last line above them that git takes for a definition."""
    lines: list[str] = field(default_factory=list)


def read_functions(top: Path, commits: Sequence[Commit]) -> dict[str, FunctionsByPath]:
    """Return, by hash and by path, what each of some commits touched. A partial clone, lacking old texts, has none."""
    found: dict[str, FunctionsByPath] = {commit.hash: defaultdict(list) for commit in commits}
    if not commits:
        return found
    command = ["diff-tree", "--stdin", "--root", "-r", "--patch", "--unified=0", "--find-renames", "--diff-filter=d"]
    command += ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules"]
    try:
        patch = plumbing.run(top, *command, lines=[commit.comparison for commit in commits], settings=_SETTINGS)
    except InputError:
        return found
    for hunk in _hunks(os.fsdecode(patch), set(found)):
        names = found[hunk.commit][hunk.path]
        names += [name for name in dict.fromkeys(_names_in(hunk)) if name not in names]
    return found


def _hunks(patch: str, hashes: set[str]) -> list[_Hunk]:
    """Take apart the patches of some commits, each of which starts with its hash."""
    hunks = []
    commit = ""
    path = ""
    is_in_hunk = False
    for line in patch.split("\n"):
        if line.startswith("@@ "):
            hunks.append(_Hunk(commit=commit, path=path, header=line.partition(" @@")[2].strip()))
            is_in_hunk = True
        elif is_in_hunk and line.startswith(("+", "-")):
            hunks[-1].lines.append(line[1:_LONGEST_LINE].rstrip())
        elif line.startswith("+++ "):
            path = line.removeprefix("+++ b/").removesuffix("\t")
        elif line.startswith("diff --git "):
            is_in_hunk = False
        elif line in hashes:
            commit = line
    return hunks


def _names_in(hunk: _Hunk) -> Iterator[str]:
    """Yield the definition that a hunk starts inside, if it does, and then those that it adds, removes or changes."""
    statements = [line for line in hunk.lines if line and not line.lstrip().startswith(_PREAMBLE)]
    # Git names the definition above, which a new definition or a line at the margin is no part of.
    first = statements[0] if statements else max(hunk.lines, key=len, default="")
    if first[:1].isspace() and not _defined_by(first):
        in_header = _NAME_IN_A_HEADER.search(hunk.header)
        name = _defined_by(hunk.header) or (in_header[in_header.lastindex or 0] if in_header else "")
        if name:
            yield name
    yield from filter(None, map(_defined_by, statements))


def _defined_by(line: str) -> str:
    """Return the name that a line of code defines, or "" if it defines none."""
    match = _DEFINITION.match(line) or _FUNCTION_IN_A_VARIABLE.match(line)
    return match[1] if match else ""
