"""Telling from a name, such as DB_PASSWORD_PROD or apiKey, what kind of credential it holds."""

import re
from functools import lru_cache
from typing import Literal

Holds = Literal["password", "secret", "token", "random key", "nothing"]
"""What a name holds. The further right, the more a value must look the part to be masked."""

CUES = ("pass", "pw", "secret", "token", "key", "cred", "auth", "sig", "sessionid")
"""Every credential's name has one of these in it."""

_PASSWORD_ENDINGS = ("password", "passwd", "passphrase", "pwd", "storepass", "keypass", "requirepass", "sshpass")
# Each of these lists holds the words that make a secret of the word that follows them, as api does of key.
_BEFORE_KEY = "api access secret private account signing encryption master license client app auth subscription"
_BEFORE_TOKEN = "api access secret private auth bearer bot refresh session"
_BEFORE_PASS = "db database pg mysql redis smtp mail ftp ssh proxy user admin root default"
_BEFORE_AUTH = "redis rediscli neo basic master"

_SWITCHES = "use enable disable require skip allow is has no ask show"
_OTHER_SENSES = (
    "cache primary foreign idempotency partition sort routing object public host"  # of key
    " next page continuation max pad eos bos unk"  # of token
    " existing pull tls"  # of secret, where the value is the name of one
)
# Words that may follow a name without changing what it holds. Digits are dropped, so b and v are for b64 and v2.
_VARIANTS = (
    "prod production live stage staging dev development test testing qa uat local ci ro rw readonly admin root"
    " old new current previous primary secondary backup confirm confirmation again repeat"
    " plain raw value data str bytes base b v"
)
_PROPERTIES = "id ids name file path dir url uri arn ref hash digest sha fingerprint type version"


@lru_cache(maxsize=1024)
def held_by(name: str) -> Holds:
    """Say what a name holds, by its last words."""
    words = words_of(name)
    while words and words[-1] in _VARIANTS.split():  # DB_PASSWORD_PROD holds what DB_PASSWORD does
        words.pop()
    if not words or _is_switch(name):
        return "nothing"
    is_capitals = name.rstrip("0123456789_")[-2:].isupper()
    held = _held_by_last(words, is_capitals=is_capitals)
    if held != "nothing" or words[-1] in _PROPERTIES.split():  # PASSWORD_FILE is only about a password
        return held
    if _held_by_last(words[:-1], is_capitals=is_capitals) in ("password", "secret"):  # API_KEY_STRIPE
        return "random key"
    return "nothing"


def words_of(name: str) -> list[str]:
    """Split a name into words in lower case, without its digits: dbPassword2 gives db and password."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _is_switch(name: str) -> bool:
    """Say whether a name turns something on or off, as USE_AUTH and --no-password do."""
    words = words_of(name.rpartition(".")[2])
    return len(words) > 1 and words[0] in _SWITCHES.split()


def _held_by_last(words: list[str], *, is_capitals: bool) -> Holds:
    """Say what a name holds that ends in these words. Capitals show a setting, and not a parser's token."""
    if not words:
        return "nothing"
    last = words[-1]
    previous = words[-2] if len(words) > 1 else ""
    if last.endswith(_PASSWORD_ENDINGS):
        return "password"
    if previous in _OTHER_SENSES.split():
        return "nothing"
    if last.endswith("secret") or _ends_in(words, _BEFORE_KEY, "key") or _ends_in(words, _BEFORE_AUTH, "auth"):
        return "secret"
    if _ends_in(words, _BEFORE_TOKEN, "token") or _ends_in(words, _BEFORE_PASS, "pass"):
        return "secret"
    if last.endswith(("token", "credential", "credentials")) or last in ("pass", "pw"):
        return "secret" if is_capitals else "token"
    if last == "auth":
        return "token"
    if last.endswith("sessionid") or (last == "key" and previous):
        return "random key"
    return "nothing"


def _ends_in(words: list[str], openings: str, ending: str) -> bool:
    """Say whether a name ends in one of some openings and then an ending, with or without a gap: api_key, APIKEY."""
    return "".join(words).endswith(tuple(opening + ending for opening in openings.split()))
