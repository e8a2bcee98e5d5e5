"""Finding the credentials that show by their place: in a URL, a header, or the arguments of a certain command."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lorewell.text import credential_values
from lorewell.text.credential_keys import Span, looks_random
from lorewell.text.credential_values import BARE, GAP, QUOTED, VALUE, Value

_ARGUMENTS = r"(?:[^\n|;&]|&(?=\w)|(?<=\\)\n){0,300}?"
_FLAG = r"""(?<=[\s"'])"""
_AUTHORIZATION = r"""(?i)authorization\\?["']?\]? ?(?::|=>?|,) {0,4}\[?(?:b?\\?["'])?"""
_SCHEMES = r"basic|bearer|token|bot|apikey|api-key|key|negotiate|ntlm|ssws"
_COOKIE_HEADER = r"""(?i)(?:cookie\\?["']?(?::|=>?|,)|--cookie) {0,4}\[?(?:b?\\?["'])?([^\n"'\\]++)"""
_COOKIE_ATTRIBUTES = ("path", "domain", "expires", "max-age", "samesite")
# One of MySQL's programs as it is run: not as the end of a folder's path, and with a flag within the next three words.
_MYSQL_COMMAND = (
    r"(?:(?<![\w/.-])|(?<=bin/)|(?<=\./))(?:mysql|mariadb)"
    r"[_-]?(?:dump|admin|import|check|show|sh|pump|binlog|slap|upgrade)?"
    rf"""(?:\.exe)?(?=(?:{GAP}["']?[\w$]{{1,64}}){{0,2}}{GAP}["']?[-\\<])"""
)
_OTHER_PROGRAMS_FLAGS = ("-path", "-perm", "-print", "-print0", "-printf", "-prune", "-pthread", "-pipe", "-pedantic")


class _Place(NamedTuple):
    """A place where credentials are written."""

    cues: tuple[str, ...]
    """Lower-case texts, of which one must be present for the pattern to be tried."""
    pattern: str
    is_secret: Callable[[Value], bool]
    second_cue: str = ""
    """A text that must be present as well."""


def find(text: str) -> Iterator[Span]:
    """Find where the values start and end that stand in a credential's place, and are neither code nor prose."""
    lower = text.lower()
    for place in _PLACES:
        if place.second_cue in lower and any(cue in lower for cue in place.cues):
            yield from _secrets_at(place, text)
    if "cookie" in lower:
        yield from _cookies(text)


def _secrets_at(place: _Place, text: str) -> Iterator[Span]:
    """Find the secrets in one kind of place."""
    for match in re.finditer(place.pattern, text):
        value = Value.of(match)
        if not credential_values.is_placeholder(value) and place.is_secret(value):
            yield value.span


def _cookies(text: str) -> Iterator[Span]:
    """Find the values of cookies. Their names and attributes stay, as do short settings such as a language."""
    for header in re.finditer(_COOKIE_HEADER, text):
        for cookie in re.finditer(r"(?:^|; ?)(?P<name>[\w.-]++)=(?P<exact>[^\s;,]++)", header[1]):
            value = Value.of(cookie)
            if cookie["name"].lower() in _COOKIE_ATTRIBUTES or len(value.text) < credential_values.LEAST_TOKEN:
                continue
            if not credential_values.is_placeholder(value):
                yield header.start(1) + cookie.start("exact"), header.start(1) + cookie.end("exact")


def _always(value: Value) -> bool:
    return True


def _is_random(value: Value) -> bool:
    return looks_random(value.text)


def _is_url_password(value: Value) -> bool:
    """Tell a password from a port that is followed by a path with an at sign: `localhost:5173/@vite`."""
    return not re.match(r"\d{1,5}[/?#,]", value.text)


def _is_after_scheme(value: Value) -> bool:
    """Tell what follows `Authorization: Basic` from prose, and from a challenge such as `realm=shop`."""
    if not value.following.startswith(("\r", "\n", '"', "'", "\\")):
        return credential_values.is_token(value)
    if value.text in ("token", "credentials") or credential_values.says_nothing(value.text):
        return False
    return not re.fullmatch(r"\w+=.*[^=]", value.text)


def _is_port_mapping(value: Value) -> bool:
    """Recognise what Docker's -p takes: `3306:3306`, `127.0.0.1:3306:3306/tcp`."""
    return bool(re.fullmatch(r"[\d.]+(?::\d+){1,2}(?:/tcp|/udp)?", value.text))


def _is_login_password(value: Value) -> bool:
    return credential_values.is_argument(value) and not _is_port_mapping(value)


def _is_mysql_password(value: Value) -> bool:
    """Tell a password from another program's flag, where mysql was only the name of a folder or a container."""
    return f"-p{value.text}" not in _OTHER_PROGRAMS_FLAGS and not _is_port_mapping(value)


def _after_command(commands: str, flag: str) -> str:
    """Write the pattern of a short flag's value, which is a password only to certain commands."""
    return rf"\b(?:{commands})\b{_ARGUMENTS}{_FLAG}{flag}{VALUE}"


def _after_user(commands: str, flag: str) -> str:
    """Write the pattern of the password in a flag's `user:password`. To other commands that is a user and a group."""
    return _after_command(commands, rf"""(?:{flag})(?:{GAP}|=)?["']?[^\s:"']{{0,128}}:(?!\d{{1,5}}\b|\$\()""")


_PLACES = (
    # Headers
    _Place(cues=("authorization",), pattern=rf"{_AUTHORIZATION}(?:{_SCHEMES}) {BARE}", is_secret=_is_after_scheme),
    _Place(cues=("authorization",), pattern=rf"{_AUTHORIZATION}{BARE}", is_secret=credential_values.is_token),
    _Place(cues=("bearer ",), pattern=rf"\b[Bb]earer {BARE}", is_secret=credential_values.is_token),
    # URLs and connection strings
    _Place(
        cues=("://",),
        second_cue="@",
        pattern=r"""://[^\s:/"'\[]{0,128}:(?P<exact>[^\s/"]{1,2048}|[^\s@"']{1,128})@(?=[\w\[/$%{<])""",
        is_secret=_is_url_password,
    ),
    _Place(
        cues=("://",),
        second_cue="@",
        pattern=r"://(?P<exact>[\w-]{20,256})(?::|:x-oauth-basic)?@",
        is_secret=_is_random,
    ),
    _Place(cues=("@tcp(", "@unix("), pattern=r"\w:(?P<exact>[^\s:]{1,128})@(?:tcp|unix)\(", is_secret=_always),
    _Place(
        cues=("sqlplus", "jdbc:oracle"),
        pattern=r"(?:sqlplus (?:-\w+ )?|jdbc:oracle:\w+:)\w+/(?P<exact>[^\s@]{1,128})",
        is_secret=_always,
    ),
    _Place(
        cues=("hooks.slack.com", "/api/webhooks/"),
        pattern=r"(?:hooks\.slack\.com/services/\w+/\w+|/api/webhooks/\d+)/(?P<exact>[\w-]{16,})",
        is_secret=_always,
    ),
    _Place(cues=("telegram.org/bot",), pattern=r"api\.telegram\.org/bot(?P<exact>\d+:[\w-]+)", is_secret=_always),
    # Commands
    _Place(
        cues=("mysql", "mariadb"),
        second_cue="-p",
        pattern=rf"""{_MYSQL_COMMAND}{_ARGUMENTS}{_FLAG}-p(?!["'],){VALUE}""",
        is_secret=_is_mysql_password,
    ),
    _Place(
        cues=("login", "mongo"),
        second_cue="-p",
        pattern=_after_command(
            r"(?:docker|podman|az|oc|cf|registry)\W{1,4}login|mongo(?:sh|dump|restore|export|import)",
            rf"-p{GAP}?",
        ),
        is_secret=_is_login_password,
    ),
    _Place(cues=("twine",), pattern=_after_command("twine", f"-p{GAP}?"), is_secret=_is_login_password),
    _Place(cues=("sshpass",), pattern=rf"""sshpass(?: -v)?{GAP}["']?-p{GAP}?{VALUE}""", is_secret=_always),
    _Place(cues=("redis-cli",), pattern=_after_command("redis-cli", f"-a{GAP}"), is_secret=_is_login_password),
    _Place(cues=("sqlcmd",), pattern=_after_command("sqlcmd", f"-P{GAP}?"), is_secret=_is_login_password),
    _Place(cues=("zip -p ",), pattern=rf"zip -P {VALUE}", is_secret=_is_login_password),
    _Place(cues=("ldap",), pattern=_after_command(r"ldap[a-z]+", f"-w{GAP}"), is_secret=_is_login_password),
    _Place(cues=(" pass:",), pattern=rf"-pass(?:in|out|word)? pass:{VALUE}", is_secret=_always),
    _Place(
        cues=("curl",),
        second_cue="-",
        pattern=_after_user("curl", r"--(?:proxy-)?user(?!-)|-[A-Za-z]{0,4}[uU]"),
        is_secret=_always,
    ),
    _Place(
        cues=("http ", "https ", "xh "),
        second_cue="-a",
        pattern=_after_user(r"(?:https?|xh)(?= )", "--auth(?!-)|-a"),
        is_secret=_always,
    ),
    _Place(  # to any other command, `--user app:app` is a user and a group
        cues=("--user", "--auth"),
        second_cue=":",
        pattern=rf"""--(?:user|auth)(?:{GAP}|=)["']?[\w.@-]{{1,128}}:{VALUE}""",
        is_secret=credential_values.is_token,
    ),
    _Place(
        cues=("--password-stdin", "sudo -s", "--with-token"),
        pattern=rf"\becho (?:-n )?{VALUE} ?\|{_ARGUMENTS}(?:--password-stdin|sudo -S|--with-token)",
        is_secret=_always,
    ),
    _Place(
        cues=("chpasswd",),
        pattern=r"""\becho ["']?\w{1,64}:(?P<exact>[^\s"']{1,128})["']? ?\| ?(?:sudo )?chpasswd""",
        is_secret=_always,
    ),
    # Files and code
    _Place(
        cues=("identified ", "password '"),
        pattern=rf"(?i)\b(?:identified (?:with \w+ )?by|(?:with|encrypted|login|(?:user|role) \S{{1,64}}) password) "
        rf"(?!`){QUOTED}",
        is_secret=_always,
    ),
    _Place(
        cues=("machine ",),
        second_cue="password",
        pattern=rf"\bmachine \S+\s+login \S+\s+password {VALUE}",
        is_secret=_always,
    ),
    _Place(  # a line of .pgpass
        cues=(":5432:",), pattern=r":5432:[A-Za-z_*][\w-]{0,62}:[\w*-]{1,63}:(?P<exact>[^\s\"']+)", is_secret=_always
    ),
    _Place(
        cues=("password>", "secret>", "token>", "key>"),
        pattern=r"(?i)<\w{0,20}(?:password|secret|token|apikey)>(?P<exact>[^<\s]{1,512})</",
        is_secret=_always,
    ),
    _Place(
        cues=("auth=(", "basicauth("),
        pattern=rf"""(?:auth=|BasicAuth)\(["'][^"'\n]{{0,128}}["'], ?{QUOTED}""",
        is_secret=_always,
    ),
    _Place(
        cues=("password(", "apikey("),
        pattern=rf"(?:\b(?:set|with)_?|\.)(?i:password|apikey)\({QUOTED}\)",
        is_secret=_always,
    ),
    # Prose, as in a prompt
    _Place(
        cues=("password ", "passphrase "),
        second_cue=" is ",
        pattern=rf"(?i)pass(?:word|phrase)(?: (?:for|of|to)(?: \S{{1,64}}){{1,3}}?)? is:? {VALUE}",
        is_secret=credential_values.is_token,
    ),
    _Place(
        cues=("password ", "token ", "secret ", " key "),
        pattern=rf"(?i)\b(?:password|token|secret|(?:api|access|secret|license) key)(?: is:?)? {VALUE}",
        is_secret=credential_values.is_random_key,
    ),
)
