"""The terms by which a file that is being saved is matched with the lost evidence that may have moved into it.

A hook starts with one term, which for a definition is from its name. A definition that has left its place may have
another name too, so its hook is widened with some terms of its code.
"""

from collections.abc import Set as AbstractSet

from lorewell.index import terms
from lorewell.store.citations import Citation

_TERMS_OF_CODE = 8
_LEAST_SHARE_PRESENT = 0.75
_CHARACTERS_SEARCHED = 2000


def catches(hook: str, text_terms: AbstractSet[str]) -> bool:
    """Say whether a text with these terms has a hook's first term, or most of its others."""
    first, *others = hook.split(" ")
    if first in text_terms:
        return True
    present = text_terms & set(others)
    return bool(others) and len(present) >= _LEAST_SHARE_PRESENT * len(others)


def narrowed(citation: Citation) -> str:
    """Return the hook for evidence that is in its place."""
    if citation.form != "name":
        return citation.hook
    return max(_name_terms(citation), key=len, default="")


def widened(citation: Citation) -> str:
    """Return the hook for evidence that has left its place. The longest terms are taken, as they tend to be rare."""
    if citation.form != "name":
        return citation.hook
    of_code = set(terms.sequence(citation.shape[:_CHARACTERS_SEARCHED])) - set(_name_terms(citation))
    longest = sorted(of_code, key=lambda term: (-len(term), term))[:_TERMS_OF_CODE]
    return " ".join([narrowed(citation), *longest])


def _name_terms(citation: Citation) -> list[str]:
    """List the terms of the last part of a citation's name."""
    return terms.sequence(citation.name.rpartition(".")[2])
