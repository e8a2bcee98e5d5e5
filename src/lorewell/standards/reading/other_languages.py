"""Recognising code in a language that is not guessed. A line of it often parses as one that is."""

import re

_MARKS = {
    "php": re.compile(r"<\?php|\$_(?:GET|POST|REQUEST|COOKIE|SERVER|FILES|SESSION)\b|\$\w+->\w|[\"'] \. \$\w"),
    "ruby": re.compile(r"""(?m)[(,=][ \t]*"[^"\n]{0,200}#\{|\b(?:params|session|cookies)\[:[a-z_]{2,}\]| do \|\w"""),
    "c": re.compile(
        r"(?m)^#include [<\"]|(?<![\w.:])(?:strn?cpy|strn?cat|gets|[fs]?scanf|f?printf|[mc]alloc|memcpy)\(.{0,200};$"
    ),
    "cpp": re.compile(r"\bstd::(?:system|cout|cin|string\b(?!::)|vector)|\.c_str\(\)"),
    "lua": re.compile(r"""(?m)\bos\.execute\(|["'] \.\. \w|^local \w+ ="""),
    "csharp": re.compile(
        r"(?m)^using System\b|\bConsole\.Write|\bProcess\.Start\(|\bnew SqlCommand\(|\bRequest\.(?:Query\w*|Form)\["
    ),
}


def marked_language(text: str) -> str | None:
    """Return PHP, Ruby, C, C++, Lua or C#, if some code has a plain mark of it."""
    return next((language for language, mark in _MARKS.items() if mark.search(text)), None)
