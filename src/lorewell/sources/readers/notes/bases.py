"""Obsidian's bases: saved views of a vault's notes. Their rows are the notes, so only the views themselves are read."""

import re

from lorewell.core.errors import InputError, LimitError
from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.text import formats

_TOP_KEY = re.compile(r"^(?:views|filters|formulas):", re.MULTILINE)
_LINK_IN_A_FORMULA = re.compile(r"""\b(link|hasLink)\((["'])([^"'\[\]]+)\2\)""")


def is_base(text: str) -> bool:
    """Say whether a file is a base, and not one such as `Dockerfile.base`."""
    return _TOP_KEY.search(text) is not None


def read(original: Original, text: str) -> Document:
    """Read a base's filters and formulas, and each view's name and columns. Widths and sorting are left out."""
    from lorewell.text.user_yaml import load_text

    try:
        base = load_text(text, original.settings, "it")
    except LimitError:
        raise
    except InputError as error:
        raise UnreadableError(str(error).rstrip(".")) from error
    if not isinstance(base, dict):
        raise saved_values.damaged("a base", "it has no views")

    column_names = {}
    for key in saved_values.inner(base, "properties"):
        column_names[key.removeprefix("note.")] = saved_values.string(
            saved_values.inner(base, "properties", key), "displayName"
        )
    blocks = [_condition(base.get("filters"))]
    for name, formula in saved_values.inner(base, "formulas").items():
        blocks.append(f"{name} = {_condition(formula)}")

    shown = set()
    views = []
    for view in saved_values.objects(base.get("views")):
        columns = _columns(view, column_names)
        shown.update(columns)
        name = saved_values.string(view, "name")
        views += [f"## {name}" if name else "", _condition(view.get("filters")), ", ".join(columns)]
    other_columns = [name for name in column_names.values() if name and name not in shown]
    content = join_blocks(*blocks, ", ".join(other_columns), *views)
    return Document(title=original.name, content=content, content_type=formats.CANVAS)


def _columns(view: Data, column_names: dict[str, str]) -> list[str]:
    """List a view's columns, by the names that it shows for them."""
    order = view.get("order")
    if not isinstance(order, list):
        return []
    keys = [str(key).removeprefix("note.") for key in order]
    return [column_names.get(key) or key.removeprefix("formula.") for key in keys]


def _condition(value: object, *, is_nested: bool = False) -> str:
    """Write a filter or a formula on one line, with a wiki-link for each note that it names."""
    if isinstance(value, str):
        return _LINK_IN_A_FORMULA.sub(r"\1([[\3]])", " ".join(value.split()))
    if not isinstance(value, dict):
        return ""
    clauses = []
    for operator, operands in value.items():
        listed = operands if isinstance(operands, list) else [operands]
        conditions = [_condition(operand, is_nested=True) for operand in listed]
        if operator == "not":
            clauses.append(f"not ({' or '.join(conditions)})")
        else:
            clauses.append(f" {operator} ".join(conditions))
    text = " and ".join(clauses)
    return f"({text})" if is_nested else text
