"""Finding the credentials that show by their own form: vendors' keys and tokens, and private keys."""

import re
from collections.abc import Iterator
from functools import cache

Span = tuple[int, int]

# How the keys start that the library knows. Only a word that starts so is worth the time that its import takes.
_LIBRARY_PREFIXES = (
    "AKC A3T ABIA ACCA AKIA ASIA"  # Artifactory, AWS
    " ghp_ gho_ ghu_ ghr_ eyJ"  # GitHub, JWT
    " SG. xox sq0csp- rk_live_ sk_live_"  # SendGrid, Slack, Square, Stripe
)
# Where a prefix says too little, the pattern of a key's start, under a text that each such key has in it.
_LIBRARY_STARTS = {
    "npm_": r"npm_[A-Za-z0-9]{30}",
    "SK": r"SK[a-z0-9]{32}",  # Twilio
    "-us": r"[0-9a-z]{32}-us",  # Mailchimp
    ".": r"[MNO][\w-]{23,25}\.[\w-]{6}\.",  # Discord
}

# The same for the keys that the library does not know.
_OTHER_PREFIXES = (
    "sk-"  # Anthropic, OpenAI, OpenRouter, DeepSeek
    " AIza GOCSPX- ya29. 1//0"  # Google
    " hf_ gsk_ xai- pplx- r8_ tvly-"  # Hugging Face, Groq, xAI, Perplexity, Replicate, Tavily
    " github_pat_ ghs_ glpat- glptt- gldt- glrt- glcbt- gloas- ATATT ATBB"  # GitHub, GitLab, Atlassian
    " pypi-Ag rubygems_ dckr_oat_ dckr_pat_"
    " rk_test_ sk_test_ whsec_ shpat_ shpca_ shppa_ shpss_ xapp- xoxe. xoxe-"  # Stripe, Shopify, Slack
    " doo_v1_ dop_v1_ dor_v1_ hvb. hvs. dapi"  # DigitalOcean, Vault, Databricks
    " sbp_ sb_secret_ tskey- HRKU-"  # Supabase, Tailscale, Heroku
    " glsa_ glc_ sntrys_ sntryu_ NRAK- PMAK- lin_api_ ntn_ AGE-SECRET-KEY-"  # Grafana, Sentry, New Relic and others
)
_OTHER_STARTS = {
    "lw_": r"lw_(?=[\w-]{43})",  # Lorewell's accounts
    ":AA": r"\d{8,10}:AA",  # Telegram
}

# A key may follow an escaped line end, a colour code or a URL's escape without a gap.
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=[\[;]\dm)|(?<=[\[;]\d\dm)|(?<=%[0-9A-F]{2}))"
_LONG_WORD = r"(?a)[\w-]{16}"
_LONGEST_EXAMINED = 2048
_LEAST_CASE_CHANGES = 4

_PRIVATE_KEY_EDGE = r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_LINE_END = r"(?>(?:\s|\\{1,4}[nr]){1,40})"
_KEY_LINES = rf"(?:{_LINE_END}(?:[A-Za-z0-9+/=]{{16,}}+|(?:Proc-Type|DEK-Info): [\w,-]++))+"
_KEY_LINES_BACKWARDS = r"(?:\s|[nr]\\{1,4}){1,40}[A-Za-z0-9+/=]++(?:[\s\\]{1,40}+[A-Za-z0-9+/]{60,}+)+"
_LONGEST_PRIVATE_KEY = 20_000


def find(text: str) -> Iterator[Span]:
    """Find where the keys and tokens in a text start and end."""
    if "PRIVATE KEY" in text:
        yield from _private_keys(text)
    if not (re.search(_LONG_WORD, text) and _has_start_of_key(text)):
        return
    for candidate in _candidates().finditer(text):
        word = candidate[0].rstrip(".")
        if _is_key(word[:_LONGEST_EXAMINED], candidate["own"]):
            yield candidate.start(), candidate.start() + len(word)


def looks_random(word: str) -> bool:
    """Say whether a word seems drawn at random, rather than made of words as a name in code is."""
    for piece in re.findall(r"[A-Za-z0-9]{8,}", word):
        if len(re.findall(r"[0-9][A-Za-z]", piece)) >= 2:
            return True
        # In a name, a capital starts a word, so several small letters follow it.
        if len(re.findall(r"[A-Z][a-z]{1,2}(?![a-z])", piece)) >= _LEAST_CASE_CHANGES:
            return True
    return False


def _has_start_of_key(text: str) -> bool:
    """Say whether a text has the start of some key anywhere, which is much quicker than compiling `_candidates`."""
    if any(prefix in text for prefix in f"{_OTHER_PREFIXES} {_LIBRARY_PREFIXES}".split()):
        return True
    return any(cue in text and re.search(start, text) for cue, start in (_OTHER_STARTS | _LIBRARY_STARTS).items())


@cache
def _candidates() -> re.Pattern[str]:
    """Compile the pattern of a long word that starts as some key does."""
    own = "|".join([*map(re.escape, _OTHER_PREFIXES.split()), *_OTHER_STARTS.values()])
    known = "|".join([*map(re.escape, _LIBRARY_PREFIXES.split()), *_LIBRARY_STARTS.values()])
    return re.compile(rf"{_WORD_START}(?=[\w.:/-]{{20}})(?:(?P<own>{own})|{known})[\w.-]*+=*+", re.ASCII)


def _is_key(word: str, own_prefix: str | None) -> bool:
    """Say whether a word that starts as a key does is one."""
    if own_prefix:
        rest = word.removeprefix(own_prefix)
        return bool(re.search(_LONG_WORD, rest)) and looks_random(re.sub(r"[_-]", "", rest))
    return any(pattern.match(word) for pattern in _library_patterns())


@cache
def _library_patterns() -> list[re.Pattern[str]]:
    """Load the patterns of detect-secrets for vendors' keys.

    Its checks against the vendors' servers are never called. Its detectors by entropy would mask commit hashes.
    """
    from detect_secrets.plugins import (
        artifactory,
        aws,
        discord,
        github_token,
        jwt,
        mailchimp,
        npm,
        sendgrid,
        slack,
        square_oauth,
        stripe,
        twilio,
    )

    return [
        *artifactory.ArtifactoryDetector.denylist,
        *aws.AWSKeyDetector.denylist,
        *discord.DiscordBotTokenDetector.denylist,
        *github_token.GitHubTokenDetector.denylist,
        *jwt.JwtTokenDetector.denylist,
        *mailchimp.MailchimpDetector.denylist,
        *npm.NpmDetector.denylist,
        *sendgrid.SendGridDetector.denylist,
        *slack.SlackDetector.denylist,
        *square_oauth.SquareOAuthDetector.denylist,
        *stripe.StripeDetector.denylist,
        *twilio.TwilioKeyDetector.denylist,
    ]


def _private_keys(text: str) -> Iterator[Span]:
    """Find PEM blocks, also those of which one end was cut off."""
    edges = list(re.finditer(_PRIVATE_KEY_EDGE, text))
    previous_end = 0
    for edge, following in zip(edges, [*edges[1:], None], strict=False):
        if edge[1] == "END":
            before = text[max(previous_end, edge.start() - _LONGEST_PRIVATE_KEY) : edge.start()]
            lines = re.match(_KEY_LINES_BACKWARDS, before[::-1])
            if lines:
                yield edge.start() - lines.end(), edge.end()
        elif following and following[1] == "END" and _is_key_body(text[edge.end() : following.start()]):
            yield edge.start(), following.end()
        else:
            lines = re.compile(_KEY_LINES).match(text, edge.end())
            if lines:
                yield edge.start(), lines.end()
        previous_end = edge.end()


def _is_key_body(text: str) -> bool:
    """Tell a key from the code that may lie between two mentions of a PEM block's edges."""
    return len(text) <= _LONGEST_PRIVATE_KEY and re.search(r"[A-Za-z0-9+/]{32}", text) is not None
