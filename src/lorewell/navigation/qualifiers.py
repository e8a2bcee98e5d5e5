"""Telling from what is written before a name, as in `Pool::new`, whether it belongs to the type that was asked for."""

import re
from collections.abc import Collection
from enum import Enum, auto
from typing import TYPE_CHECKING

from lorewell.evidence.regions import own_name
from lorewell.navigation.spellings import outline_spelling

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_SEPARATORS = {".", "::", "?.", "&."}
_PATH = re.compile(r"[\w$.\\]+")
_LONGEST_PATH = 200
_WITH_CAPITALISED_VALUES = {"csharp", "go"}
"""In these languages a property or a variable is spelt like a type."""


class Ownership(Enum):
    """Whose member a reference is to, as far as its spelling shows."""

    ASKED_TYPE = auto()
    UNKNOWN = auto()
    OTHER_TYPE = auto()


def qualifier_of(node: "SgNode") -> str:
    """Return the last name of the path before a name: `Pool` in `db::Pool<T>::new`. "" if no plain path is there."""
    separator = _written_before(node)
    if separator is None or separator.text() not in _SEPARATORS:
        return ""
    before = _written_before(separator)
    if before is not None and before.kind() in (">", ">>"):
        before = _before_type_arguments(before)
    if before is None or len(before.text()) > _LONGEST_PATH:
        return ""
    if before.text().endswith((")", "]")):  # what a call or an index gives may be of any type
        return ""
    path = outline_spelling(before.text())
    return own_name(path).lstrip("\\") if _PATH.fullmatch(path) else ""


def ownership(qualifier: str, language: str, asked_type: str, known_types: Collection[str]) -> Ownership:
    """Judge a qualifier. The `known_types` are those seen to define a member of the name that was asked for."""
    if qualifier == asked_type:
        return Ownership.ASKED_TYPE
    if qualifier == "Self" or qualifier.casefold() == asked_type.casefold():
        return Ownership.UNKNOWN
    if qualifier[:1].isupper() and qualifier in known_types:
        return Ownership.OTHER_TYPE
    # A name all in capitals may be a constant, or a parameter that stands for any type.
    is_spelt_as_type = qualifier[:1].isupper() and not qualifier.isupper()
    if is_spelt_as_type and language not in _WITH_CAPITALISED_VALUES:
        return Ownership.OTHER_TYPE
    return Ownership.UNKNOWN


def _before_type_arguments(closing: "SgNode") -> "SgNode | None":
    """Go back from the `>` of `Vec::<u8>` to `Vec`, among the bare tokens that a macro in Rust is given."""
    depth = 0
    token: SgNode | None = closing
    while token is not None:
        if token.kind() in (">", ">>"):
            depth += len(token.text())
        elif token.kind() in ("<", "<<"):
            depth -= len(token.text())
        elif depth <= 0 and token.kind() != "::":
            return token
        token = token.prev()
    return None


def _written_before(node: "SgNode") -> "SgNode | None":
    """Return the largest node that ends just before this one, passing over comments."""
    for each in (node, *node.ancestors()):
        before = each.prev()
        while before is not None and "comment" in before.kind():
            before = before.prev()
        if before is not None:
            return before
    return None
