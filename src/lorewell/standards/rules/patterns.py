"""Compiling the regular expressions that rules hold."""

import re
from functools import lru_cache

from lorewell.core.errors import InputError, one_line, quote


@lru_cache(maxsize=4096)  # the starter rules alone have more than `re` keeps
def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compile a pattern, or raise `InputError` to say what is wrong with it."""
    try:
        return re.compile(pattern, flags)
    except (re.error, RecursionError, OverflowError) as error:
        cause = one_line(error)
        raise InputError(f"In its check, {quote(pattern)} is not a regular expression: {cause}. Correct it.") from error
