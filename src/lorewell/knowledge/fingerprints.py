"""Recognising an error again, on another day or machine.

Times, paths, addresses and ids are masked. Status, errno and exit codes are not: they say what went wrong.
"""

import hashlib
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from http import HTTPStatus

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_PYTHON_FRAME = re.compile(r'File "[^"\n]*", line \d+(?:, in (\S+))?')
_AT_FRAME = re.compile(
    r"(?:^\s*|\t|  )at (?:async |new )?(?:(?:\S+/)?([\w$.<>]+) ?(?:\[as \w+\] )?\(.*\)|\S+:\d+:\d+)[^(\n]*$"
)
_RAISED = re.compile(r"(?:[a-z_$][\w$]*\.)*[\w$]*(?:Error|Exception|Throwable)\b(?: \[\w+\])?(?::|$)")
_RUNTIME_FRAME = re.compile(r"\(node:|\(internal/|at (?:java|jdk|sun)\.")
_MOST_FRAMES, _MOST_WORDS = 5, 400

_CODES = [
    re.compile(pattern)
    for pattern in (
        r"(?i)(?:\b|_)(?:status|errno|winerror|exit(?:ed)?|signal|sqlstate|rc|returned"
        r"|HTTP(?:/[\d.]+)?|(?:os |http )?error)"
        r"(?:[ _]?(?:code|status|value|with|of))*[\"'\s:=(\[#]{1,4}(-?\d[\dA-Z]{0,4})(?![\w-]|[.:,/]\d)",
        r"(?i)code[\"'\s:=(]{1,4}(-?\d{1,5})(?![\w-]|[.:,/]\d)",
        r"\b((?:E|TS|CS|CA|LNK|MSB|NU|ORA-|SQL)\d{3,5}|0x(?:800[47]|C000)[0-9A-Fa-f]{4})\b",
        r"\b(E(?:ACCES|ADDRINUSE|CONN[A-Z]+|EXIST|MFILE|NO[A-Z]+|PERM|PIPE|TIMEDOUT)|SIG[A-Z]{3,4})\b",
    )
]
_ABOUT_HTTP = re.compile(
    r"(?i)http|\b(?:get|post|put|patch|delete) /|request|respon|upstream|\bapi\b|\burl\b|server error"
)
_BARE_STATUS = re.compile(
    r"(?<![\w.:,/=#-])(?<!line )(?<!port )(?<!pid )([45]\d\d)(?![\w/-]|[.:,]\d| ?(?:ms|s|sec\w*|bytes)\b)"
)
_STATUSES = {str(status.value): status.phrase for status in HTTPStatus}

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_VARYING = re.compile(
    "|".join(
        (
            rf"\b{_MONTH} +\d\d? [\d:]{{8}} \S+(?= [^\s:]+(?: \(.*?\))?:)",  # syslog's time, with the host after it
            rf"\b(?:{_DAY},? +)?(?:\d\d?[ /-])?{_MONTH}[ /-]+\d+",
            r"\b(?:UTC|GMT|[ECMP][SD]T|CES?T|[AP]M)\b",
            r"\b[a-z][\w+.-]{1,20}://[^\s\"'<>)]+",
            r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+",
            r"\"(?:[A-Za-z]:[\\/]|~?/)[^\"\n]*\"|'(?:[A-Za-z]:[\\/]|~?/)[^'\n]*'",  # a quoted path may hold spaces
            r"(?:\b[A-Za-z]:[\\/]|(?<![\w)])(?:~|\.\.?)?/|\b[\w.-]{1,64}[\\/](?=[\w.-]+[\\/.]))[^\s\"'(),;:\]]+",
            r"\b[\w-]{1,63}(?:\.[\w-]+){0,8}\."
            r"(?:(?:com|net|org|edu|gov)(?:\.[a-z]{2})?|io|dev|local|internal|[a-z]{2}(?=:\d))(?::\d+)?(?!\.?\w)",
            r"\b[A-Za-z][\w.-]{0,200}:\d{2,5}\b|\blocalhost\b",
            r"\b[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){3,}",
            r"\b(?=[\w-]{0,64}\d)\w{1,64}(?:-\w+)+",
            r"\b(?![A-Za-z_]{3,}\d{1,2}[A-Za-z_]*\b)[A-Za-z_]{0,64}\d\w*",  # but not a name such as psycopg2 or utf8
            r"\b[a-f]{8,}\b",
        )
    )
)
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]\w*")
_NAMED = re.compile(
    r"""(?i:module|package|named) ['"`‘]([\w.@][\w.@/-]{0,80})['"`’]|(?<![\w=])['"`‘]([A-Za-z_][\w.-]{0,60})['"`’]"""
    r"|(?<![\w/.])((?:[a-z]\w*/){2,}[A-Z][\w$]*)(?![\w/.])"  # a Java class, which is no path
)
_LIKE_AN_ID = re.compile(r"(?:\d\D*){3}|[_-]\d+$|\.(?:com|net|org|io|local|internal)$")
_LEVEL = re.compile(
    r"(?i)^(?:[\W\d]*?(?:\b(?:error|fatal|critical|warn(?:ing)?|uncaught)\b|\[[\w .-]{1,40}\])[\s:\]-]*)+"
)
_PYTEST = re.compile(rf"(?m)^E {{3,}}({_RAISED.pattern}.*)")
_UNITS = re.compile(r"(?i)(?<=\d) ?(?:[kmgt]i?b|bytes?|[mnu]?s|secs?|seconds?|minutes?)\b")
_ALIKE = 0.94


@dataclass(frozen=True)
class Fingerprint:
    headline: str
    """What went wrong, as it was written: a traceback's exception, or else the whole message."""
    words: tuple[str, ...]
    """The headline's, without those that vary."""
    codes: frozenset[str]
    names: frozenset[str]
    """What it quotes, such as the module that is missing."""
    frames: tuple[str, ...]
    """The innermost functions of its traceback, innermost first."""
    cause: tuple[str, ...]
    """The words of the exception that led to it, or of the lines that give its details."""

    @property
    def digest(self) -> str:
        parts = self.words or self.headline, sorted(self.codes), sorted(self.names), self.frames[:1], self.cause
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]

    def likeness(self, other: "Fingerprint") -> float:
        """From 0 to 1, by their words in order."""
        if not (self.words and other.words):
            return float(self.headline == other.headline)
        return SequenceMatcher(None, self.words, other.words, autojunk=False).ratio()

    def same_as(self, other: "Fingerprint") -> bool:
        """One message raised in unrelated code is two errors. A message without its traceback may be either."""
        if self.frames and other.frames and self.frames[0] not in other.frames and other.frames[0] not in self.frames:
            return False
        same_cause = self.cause == other.cause or not (self.cause and other.cause)
        return same_cause and (self.codes, self.names) == (other.codes, other.names) and self.likeness(other) >= _ALIKE


@lru_cache(maxsize=2048)
def fingerprint(message: str) -> Fingerprint:
    headline, frames, cause = _parts(_COLOURS.sub("", message).replace("\r\n", "\n").strip())
    codes = {code.upper() for pattern in _CODES for code in pattern.findall(headline)}
    for status in filter(_STATUSES.__contains__, _BARE_STATUS.findall(headline)):
        if _ABOUT_HTTP.search(headline) or _STATUSES[status].lower() in headline.lower():
            codes.add(status)
    names = frozenset(name for found in _NAMED.findall(headline) if not _LIKE_AN_ID.search(name := "".join(found)))
    return Fingerprint(headline, _words(headline), frozenset(codes), names, tuple(frames[:_MOST_FRAMES]), _words(cause))


def _words(text: str) -> tuple[str, ...]:
    masked = _LEVEL.sub("", _VARYING.sub(" ", _UNITS.sub("", text)))
    return tuple(word.casefold() for word in _WORD.findall(masked))[:_MOST_WORDS]


def _parts(text: str) -> tuple[str, list[str], str]:
    """The headline, the frames and the cause."""
    if failures := _PYTEST.findall(text):
        return failures[-1], [], ""
    lines = text.split("\n")
    return _python(lines) or _node_or_java(lines) or (text, [], "")


def _python(lines: list[str]) -> tuple[str, list[str], str] | None:
    if not (at := [n for n, line in enumerate(lines) if _PYTHON_FRAME.search(line)]):
        return None
    # A frame is indented by two. Whatever is before that, such as a log's time, starts every line.
    margin = max(lines[at[-1]].index('File "') - 2, 0)

    def below(frame: int) -> list[str]:
        return [line[margin:] for line in lines[frame + 1 :] if line[margin : margin + 1].strip()]

    if not (last := below(at[-1])):
        return None
    frames = [name for n in reversed(at) for name in _PYTHON_FRAME.findall(lines[n]) if name and name[0] != "<"]
    cause = last[1:5] if re.search(r"validation errors? for|:$", last[0]) else []
    if (first := below(at[0])[0]) != last[0]:
        cause.append(first)
    return last[0].strip(), frames, "\n".join(cause)


def _node_or_java(lines: list[str]) -> tuple[str, list[str], str] | None:
    if not (at := {n: match for n, line in enumerate(lines) if (match := _AT_FRAME.search(line))}):
        return None
    above = lines[: min(at)]
    headline = "\n".join(above[max((n for n, line in enumerate(above) if _RAISED.search(line)), default=0) :])
    frames = [
        re.sub(r"\$\d+", "", match[1].rpartition(".")[2])
        for n, match in at.items()
        if match[1] and not match[1].endswith(">") and not _RUNTIME_FRAME.search(lines[n])
    ]
    causes = re.findall(r"(?:Caused by|\[cause\]): (.*)", "\n".join(lines))
    start = raised.start() if (raised := _RAISED.search(headline)) else 0
    return (headline[start:].strip(), frames, "".join(causes[-1:])) if headline.strip() else None
