"""Turning a glob for paths into a regular expression that Python and PostgreSQL read in the same way."""

import re

from lorewell.core.errors import InputError, quote

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_TOKEN = re.compile(r"(?P<stars>\*+)|(?P<any>\?)|\[(?P<negated>[!^]?)(?P<members>[^\]]+)\]|.", re.DOTALL)
_MEMBER = re.compile(r"(.)(?:-(.))?", re.DOTALL)
_WILDCARD = re.compile(r"[*?\[]")
_ANY_FOLDERS = "(?:[^/]*/)*"
_MOST_ALTERNATIVES = 64
_MOST_STARS = 4
"""In one name, and of `**` in one glob. Each more can make a search many times as slow."""


def alternatives(glob: str) -> list[str]:
    """Spell out the choices in a glob's braces: `*.{js,ts}` is `*.js` and `*.ts`."""
    finished = []
    waiting = [glob]
    while waiting:
        next_glob = waiting.pop()
        braces = _BRACES.search(next_glob)
        if braces is None:
            finished.append(next_glob)
            continue
        for choice in braces[1].split(","):
            waiting.append(next_glob[: braces.start()] + choice + next_glob[braces.end() :])
        if len(finished) + len(waiting) > _MOST_ALTERNATIVES:
            raise InputError(f"The glob {quote(glob)} has over {_MOST_ALTERNATIVES} alternatives. Use fewer.")
    return list(dict.fromkeys(finished))


def split_at_wildcard(glob: str) -> tuple[str, str]:
    """Split a glob into the folders before its first wildcard, and the rest. Without a wildcard, the rest is empty."""
    wildcard = _WILDCARD.search(glob)
    if wildcard is None:
        return glob, ""
    rest_start = glob.rfind("/", 0, wildcard.start()) + 1
    return glob[:rest_start], glob[rest_start:]


def as_regex(glob: str, folder: str = "") -> str:
    """Translate a glob without braces. It matches a path from `folder` on, or a folder that the path is in.

    `folder` is taken as it is spelt. `*` and `?` stay inside one name, and `**` is any number of folders.
    """
    names = [name for name in glob.split("/") if name]
    while names and names[-1] == "**":
        names.pop()
    if names.count("**") > _MOST_STARS:
        raise InputError(f"The glob {quote(glob)} has ** over {_MOST_STARS} times. Use fewer.")

    pieces = [_escaped(name) + "/" for name in folder.split("/") if name]
    for name in names:
        pieces.append(_ANY_FOLDERS if name == "**" else _of_name(name) + "/")
    start = "".join(pieces)
    if not start:
        return "^[^/]"
    if glob.endswith(("/", "/**")):  # it asks for what is in a folder, and not for a file of that name
        return f"^{start}"
    return f"^{start.removesuffix('/')}(?:/|$)"


def _of_name(name: str) -> str:
    """Translate the glob for one name of a path."""
    pieces = []
    for token in _TOKEN.finditer(name):
        if token["stars"]:
            pieces.append("[^/]*")
        elif token["any"]:
            pieces.append("[^/]")
        elif token["members"]:  # web frameworks have files named like `[id].tsx`, so the brackets match themselves too
            pieces.append(f"(?:{_of_set(token)}|{_escaped(token[0])})")
        else:
            pieces.append(_escaped(token[0]))
    if pieces.count("[^/]*") > _MOST_STARS:
        raise InputError(f"The glob {quote(name)} has over {_MOST_STARS} stars in one name. Use fewer.")
    return "".join(pieces)


def _of_set(token: re.Match[str]) -> str:
    """Translate a set such as `[a-c]` or `[!_]`. A range that runs backwards is only its two ends."""
    members = []
    for low, high in _MEMBER.findall(token["members"]):
        dash = "-" if high and low <= high else ""
        members.append(_escaped(low) + dash + _escaped(high))
    opening = "[^/" if token["negated"] else "["
    return opening + "".join(members) + "]"


def _escaped(text: str) -> str:
    """Put a backslash before each ASCII punctuation mark."""
    return re.sub(r"[!-/:-@\[-^`{-~]", r"\\\g<0>", text)
