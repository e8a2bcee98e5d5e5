"""Building the filter that says which items a search may return."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lorewell.core.errors import InputError, quote
from lorewell.core.types import KINDS, Filter, Kind
from lorewell.registry import Context, naming
from lorewell.registry.arguments import kind_named

SHARED_KINDS: tuple[Kind, ...] = ("errors", "decisions", "standards")
"""Items of these kinds that have no project count for every project."""
_MOST_TAG_VALUES = 100


def build_filter(
    context: Context,
    tags: Mapping[str, list[str]] | None = None,
    project: str | None = None,
    kinds: Sequence[Kind] | None = None,
) -> Filter:
    """Make a filter from an operation's `tags`, `project` and `kinds` arguments.

    A `project` tag means just that project. The `project` argument also lets in the shared kinds that have no project,
    and "*" means all projects. With neither, the caller's own project counts, with all items that have none.
    """
    tags = dict(tags or {})
    shared_kinds = SHARED_KINDS
    if "project" in tags:
        named = tags.pop("project")
        if len(named) > 1 or (project is not None and project not in named):
            raise InputError("An item has one project, so a filter cannot name two. Search them one at a time.")
        project = named[0] if named else ""
        shared_kinds = ()
    elif project is None:
        project = context.caller.project
        shared_kinds = KINDS
    if project == "*":
        project = None

    tag_kinds = []
    pairs = []
    for key, values in tags.items():
        if not values:
            raise InputError(f"The filter on the tag {quote(key)} has no value. Give one, or leave the tag out.")
        if key == "kind":
            tag_kinds = [kind_named(value) for value in values]
        else:
            for value in values:  # an edge's value is its target's id, which may have changed
                pairs.append((key, context.item_id(value) if value.startswith("file:") else value))
    if len(pairs) > _MOST_TAG_VALUES:
        raise InputError(f"A filter can name at most {_MOST_TAG_VALUES} tag values. Use fewer.")
    return Filter(tags=tuple(pairs), kinds=(*tag_kinds, *(kinds or ())), project=project, shared_kinds=shared_kinds)


def narrowed(
    context: Context, where: Filter, *, prefix: str, since: str | None, until: str | None, include_hidden: bool
) -> Filter:
    """Add conditions on ids and times to a filter. A prefix such as `ID@p` asks for that item's parts.

    One that names a folder also asks for the files under it.
    """
    prefix = unicodedata.normalize("NFC", prefix)
    prefix = re.sub(r"@P(?=\d*$)", "@p", prefix)
    name, mark, number = prefix.rpartition("@p")
    asks_for_parts = bool(mark) and (not number or number.isdecimal())
    if asks_for_parts and name:
        prefix = context.item_id(name) + mark + number
    return replace(
        where,
        prefix=prefix,
        folders=() if asks_for_parts else naming.folders_named(context.store, prefix),
        since=since or "",
        until=until or "",
        include_hidden=include_hidden,
        include_parts=asks_for_parts,
    )
