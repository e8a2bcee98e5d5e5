"""Finding the credentials that show by their place: after a name or a flag, in a header, or in a URL."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lorewell.text.credential_keys import Span, looks_random

# A value is in quotes, which JSON may have escaped, or else runs to the next space.
_QUOTED = r"""[bru]?(?P<quote>\\{0,3}["'`])(?P<quoted>(?>(?:(?!(?P=quote))\\?.){1,4096}))(?P=quote)"""
_BARE = r"""["']?(?P<bare>[^\s"'`\\]++)"""
_VALUE = rf"(?:{_QUOTED}|{_BARE})"
# Between a command's arguments, also where an error shows them as a list.
_GAP = r"""(?:[ \t]{1,8}|["'], ?(?=["']))"""
_ARGUMENTS = r"(?:[^\n|;&]|(?<=\\)\n){0,300}?"
_FLAG = r"""(?<=[\s"'])"""

_PASSWORD_NAME = r"pass(?:word|wd|phrase)|pwd"
_KEY_KINDS = r"api|access|secret|private|account|signing|encryption|master|license|client|app|auth|subscription"
_TOKEN_NAME = rf"secret|token|(?:{_KEY_KINDS})[_-]?key(?:_base|-data)?|credentials?|(?<![a-z])(?:pass|pw|auth)"
_URL_ONLY_NAME = r"(?<=[?&-])(?:sig|signature)|(?<=[?&])key|_key|sessionid"
_ASSIGNS = r"""(?:\\{0,3}["']\]?)?(?P<sign>[ \t]{0,20}(?:=>|:=|=(?!=)|:(?!:))[ \t]{0,20})"""

_PLACEHOLDER = (
    r"\[masked\].*|\W+|[xX]{3,}|\$[A-Za-z_]+|\$[A-Z_0-9]+|\$[{(].*|\$env:.*|[#%]?\{.*|<[^>]*>?\W*|%\(?\w*\)?[sdrv%]\W*"
    r"|\[.*|\(.*|(?i:your[_ -].*|redacted|filtered|hidden)"
)
_NO_VALUE = (
    r"(?i)none|null|nil|undefined|true|false|yes|no|on|off|str|string|bytes|bool|boolean|int|any|text|optional|required"
    r"|missing|empty|unset|invalid|incorrect|wrong|expired|value|new|await|lambda|self|this|not"
)
_PROSE = (
    r"a|an|and|argument|are|as|at|but|can|flag|for|from|has|if|in|instead|is|it|must|of|option|or|parameter|requires"
    r"|should|so|that|the|to|was|when|which|will|with"
)
_NAME_IN_CODE = r"[&*@:$!]{0,2}[A-Za-z_]\w*(?:(?:\??\.|->|::)[A-Za-z_]\w*)*"
_NAMES_A_CREDENTIAL = r"(?i)pass|pw|secret|token|key|auth|cred"
_COOKIE_HEADER = r"""(?i)(?:cookie\\?["']?(?::|=>?|,)|--cookie) {0,4}\[?(?:b?\\?["'])?([^\n"'\\]++)"""
_LEAST_TOKEN = 8
_LEAST_KEY = 16


class _Value(NamedTuple):
    """What stands in a credential's place."""

    text: str
    start: int
    is_quoted: bool
    following: str
    """The character after it; a line end at the end of the text."""


class _Place(NamedTuple):
    """A place where credentials are written."""

    cues: tuple[str, ...]
    """Lower-case texts, of which one must be present for the pattern to be tried."""
    pattern: str
    is_secret: Callable[[re.Match[str], _Value], bool]


def find(text: str) -> Iterator[Span]:
    """Find where the values start and end that stand in a credential's place, and are neither code nor prose."""
    lower = text.lower()
    for place in _PLACES:
        if any(cue in lower for cue in place.cues):
            yield from _secrets_at(place, text)
    if "cookie" in lower:
        yield from _cookies(text)


def _secrets_at(place: _Place, text: str) -> Iterator[Span]:
    """Find the secrets in one kind of place."""
    pattern = re.compile(place.pattern)
    match = pattern.search(text)
    while match:
        value = _value_of(match)
        end = value.start + len(value.text)
        if value.text and not re.fullmatch(_PLACEHOLDER, value.text) and place.is_secret(match, value):
            yield value.start, end
        elif value.is_quoted:  # it may hold a name and a value of its own
            end = value.start
        match = pattern.search(text, max(end, match.start() + 1))


def _value_of(match: re.Match[str]) -> _Value:
    """Read the value from a match. One without quotes loses what belongs to the text around it."""
    groups = match.groupdict()
    if groups.get("quoted"):
        return _Value(text=match["quoted"], start=match.start("quoted"), is_quoted=True, following="")
    if groups.get("exact"):
        return _Value(text=match["exact"], start=match.start("exact"), is_quoted=False, following="")
    text = match["bare"].rstrip(",;.:)]}>")
    end = match.start("bare") + len(text)
    following = match.string[end : end + 1] or "\n"
    return _Value(text=text, start=match.start("bare"), is_quoted=False, following=following)


def _always(match: re.Match[str], value: _Value) -> bool:
    return True


def _is_argument(match: re.Match[str], value: _Value) -> bool:
    """Tell a flag's value from the next flag, and from the words of a help text."""
    if value.is_quoted:
        return not value.text.startswith("-")
    if value.text.startswith(("-", "/", "./", "~/")) or re.fullmatch(f"{_NO_VALUE}|{_PROSE}", value.text):
        return False
    return not re.fullmatch(r"[A-Z_]+|[A-Z][a-z]+", value.text) or value.following != " "


def _is_token(match: re.Match[str], value: _Value) -> bool:
    """Tell a token from the many other things that go by such names, such as a parser's tokens."""
    text = value.text
    if len(text) < _LEAST_TOKEN or re.search(r"[\s()\[\]{}<>]|://|^[.~]?/\w+/", text):
        return False
    if re.match(r"0x[0-9a-f]{1,16}$|[a-z]+\.[a-z]+\.[A-Za-z]+[.@/]", text):  # an address, or an object in a log
        return False
    if looks_random(text):
        return True
    if not value.is_quoted and re.fullmatch(_NAME_IN_CODE, text) and re.search(r"[_.]|::|->", text):
        return False
    return bool(re.search(r"\d", text) and re.search(r"[A-Za-z]", text))


def _is_assigned_secret(match: re.Match[str], value: _Value) -> bool:
    """Say whether what is assigned to a credential's name is the credential itself."""
    name = match["name"]
    if re.fullmatch(_NO_VALUE, value.text):
        return False
    if name.lower() == "pwd" and re.match(r"[/~]|[A-Za-z]:", value.text):  # the working directory
        return False
    if name == "passwd" and match.string[match.start() - 1 : match.start()] == "/":
        return False
    if name == "PASS" and match["sign"] == ": " and match.string[match.start() - 1 : match.start()] != "_":  # a test
        return False
    if match["url_only"]:
        return len(value.text) >= _LEAST_KEY and looks_random(value.text) and _is_token(match, value)
    is_variable = name.isupper() and match["sign"] == "="
    if match["password"] or (is_variable and not re.fullmatch(r"\d{1,7}|[.~]?/.*", value.text)):
        return _is_password(match, value)
    return _is_token(match, value)


def _is_password(match: re.Match[str], value: _Value) -> bool:
    """Tell a password, which may be any word, from code and prose."""
    text = value.text
    if value.is_quoted:
        is_sentence = re.fullmatch(r"[A-Z][a-z]*(?: [\w',-]+){2,}[.:!?]? ?", text)
        return not is_sentence and text == text.strip()
    if re.match(rf"{_NAME_IN_CODE}!?[(\[<]", text) and not looks_random(re.split(r"[(\[<]", text)[0]):
        return False
    if not re.fullmatch(_NAME_IN_CODE, text) or looks_random(text):
        return match["sign"] == "=" or not re.fullmatch(r"[A-Za-z]+[-/'][A-Za-z/-]+|\d{1,3}|\W\D*", text)
    if re.search(r"\.|->|::", text):
        return bool(re.search(r"\d$", text)) and not re.search(_NAMES_A_CREDENTIAL, text)
    if re.search(r"\d\d|\d[A-Za-z]", text):
        return True

    # One word: a weak password, or a variable.
    may_be_variable = "_" in text or len(text) <= 2 or re.search(_NAMES_A_CREDENTIAL, text) is not None
    if match["sign"] == "=":
        return value.following not in ",)" or not may_be_variable
    if may_be_variable:
        return match["name"].isupper() and ":" in match["sign"] and text.islower()
    return text[-1].isdigit() or (value.following in "\r\n" and text.islower())


def _is_url_password(match: re.Match[str], value: _Value) -> bool:
    """Tell a password from a port that is followed by a path with an at sign."""
    return not re.match(r"\d{1,5}[/?#,]", value.text)


def _is_random(match: re.Match[str], value: _Value) -> bool:
    return looks_random(value.text)


def _is_header_value(match: re.Match[str], value: _Value) -> bool:
    """Tell the credentials of an Authorization header from code that builds one, and from prose."""
    if match["scheme"] and value.following in "\r\n\"'\\":
        return not re.fullmatch(rf"{_NO_VALUE}|token|credentials|\w+=.*[^=]", value.text)
    return _is_token(match, value)


def _cookies(text: str) -> Iterator[Span]:
    """Find the values of cookies. Their names and attributes stay, as do short settings such as a language."""
    for header in re.finditer(_COOKIE_HEADER, text):
        for cookie in re.finditer(r"(?:^|; ?)([\w.-]++)=([^\s;,]++)", header[1]):
            name, value = cookie.groups()
            if name.lower() in ("path", "domain", "expires", "max-age", "samesite") or len(value) < _LEAST_TOKEN:
                continue
            if not re.fullmatch(_PLACEHOLDER, value):
                yield header.start(1) + cookie.start(2), header.start(1) + cookie.end(2)


def _after_command(commands: str, flag: str) -> str:
    """Write the pattern of a short flag's value, which is a password only to certain commands."""
    return rf"\b(?:{commands})\b{_ARGUMENTS}{_FLAG}{flag}{_VALUE}"


# In a query string or a connection string, a value ends where the next name starts.
_BARE_SETTING = r"""["']?(?P<bare>(?:(?![&;,][\w.-]{1,40}[=:]|;[A-Z][a-z]+ )[^\s"'`\\])+)"""
_SCHEMES = r"basic|bearer|token|bot|apikey|api-key|key|negotiate|ntlm|ssws"

_PLACES = (
    _Place(
        cues=("pass", "pw", "secret", "token", "key", "credential", "auth", "sig", "sessionid"),
        pattern=rf"(?i)(?P<name>(?P<password>{_PASSWORD_NAME})|{_TOKEN_NAME}|(?P<url_only>{_URL_ONLY_NAME}))"
        rf"{_ASSIGNS}(?:{_QUOTED}|{_BARE_SETTING})",
        is_secret=_is_assigned_secret,
    ),
    _Place(
        cues=("-pass", "storepass", "keypass"),
        pattern=rf"(?<![\w-])--?(?!no-|ask-)(?:[a-z]{{1,20}}-){{0,3}}(?:{_PASSWORD_NAME}|storepass|keypass|pass)"
        rf"{_GAP}{_VALUE}",
        is_secret=_is_argument,
    ),
    _Place(
        cues=("token", "secret", "key"),
        pattern=rf"(?:--[a-z-]{{0,30}}?(?:{_TOKEN_NAME})|aws_secret_access_key|aws_session_token|_authToken)"
        rf"{_GAP}{_VALUE}",
        is_secret=_is_token,
    ),
    _Place(
        cues=("authorization",),
        pattern=r"""(?i)authorization\\?["']?\]? ?(?::|=>?|,) {0,4}\[?(?:b?\\?["'])?"""
        rf"(?:(?P<scheme>{_SCHEMES}) )?{_BARE}",
        is_secret=_is_header_value,
    ),
    _Place(cues=("bearer ",), pattern=rf"\b[Bb]earer {_BARE}", is_secret=_is_token),
    _Place(
        cues=("://",),
        pattern=r"""://[^\s:/"'\[]{0,128}:(?P<exact>[^\s/"]{1,2048}|[^\s@"']{1,128})@(?=[\w\[/$%{<])""",
        is_secret=_is_url_password,
    ),
    _Place(cues=("://",), pattern=r"://(?P<exact>[\w-]{20,256})(?::|:x-oauth-basic)?@", is_secret=_is_random),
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
    _Place(cues=("/bot",), pattern=r"api\.telegram\.org/bot(?P<exact>\d+:[\w-]+)", is_secret=_always),
    _Place(cues=("mysql", "mariadb"), pattern=_after_command(r"mysql\w*|mariadb", r"-p(?![\"'],)"), is_secret=_always),
    _Place(
        cues=("sshpass", "login", "mongo"),
        pattern=_after_command(
            r"sshpass|(?:docker|podman|az|oc|cf|registry)\W{1,4}login|mongo(?:sh|dump|restore|export|import)",
            rf"-p{_GAP}?",
        ),
        is_secret=_is_argument,
    ),
    _Place(cues=("redis-cli",), pattern=_after_command("redis-cli", f"-a{_GAP}"), is_secret=_is_argument),
    _Place(cues=("sqlcmd",), pattern=_after_command("sqlcmd", f"-P{_GAP}?"), is_secret=_is_argument),
    _Place(cues=("ldap",), pattern=_after_command(r"ldap[a-z]+", f"-w{_GAP}"), is_secret=_is_argument),
    _Place(cues=("openssl",), pattern=rf"-pass(?:in|out|word)? pass:{_VALUE}", is_secret=_always),
    _Place(
        cues=("curl", "--user", "--auth"),
        pattern=rf"""(?:\bcurl\b{_ARGUMENTS}{_FLAG}-[A-Za-z]{{0,4}}[uU]|--(?:proxy-)?user|--auth)(?:{_GAP}|=)?"""
        rf"""["']?[^\s:"']{{0,128}}:(?!\d{{1,5}}\b|\$\(){_VALUE}""",
        is_secret=_always,
    ),
    _Place(
        cues=("--password-stdin", "sudo -s", "--with-token"),
        pattern=rf"\becho (?:-n )?{_VALUE} ?\|{_ARGUMENTS}(?:--password-stdin|sudo -S|--with-token)",
        is_secret=_always,
    ),
    _Place(
        cues=("identified ", "password '"),
        pattern=rf"(?i)\b(?:identified (?:with \w+ )?by|(?:with|encrypted|login|(?:user|role) \S{{1,64}}) password) "
        rf"{_QUOTED}",
        is_secret=_always,
    ),
    _Place(cues=("machine ",), pattern=rf"\bmachine \S+\s+login \S+\s+password {_VALUE}", is_secret=_always),
    _Place(
        cues=("password>", "secret>", "token>", "key>"),
        pattern=r"(?i)<\w{0,20}(?:password|secret|token|apikey)>(?P<exact>[^<\s]{1,512})</",
        is_secret=_always,
    ),
    _Place(
        cues=("auth=(", "basicauth("),
        pattern=rf"""(?:auth=|BasicAuth)\(["'][^"'\n]{{0,128}}["'], ?{_QUOTED}""",
        is_secret=_always,
    ),
)
