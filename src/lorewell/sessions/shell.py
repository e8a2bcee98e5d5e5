"""What a shell command line does, as far as its words show: what it checks, and what it reads.

Agents seldom repeat a command letter for letter. They add `cd`, `-q` or `| tail`, so those must not count.
"""

import re
import shlex
from binascii import crc32
from functools import lru_cache
from typing import NamedTuple

_LONGEST_PARSED = 10_000
_HERE_DOCUMENT = re.compile(
    r"<<-? *(['\"]?)(?P<end>[A-Za-z_]\w*)\1(?P<rest>.*)(?P<body>(?s:.*?))(?:\n[ \t]*(?P=end)$|\Z)", re.MULTILINE
)
_NOISE = re.compile(r"\\\n|\d?>&\d|[\d&]?> */dev/null|^[ \t]*#.*", re.MULTILINE)
_PUNCTUATION = "();<>|&\n"
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_LAUNCHER = re.compile(
    r"(?:(?:uv|poetry|pdm|pipenv|hatch) run|(?:bundle|npm|pnpm) exec|python -m|npx|bunx|uvx|sudo|time|env|timeout \S+) "
)
_ONLY_ABOUT_OUTPUT = re.compile(
    r"-[qvxs]+|-r[a-zA-Z]|--(?:quiet|verbose|silent|no-header|nocapture|no-colou?r|(?:tb|colou?r|reporter|maxfail)=.*)|--"
)

_SHOWING_FILES = ("cat", "bat", "head", "tail", "sed", "nl", "less", "more", "Get-Content")
_LOOKING = (
    *_SHOWING_FILES,
    *("ls", "tree", "find", "fd", "grep", "egrep", "rg", "ag", "wc", "stat", "file", "diff", "du", "df", "ps", "lsof"),
    *("awk", "jq", "sort", "uniq", "cut", "tr", "tee", "echo", "printf", "pwd", "which", "type", "printenv", "date"),
    *("cd", "pushd", "popd", "sleep", "test", "[", "true", "exit", "set", "lorewell"),
)
_GIT_LOOKING = ("status", "diff", "log", "show", "blame", "grep", "branch", "rev-parse", "ls-files", "remote")
_PACKAGES_LOOKING = ("list", "ls", "show", "freeze", "view", "--version", "--help")
_TEST_RUNNERS = ("pytest", "unittest", "jest", "vitest", "rspec", "go test", "cargo test", "npm test")


class _Call(NamedTuple):
    """One program in a command line."""

    words: tuple[str, ...]
    """Without the variables that are set before it, and with only the last part of the program's path."""
    writes: bool
    """Whether its output goes into a file."""
    then: str
    """What joins it to the next, such as `&&` or `|`."""


class Script(NamedTuple):
    """What a command line does."""

    check: tuple[str, ...]
    """The last program that does any work, with the arguments that say what it works on. Empty if all only look."""
    start: str
    """All that is written before the check's arguments, such as `cd web && CI=1 npx jest`."""
    folder: str
    """The name of the folder that it changes to, if it does."""
    does_more: bool
    """Whether it does other work too, before its check."""
    hides_exit: bool
    """Whether it ends with another program's exit code than the check's, as `make | tail` does."""
    shown_files: tuple[str, ...]
    """The words that may name files that it prints."""
    written_files: tuple[str, ...]
    """The words that may name files that it writes to."""
    commits: bool


@lru_cache(256)
def parse(command: str) -> Script:
    """Work out what a command line does."""
    command = _HERE_DOCUMENT.sub(_as_one_word, command)[:_LONGEST_PARSED]
    calls = _calls(command)
    working = [number for number, call in enumerate(calls) if _does_work(call)]
    check: tuple[str, ...] = ()
    hides_exit = False
    if working:
        check = _essential_words(calls[working[-1]].words)
        hides_exit = any(call.then != "&&" for call in calls[working[-1] : -1])

    folder = ""
    shown_files: list[str] = []
    for call in calls:
        if call.words[0] == "cd":
            folder = call.words[-1].rstrip("/")
        elif call.words[0] in _SHOWING_FILES and not _does_work(call):
            names = [word for word in call.words[1:] if not word.startswith("-")]
            shown_files += names
            if folder:  # some clients give the folder from before the command, and some that from after it
                shown_files += [f"{folder}/{name}" for name in names]
    return Script(
        check=check,
        start=_start_of(command, check),
        folder=folder.rpartition("/")[2],
        does_more=len(working) > 1,
        hides_exit=hides_exit and "pipefail" not in command,
        shown_files=tuple(shown_files),
        written_files=tuple(
            word for call in calls if _writes_files(call) or call.words[0] == "tee" for word in call.words[1:]
        ),
        commits=any(call.words[0] == "git" and "commit" in call.words for call in calls),
    )


def covers(later: Script, earlier: Script) -> bool:
    """Say whether a later command checks all that an earlier one did: it is the same, or runs those tests and more."""
    if later.folder and earlier.folder and later.folder != earlier.folder:
        return False
    if later.check == earlier.check:
        return bool(later.check)
    later_tests = _tests_named(later.check)
    earlier_tests = _tests_named(earlier.check)
    if later_tests is None or earlier_tests is None or later.check[0] != earlier.check[0]:
        return False
    if any(word.startswith("-") for word in later_tests):  # it may choose among the tests
        return False
    if not later_tests or later_tests == ("./...",):
        return True
    earlier_places = [word for word in earlier_tests if "/" in word or "." in word]
    starts = tuple(test.rstrip("/") + boundary for test in later_tests for boundary in ("/", "::", "["))
    return bool(earlier_places) and all(place in later_tests or place.startswith(starts) for place in earlier_places)


def _calls(command: str) -> list[_Call]:
    """Cut a command line into its programs."""
    calls = []
    words: list[str] = []
    writes = False
    for token in [*_tokens(command), ";"]:
        is_punctuation = bool(token) and not token.strip(_PUNCTUATION)
        if not is_punctuation:
            if words or not _ASSIGNMENT.match(token):
                words.append(token)
        elif ">" in token:
            writes = True
        elif "<" not in token:
            if words:
                program = words[0].rpartition("/")[2]
                calls.append(_Call(words=(program, *words[1:]), writes=writes, then=token.strip("()\n")))
            words = []
            writes = False
    return calls


def _as_one_word(here_document: re.Match[str]) -> str:
    """Replace a here-document by a word that differs if its text does."""
    return f" {crc32(ascii(here_document['body']).encode()):x}{here_document['rest']}"


def _tokens(command: str) -> list[str]:
    """Cut a command line into words and punctuation."""
    command = _NOISE.sub(" ", command)
    lexer = shlex.shlex(command, posix=True, punctuation_chars=_PUNCTUATION)
    lexer.whitespace = " \t\r"
    lexer.whitespace_split = True
    lexer.commenters = ""
    try:
        return list(lexer)
    except ValueError:  # a quotation is not closed, or this is another shell's syntax
        return command.split()


def _writes_files(call: _Call) -> bool:
    """Say whether a program's output goes into a file, or it edits one in place."""
    is_in_place = call.words[0] == "sed" and any(word.startswith(("-i", "--in-place")) for word in call.words)
    return call.writes or is_in_place


def _does_work(call: _Call) -> bool:
    """Say whether a program may change something or check something, and does not merely look."""
    program, *arguments = call.words
    if program == "git":
        return not any(word in _GIT_LOOKING for word in arguments[:3])
    if program in _LOOKING:
        return _writes_files(call)
    return not (arguments and arguments[0] in _PACKAGES_LOOKING)


def _essential_words(words: tuple[str, ...]) -> tuple[str, ...]:
    """Reduce a call to its program and what that works on: no launcher, and no flag that only changes the output."""
    remaining = list(words)
    while True:
        remaining[0] = re.sub(r"(?<=^python)[\d.]+$|(?<=^pip)[\d.]+$", "", remaining[0].rpartition("/")[2])
        launcher = _LAUNCHER.match(" ".join(remaining))
        length = len(launcher[0].split()) if launcher else 0
        if not 0 < length < len(remaining):
            break
        remaining = remaining[length:]
    if remaining[:3] == ["npm", "run", "test"]:
        del remaining[1]
    return tuple(word for word in remaining if not _ONLY_ABOUT_OUTPUT.fullmatch(word))


def _start_of(command: str, check: tuple[str, ...]) -> str:
    """Return a command line up to the end of its check's program."""
    if not check:
        return ""
    mentions = list(re.finditer(rf"(?<![\w.-]){re.escape(check[0])}[\d.]*(?!\S)", command))
    return command[: mentions[-1].end()] if mentions else ""


def _tests_named(check: tuple[str, ...]) -> tuple[str, ...] | None:
    """Return the arguments of a test runner, or None if the check is not one."""
    for length in (1, 2):
        if " ".join(check[:length]) in _TEST_RUNNERS:
            return check[length:]
    return None
