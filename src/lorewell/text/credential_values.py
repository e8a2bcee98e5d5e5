"""Judging what stands in a credential's place: it may be the credential, or else code, prose or a placeholder."""

import re
from typing import NamedTuple

from lorewell.text import credential_names
from lorewell.text.credential_keys import Span, looks_random

# A value is in quotes, which JSON may have escaped, or else runs to the next space.
QUOTED = r"""[bru]?(?P<quote>\\{0,3}["'`])(?P<quoted>(?>(?:(?!(?P=quote))\\?.){1,4096}))(?P=quote)"""
BARE = r"""["']?(?P<bare>[^\s"'`\\]++)"""
VALUE = rf"(?:{QUOTED}|{BARE})"
GAP = r"""(?:[ \t]{1,8}|["'], ?(?=["']))"""
"""What lies between a command's arguments, also where an error shows them as a list."""

LEAST_TOKEN = 8
_LEAST_KEY = 16

_STATES = (
    "none null nil undefined true false yes no on off all enabled disabled optional required missing empty"
    " unset invalid incorrect wrong expired mismatch denied failed ok"
)
_KEYWORDS = "str string secretstr bytes secretbytes bool boolean int any text value new await lambda self this not"
_PROSE = (
    "a an and argument are as at but can flag for from has if in instead is it must of option or parameter requires"
    " should so that the to was when which will with"
)
_WORDS_OF_MESSAGES = "is be not must match too required invalid incorrect missing enter your password token key"
_NAME_IN_CODE = r"[&*@:$!]{0,2}[A-Za-z_]\w*(?:(?:\??\.|->|::)[A-Za-z_]\w*)*"


class Value(NamedTuple):
    """What stands in a credential's place."""

    text: str
    start: int
    is_quoted: bool
    following: str
    """The next few characters. The end of the text reads as a line end."""

    @classmethod
    def of(cls, match: re.Match[str]) -> "Value":
        """Read a match's group `quoted`, `exact` or `bare`. A bare value loses the punctuation that follows it."""
        groups = match.groupdict()
        group = next(name for name in ("quoted", "exact", "bare") if groups.get(name))
        text = match[group]
        if group == "bare":
            text = text.rstrip(",;.:)]}>")
        end = match.start(group) + len(text)
        following = match.string[end : end + 20] + "\n"
        return cls(text=text, start=match.start(group), is_quoted=group == "quoted", following=following)

    @property
    def span(self) -> Span:
        """Where it starts and ends."""
        return self.start, self.start + len(self.text)

    @property
    def ends_its_line(self) -> bool:
        """Whether no more than a comment follows it on its line."""
        return self.following.lstrip(" \t").startswith(("\r", "\n", "\\n", "\\r", "# "))


def is_password(value: Value, sign: str) -> bool:
    """Tell a password, which may be any word, from code and prose. `sign` is what assigns it, with its spaces."""
    text = value.text
    if says_nothing(text) or _names_a_setting(text):
        return False
    if value.is_quoted:
        return not _is_message(text)
    if _is_call(text):
        return False
    if looks_random(text):
        return True
    if sign == "=" and value.following.startswith((",", ")")):  # a keyword argument, or a record in a log
        return not (_is_variable(text) or _is_attribute(text))
    if sign == "=":  # a shell's variable, or a connection string
        return not (_is_attribute(text) and _mentions_a_credential(text))
    if _is_attribute(text):
        return False
    if sign.strip() != ":" and _is_variable(text):  # code; in YAML even `password` is a password
        return False
    return value.ends_its_line or _is_no_word(text)


def is_token(value: Value) -> bool:
    """Tell a token from the many other things that go by such names, such as a parser's tokens."""
    text = value.text
    if len(text) < LEAST_TOKEN or _has_spaces_or_brackets(text) or is_location(text) or _is_logged_object(text):
        return False
    if looks_random(text):
        return True
    if is_made_of_words(text) or (not value.is_quoted and _is_attribute(text)):
        return False
    return _has_letters_and_digits(text)


def starts_a_sentence(value: Value) -> bool:
    """Say whether a value is the first of several words, as in the subject `token: base64url decoding`."""
    return bool(re.match(" [a-z]", value.following)) and not looks_random(value.text)


def is_random_key(value: Value) -> bool:
    """Say whether a value could hardly be anything but a key: it is long, and drawn at random."""
    return len(value.text) >= _LEAST_KEY and looks_random(value.text) and is_token(value)


def is_argument(value: Value) -> bool:
    """Tell a flag's value from the next flag, and from the words of a help text."""
    text = value.text
    if value.is_quoted:
        return not text.startswith("-")
    if text.startswith(("-", "/", "./", "~/")) or says_nothing(text) or text in _PROSE.split():
        return False
    return not _is_help_text(value)


def is_placeholder(value: Value) -> bool:
    """Say whether a value only stands for a credential."""
    text = value.text
    if not value.is_quoted and text.startswith(("[", "(", "{", "<", "${", "#{", "%{")):  # the rest was cut off
        return True
    return not text or _is_blanked_out(text) or _is_substituted(text) or _is_in_brackets(text)


def says_nothing(text: str) -> bool:
    """Say whether a text is a state, a type or a keyword: `None`, `enabled`, `str`."""
    return text.lower() in _STATES.split() or text.lower() in _KEYWORDS.split()


def is_location(text: str) -> bool:
    """Say whether a text is a URL or a path: `/run/secrets/db`."""
    return "://" in text or text.startswith(("./", "~/")) or bool(re.match(r"/[a-z_.]+/", text))


def is_made_of_words(text: str) -> bool:
    """Say whether a text is several words, with at most a version's digits: `oauth2-proxy`, `db_credentials_v2`."""
    pieces = re.split(r"[-_]", text)
    return len(pieces) > 1 and all(re.fullmatch(r"[A-Za-z]*(?:\d{1,2}[a-z]*\d?)?", piece) for piece in pieces)


def _is_blanked_out(text: str) -> bool:
    """Recognise `****`, `xxx`, `REDACTED`, `your-key-here`, and our own marker."""
    return bool(re.fullmatch(r"(?i)\[masked\].*|\W+|x{3,}|your[_ -].*|redacted|filtered|hidden", text))


def _is_substituted(text: str) -> bool:
    """Recognise what a shell or a template fills in: `$PASSWORD`, `$(cat file)`, `$env:KEY`, `%s`, `%KEY%`."""
    return bool(re.fullmatch(r"\$[A-Za-z_]+|\$[A-Z_0-9]+|\$[{(].*|\$env:.*|%\(?\w*\)?[sdrv%]\W*", text))


def _is_in_brackets(text: str) -> bool:
    """Recognise `<password>`, `[FILTERED]`, `(sensitive)` and `{{ vault.db }}`, but not `(k3Jd!x9s`."""
    return bool(re.fullmatch(r"<[^>]*>\W*|\[[\w -]*\]|\([\w -]*\)|[#%]?\{[^}]*\}.*", text))


def _is_message(text: str) -> bool:
    """Recognise a prompt or a complaint, as against a passphrase: `Password: `, `This field is required.`."""
    if text != text.strip():
        return True
    words = text.lower().split()
    return len(words) > 1 and (text.endswith((".", ":", "?")) or not set(words).isdisjoint(_WORDS_OF_MESSAGES.split()))


def _is_help_text(value: Value) -> bool:
    """Recognise what follows a flag in its help: `PASSWORD  The password`, `Password for the user`."""
    return value.following.startswith(" ") and bool(re.fullmatch(r"[A-Z_]+|[A-Z][a-z]+", value.text))


def _names_a_setting(text: str) -> bool:
    """Recognise the name of the setting that holds a credential: `DB_PASSWORD`."""
    return "_" in text and bool(re.fullmatch(r"[A-Z_]+", text)) and credential_names.held_by(text) != "nothing"


def _is_call(text: str) -> bool:
    """Recognise a call, an index or a generic type: `get_token(`, `os.environ[`, `Option<String`."""
    call = re.match(rf"({_NAME_IN_CODE})!?[(\[<]", text)
    return call is not None and not looks_random(call[1])


def _is_attribute(text: str) -> bool:
    """Recognise `settings.api_key`, `$this->secret` and `form.password1`, but not `john.doe1984`."""
    if not re.fullmatch(_NAME_IN_CODE, text) or text.lstrip("&*@:$!").isidentifier():
        return False
    return not text[-1].isdigit() or _mentions_a_credential(text)


def _mentions_a_credential(text: str) -> bool:
    return any(cue in text.lower() for cue in credential_names.CUES)


def _is_variable(text: str) -> bool:
    """Recognise `pw`, `user_input`, `password1` and `newPassword`, but not `mysecretpassword` or `my_pw_2024`."""
    name = text.lstrip("&*@:$!")
    if not name.isidentifier() or re.search(r"\d\d|\d[A-Za-z]", name):
        return False
    words = credential_names.words_of(name)
    if len(name) <= 2 or "_" in name:
        return True
    return not set(words).isdisjoint(["password", "passwd", "pass", "pwd", "secret", "token", "key", "apikey"])


def _is_no_word(text: str) -> bool:
    """Recognise what no sentence goes on with: `hunter2`, `123456`, `p@ssword`."""
    if text.isdigit():
        return len(text) > 3
    if is_made_of_words(text) and not text[-2:].isdigit():
        return False
    return _has_letters_and_digits(text) or bool(re.search(r"\w[@#$%^&*!+]", text))


def _has_letters_and_digits(text: str) -> bool:
    return any(map(str.isalpha, text)) and any(map(str.isdigit, text))


def _has_spaces_or_brackets(text: str) -> bool:
    return bool(re.search(r"[\s()\[\]{}<>]", text))


def _is_logged_object(text: str) -> bool:
    """Recognise an address in memory, or an object as Java prints it: `0x7f3a`, `android.os.BinderProxy@2bd79ce`."""
    return bool(re.match(r"0x[0-9a-f]{1,16}$|[a-z]+\.[a-z]+\.[A-Za-z]+[.@/]", text))
