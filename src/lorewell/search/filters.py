"""Building the filter that says which items a search may return."""

from collections.abc import Mapping, Sequence

from lorewell.core.errors import InputError, quote
from lorewell.core.types import KINDS, Filter, Kind
from lorewell.registry import Context
from lorewell.registry.arguments import kind_named

SHARED_KINDS: tuple[Kind, ...] = ("errors", "decisions", "standards")


def build_filter(
    context: Context,
    tags: Mapping[str, list[str]] | None = None,
    project: str | None = None,
    kinds: Sequence[Kind] | None = None,
) -> Filter:
    """A `project` tag means just that project. The argument, like the caller's default, brings shared items too."""
    tags = dict(tags or {})
    shared = SHARED_KINDS
    if (named := tags.pop("project", None)) is not None:
        if len(named) > 1 or project not in (None, *named):
            raise InputError("An item has one project, so a filter cannot name two. Search them one at a time.")
        project, shared = next(iter(named), ""), ()
    elif project is None:
        project, shared = context.caller.project, KINDS
    if empty := [key for key, values in tags.items() if not values]:
        raise InputError(f"The filter on the tag {quote(empty[0])} has no value. Give one, or leave the tag out.")
    kinds = [*map(kind_named, tags.pop("kind", [])), *(kinds or [])]
    pairs = tuple((key, value) for key, values in tags.items() for value in values)
    if len(pairs) > 100:
        raise InputError("A filter can name at most 100 tag values. Use fewer.")
    return Filter(tags=pairs, kinds=tuple(kinds), project=None if project == "*" else project, shared_kinds=shared)
