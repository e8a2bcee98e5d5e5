"""Recognising an error again, on another day or machine.

Times, paths, addresses and ids are masked. Status, errno and exit codes are not: they say what went wrong.
"""

import hashlib
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from http import HTTPStatus

from lorewell.knowledge import tracebacks
from lorewell.text import credentials

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_MOST_FRAMES = 5
_MOST_WORDS = 400

# Ways in which a message gives a code: after a word such as "status", after "code", as a compiler's, or by its name.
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
# What differs between two sightings of one error. Masking more changes the digests of the errors that it touches.
# Their stored solutions are then found only by search, and a repeated one gets a new item, so migrate their ids.
_VARYING = re.compile(
    "|".join(
        (
            rf"\b{_MONTH} +\d\d? [\d:]{{8}} \S+(?= [^\s:]+(?: \(.*?\))?:)",  # syslog's time, with the host after it
            rf"\b(?:{_DAY},? +)?(?:\d\d?[ /-])?{_MONTH}[ /-]+\d+",  # a date
            r"\b(?:UTC|GMT|[ECMP][SD]T|CES?T|[AP]M)\b",  # a time's zone
            r"\b[a-z][\w+.-]{1,20}://[^\s\"'<>)]+",  # a URL
            r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+",  # a mail address
            r"\"(?:[A-Za-z]:[\\/]|~?/)[^\"\n]*\"|'(?:[A-Za-z]:[\\/]|~?/)[^'\n]*'",  # a quoted path may hold spaces
            # a path
            r"(?:\b[A-Za-z]:[\\/]|(?<![\w)])(?:~|\.\.?)?/|\b[\w.-]{1,64}[\\/](?=[\w.-]+[\\/.]))[^\s\"'(),;:\]]+",
            # a host name
            r"\b[\w-]{1,63}(?:\.[\w-]+){0,8}\."
            r"(?:(?:com|net|org|edu|gov)(?:\.[a-z]{2})?|io|dev|local|internal|[a-z]{2}(?=:\d))(?::\d+)?(?!\.?\w)",
            r"\b[A-Za-z][\w.-]{0,200}:\d{2,5}\b|\blocalhost\b",  # a host with its port
            r"\b[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){3,}",  # an IPv6 or hardware address
            r"\b(?=[\w-]{0,64}\d)\w{1,64}(?:-\w+)+",  # an id with hyphens
            r"\b(?![A-Za-z_]{3,}\d{1,2}[A-Za-z_]*\b)[A-Za-z_]{0,64}\d\w*",  # a word with digits, but not psycopg2
            r"\b[a-f]{8,}\b",  # a hash without digits
        )
    )
)
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]\w*")
_QUOTED_NAME = re.compile(
    r"""(?i:module|package|named) ['"`‘]([\w.@][\w.@/-]{0,80})['"`’]|(?<![\w=])['"`‘]([A-Za-z_][\w.-]{0,60})['"`’]"""
    r"|(?<![\w/.])((?:[a-z]\w*/){2,}[A-Z][\w$]*)(?![\w/.])"  # a Java class, which is no path
)
_LIKE_AN_ID = re.compile(r"(?:\d\D*){3}|[_-]\d+$|\.(?:com|net|org|io|local|internal)$")
_LOG_LEVEL = re.compile(
    r"(?i)^(?:[\W\d]*?(?:\b(?:error|fatal|critical|warn(?:ing)?|uncaught)\b|\[[\w .-]{1,40}\])[\s:\]-]*)+"
)
_UNITS = re.compile(r"(?i)(?<=\d) ?(?:[kmgt]i?b|bytes?|[mnu]?s|secs?|seconds?|minutes?)\b")
_LEAST_LIKENESS = 0.94


@dataclass(frozen=True, kw_only=True)
class Fingerprint:
    """What stays the same in an error from one sighting to the next."""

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
        """A short hash. The ids of stored solutions start with it, so a change to it needs a migration."""
        parts = (self.words or self.headline, sorted(self.codes), sorted(self.names), self.frames[:1], self.cause)
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]

    @property
    def id_prefix(self) -> str:
        """How the ids of the error's solutions start."""
        return f"error:{self.digest}/"

    def likeness(self, other: "Fingerprint") -> float:
        """Measure how alike two errors are, from 0 to 1, by their words in order."""
        if not self.words or not other.words:
            return 1.0 if self.headline == other.headline else 0.0
        return SequenceMatcher(None, self.words, other.words, autojunk=False).ratio()

    def same_as(self, other: "Fingerprint") -> bool:
        """Say whether two messages are the same error.

        One message that is raised in unrelated code is two errors. Without its traceback or cause, it may be either.
        """
        if self.frames and other.frames and self.frames[0] not in other.frames and other.frames[0] not in self.frames:
            return False
        if self.cause and other.cause and self.cause != other.cause:
            return False
        if self.codes != other.codes or self.names != other.names:
            return False
        return self.likeness(other) >= _LEAST_LIKENESS


@lru_cache(maxsize=2048)
def fingerprint(message: str) -> Fingerprint:
    """Take the fingerprint of an error as it was printed, with any traceback."""
    text = _COLOURS.sub("", message).replace("\r\n", "\n").strip()
    error = tracebacks.parse(text)
    return Fingerprint(
        headline=error.headline,
        words=_lasting_words(error.headline),
        codes=_codes(error.headline),
        names=_quoted_names(error.headline),
        frames=error.frames[:_MOST_FRAMES],
        cause=_lasting_words(error.cause),
    )


def _codes(headline: str) -> frozenset[str]:
    """Find the codes in a message. A bare number such as 404 counts only if the message shows it to be HTTP's."""
    codes = set()
    for pattern in _CODES:
        for code in pattern.findall(headline):
            codes.add(code.upper())
    for status in _BARE_STATUS.findall(headline):
        if status not in _STATUSES:
            continue
        if _ABOUT_HTTP.search(headline) or _STATUSES[status].lower() in headline.lower():
            codes.add(status)
    return frozenset(codes)


def _quoted_names(headline: str) -> frozenset[str]:
    """Find the names that a message quotes, leaving out those that look like an id or a host."""
    names = set()
    for groups in _QUOTED_NAME.findall(headline):
        name = "".join(groups)  # only one of the pattern's groups has matched
        if not _LIKE_AN_ID.search(name):
            names.add(name)
    return frozenset(names)


def _lasting_words(text: str) -> tuple[str, ...]:
    """List a message's words, without its log level, its units and all that varies between sightings."""
    text = text.replace(credentials.MARKER, "0")  # a secret varies as a number does
    text = _UNITS.sub("", text)
    text = _VARYING.sub(" ", text)
    text = _LOG_LEVEL.sub("", text)
    return tuple(word.casefold() for word in _WORD.findall(text)[:_MOST_WORDS])
