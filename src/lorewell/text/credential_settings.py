"""Finding the credentials that show by their name: in an assignment, after a flag, or in a list of settings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lorewell.text import credential_names, credential_values
from lorewell.text.credential_keys import Span
from lorewell.text.credential_values import GAP, QUOTED, Value

_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
_LONGEST_NAME = 60
_LONGEST_REREAD = 200
"""A value that is no credential may hold a name and a value of its own. Reading long ones again would be slow."""
_END_OF_NAME = rf"(?ai)(?:{'|'.join(credential_names.CUES)})[\w-]{{0,{_LONGEST_NAME}}}"
_QUOTE = r"""\\{0,3}["']"""
_AT_QUOTE = rf"(?=[bru]?{_QUOTE})"
# In a query string or a connection string, a value ends where the next name starts.
_VALUE = rf"""{QUOTED}|["']?(?P<bare>(?:(?![&;,][\w.-]{{1,40}}[=:]|;[A-Z][a-z]+ )[^\s"'`\\])+)"""
_SETTINGS_WITHOUT_SIGN = ("requirepass", "masterauth", "_authToken", "aws_secret_access_key", "aws_session_token")
_KEYS_IN_URLS = ("key", "sig", "signature", "x-amz-signature", "x-goog-signature")


class _Name(NamedTuple):
    """A credential's name in a text."""

    text: str
    holds: credential_names.Holds
    before: str
    """The last few characters before it."""
    end: int


class _Form(NamedTuple):
    """A way to give a name its value."""

    between: str
    """The pattern of what lies between the two. Without a group `sign`, the value is as plain as after `NAME=`."""
    cues: tuple[str, ...]
    """Lower-case texts, of which one must be near the name for the patterns to be tried."""
    before: str = ""
    """The pattern of what must come just before the name."""


_FORMS = (
    # password: str = "x", and Go's var password string = "x"
    _Form(between=rf"(?:\??: ?[&A-Za-z][\w\[\]<>|?.&' ]{{0,40}}?| string) ?= ?{_AT_QUOTE}", cues=('= "', "= '", '="')),
    # password = SecretStr("x"), and password: str = Field(default="x")
    _Form(
        between=rf"(?:: ?\w{{1,20}})? ?= ?(?:Secret\w{{0,6}}|Field|Some|String::from)\((?:default=)?{_AT_QUOTE}",
        cues=("secret", "field(", "some(", "from("),
    ),
    # ${DB_PASSWORD:-x}
    _Form(before=r"\$\{", between=r":?[-=]", cues=("${",)),
    # DB_PASSWORD=x, "password": "x", 'password' => 'x'
    _Form(
        between=rf"(?:{_QUOTE}\]?)?(?P<sign>[ \t]{{0,20}}(?:=>|[:?]=|=(?!=)|:(?![:?+]))[ \t]{{0,20}})", cues=("=", ":")
    ),
    # Kubernetes' name: DB_PASSWORD with value: x, and the same in JSON, Terraform and XML
    _Form(
        before=rf"(?i:name|key)(?:{_QUOTE})? {{0,8}}[:=] ?(?:{_QUOTE})?",
        between=rf"(?:{_QUOTE})?,?(?:[\s+>-]|\\n){{0,80}}(?:{_QUOTE})?(?i:(?:parameter)?value)(?:{_QUOTE})? *[:=] ?",
        cues=("name", "key"),
    ),
    # setdefault('DB_PASSWORD', 'x'), getenv("DB_PASSWORD", default="x")
    _Form(
        before=rf"(?i:(?:set|get|put)\w{{0,20}}|env|define|fetch|config)\({_QUOTE}",
        between=rf"{_QUOTE}, ?(?:default=)?{_AT_QUOTE}",
        cues=("('", '("', '(\\"'),
    ),
    # process.env.DB_PASSWORD || 'x'
    _Form(between=rf"(?:{_QUOTE}[)\]])? (?:\|\||\?\?|or) {_AT_QUOTE}", cues=(" || ", " ?? ", ") or ", "] or ")),
    # ENV DB_PASSWORD x, npm config set _authToken x, gh secret set API_KEY --body x
    _Form(
        before=r"(?:\b(?:ENV|[Ss]et[Ee]nv|setx|set -g?x)|(?i:config|configure|secret) set) +(?:\S*:)?",
        between=r" +(?:--body |-b ?)?(?!-)",
        cues=("env ", "set ", "setx "),
    ),
)


def find(text: str) -> Iterator[Span]:
    """Find where the values start and end that are given to a credential's name, and are neither code nor prose."""
    lower = text.lower()
    if not any(cue in lower for cue in credential_names.CUES):
        return
    done = 0
    for name in _names(text):
        if name.end <= done:
            continue
        sign, value = _value_after(name, text)
        if value is None:
            continue
        if _is_credential(name, sign, value):
            yield value.span
            done = value.span[1]
        elif not value.is_quoted and len(value.text) > _LONGEST_REREAD:
            done = value.span[1]


def _names(text: str) -> Iterator[_Name]:
    """Find the names of credentials."""
    for ending in re.finditer(_END_OF_NAME, text):
        lead = text[max(ending.start() - 2 * _LONGEST_NAME, 0) : ending.start()]
        before = lead.rstrip(_NAME_CHARACTERS)
        name = lead[len(before) :] + ending[0]
        holds = credential_names.held_by(name)
        if before.endswith(("?", "&", "&amp;")) and name.lower() in _KEYS_IN_URLS:
            holds = "random key"
        if holds != "nothing":
            yield _Name(text=name, holds=holds, before=before, end=ending.end())


def _value_after(name: _Name, text: str) -> tuple[str, Value | None]:
    """Read the value that a name is given, if any, with the sign that gives it. A flag's sign is a space."""
    gap = re.compile(GAP).match(text, name.end) if _is_flag(name) else None
    if gap and not text.startswith(("=", ":"), gap.end()):
        return " ", _value_at(credential_values.VALUE, text, gap.end())

    near = (name.before[-20:] + text[name.end : name.end + _LONGEST_NAME]).lower()
    for form in _FORMS:
        if not any(cue in near for cue in form.cues):
            continue
        if form.before and not re.search(rf"{form.before}\Z", name.before):
            continue
        between = re.compile(form.between).match(text, name.end)
        if between:
            return between.groupdict().get("sign", "="), _value_at(_VALUE, text, between.end())
    return "", None


def _value_at(pattern: str, text: str, start: int) -> Value | None:
    match = re.compile(pattern).match(text, start)
    return Value.of(match) if match else None


def _is_flag(name: _Name) -> bool:
    """Say whether a name takes its value after a space: `--password`, or one of a few settings that do so."""
    return name.text.startswith("-") or name.text in _SETTINGS_WITHOUT_SIGN


def _is_credential(name: _Name, sign: str, value: Value) -> bool:
    """Say whether what a name is given is the credential itself."""
    if credential_values.is_placeholder(value) or _has_another_sense(name, sign, value):
        return False
    if name.holds == "random key":
        return credential_values.is_random_key(value)
    if sign == " " and (name.holds == "password" or name.text.endswith("pass")):
        return credential_values.is_argument(value)
    if name.holds == "token" and sign == ": " and credential_values.starts_a_sentence(value):
        return False
    if sign == " " or name.holds == "token":
        return credential_values.is_token(value)
    if name.holds == "secret" and (_is_count(value.text) or credential_values.is_location(value.text)):
        return False
    return credential_values.is_password(value, sign)


def _has_another_sense(name: _Name, sign: str, value: Value) -> bool:
    """Say whether a name means something else here."""
    is_working_folder = name.text.lower().endswith("pwd") and bool(re.match(r"[/~]|[A-Za-z]:", value.text))
    is_system_file = name.text == "passwd" and name.before.endswith("/")  # cat: /etc/passwd: Permission denied
    is_test_result = name.text == "PASS" and sign == ": "  # --- PASS: TestLogin2
    is_rule_of_sudo = name.text == "NOPASSWD"  # deploy ALL=NOPASSWD: /bin/systemctl
    names_a_secret = name.text.lower() in ("secret", "--secret") and credential_values.is_made_of_words(value.text)
    return is_working_folder or is_system_file or is_test_result or is_rule_of_sudo or names_a_secret


def _is_count(text: str) -> bool:
    """Say whether a text is a number too short for a secret, as in `PASS=12 FAIL=0`."""
    return text.isdigit() and len(text) < credential_values.LEAST_TOKEN
