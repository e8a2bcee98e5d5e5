"""Building the filter that says which items a search may return."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import KINDS, MARKDOWN, FileType, Filter, Kind, PathPattern
from lorewell.registry import Context, naming
from lorewell.store import Store
from lorewell.text import formats, globs
from lorewell.text.languages import CODE_TYPES, language_named

SHARED_KINDS: tuple[Kind, ...] = ("errors", "decisions", "standards")
"""Items of these kinds that have no project count for every project."""
_MOST_PATH_PATTERNS = 200
_TYPES_OF_LANGUAGES = CODE_TYPES | {"markdown": MARKDOWN, "md": MARKDOWN, "html": formats.HTML}
_TYPES_OF_DOWNLOADS = {
    ".csv": formats.CSV,
    ".doc": formats.DOC,
    ".docx": formats.DOCX,
    ".epub": formats.EPUB,
    ".html": formats.HTML,
    ".md": MARKDOWN,
    ".odp": formats.ODP,
    ".odt": formats.ODT,
    ".pdf": formats.PDF,
    ".ppt": formats.PPT,
    ".pptx": formats.PPTX,
    ".rtf": formats.RTF,
    ".xlsx": formats.XLSX,
}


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
    elif project is None and not context.sources:  # chosen sources have their project already
        project = context.caller.project
        shared_kinds = KINDS
    if project == "*":
        project = None

    where = Filter()
    if tags:
        from lorewell.search.tag_filters import tag_filter  # most searches have no tags

        where = tag_filter(context, tags)
    all_kinds = (*where.kinds, *(kinds or ()))
    return replace(where, kinds=all_kinds, project=project, shared_kinds=shared_kinds, sources=context.sources)


def with_commits(where: Filter) -> Filter:
    """Let commits pass a filter too, as they may answer what someone has asked."""
    return replace(where, include_commits=True)


def narrowed(
    context: Context, where: Filter, *, prefix: str, since: str | None, until: str | None, include_hidden: bool
) -> Filter:
    """Add conditions on ids and times to a filter. A prefix such as `ID@p` asks for that item's parts.

    One that names a folder also asks for the files under it.
    """
    prefix = unicodedata.normalize("NFC", prefix)
    prefix = re.sub(r"@P(?=\d*$)", "@p", prefix)
    name, mark, number = prefix.rpartition("@p")
    asks_for_parts = bool(name) and (not number or number.isdecimal())
    if asks_for_parts:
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


def among_files(
    context: Context,
    where: Filter,
    paths: Sequence[str] | None,
    languages: Sequence[str] | None,
    file_types: Sequence[str] | None,
) -> Filter:
    """Add conditions on files to a filter. Of each list that is given, one entry must fit.

    A glob that starts with `!` leaves files out instead.
    """
    wanted: list[PathPattern] = []
    excluded: list[PathPattern] = []
    for glob in paths or ():
        patterns = excluded if glob.startswith("!") else wanted
        for alternative in globs.alternatives(glob.removeprefix("!")):
            patterns += _path_patterns(context.store, alternative)
    if len(wanted) + len(excluded) > _MOST_PATH_PATTERNS:
        raise InputError("The globs have too many alternatives in all. Use fewer.")

    content_types: list[str] = []
    for language in languages or ():
        content_types += _content_types_of(language)
    return replace(
        where,
        paths=tuple(wanted),
        excluded_paths=tuple(excluded),
        content_types=tuple(content_types),
        file_types=tuple(_file_type_named(name) for name in file_types or ()),
    )


def _path_patterns(store: Store, glob: str) -> list[PathPattern]:
    """List the readings of a glob without braces.

    One that is a single name fits at any depth. Any other is read from the top of a source, and from where the caller
    stands. One that starts with `./` or `../`, or is absolute, is read from a top only if it is in no source.
    """
    glob = unicodedata.normalize("NFC", glob.strip()).replace("\\", "/")
    if not glob:
        raise InputError("A glob in paths is empty. Write one such as src/**/*.py or !tests.")
    if glob in (".", "..", "~"):
        glob += "/"
    is_placed = glob.startswith(("./", "../", "~/", "file:")) or PurePath(glob).is_absolute()
    if not is_placed and "/" not in glob.rstrip("/"):
        return [PathPattern(regex=globs.as_regex(f"**/{glob}"))]

    folder, rest = globs.split_at_wildcard(glob)
    on_this_machine = _patterns_under(store, folder, rest) if folder else []
    if is_placed and on_this_machine:
        return on_this_machine
    from_top = "/".join(name for name in folder.split("/") if name not in ("", "."))
    return [PathPattern(regex=globs.as_regex(rest, from_top), start=from_top), *on_this_machine]


def _patterns_under(store: Store, folder: str, rest: str) -> list[PathPattern]:
    """List the patterns for the `rest` of a glob under a folder of this machine, which is in a source or holds some."""
    patterns = []
    for path, checkouts in naming.paths_in_sources(store, folder):
        patterns.append(PathPattern(regex=globs.as_regex(rest, path), start=path.rstrip("/"), checkouts=checkouts))
    if not rest or rest.startswith("**"):
        checkouts = naming.checkouts_under(store, folder)
        if checkouts:
            patterns.append(PathPattern(regex=globs.as_regex(rest), checkouts=checkouts))
    return patterns


def _content_types_of(name: str) -> list[str]:
    """List the content types of the language that a name or a suffix stands for. TypeScript includes TSX."""
    language = language_named(name.strip().removeprefix("."))
    if language not in _TYPES_OF_LANGUAGES:
        raise InputError(f"{quote(name)} is not a language that is known. {suggest(language, _TYPES_OF_LANGUAGES)}")
    if language == "typescript":
        return [CODE_TYPES["typescript"], CODE_TYPES["tsx"]]
    return [_TYPES_OF_LANGUAGES[language]]


def _file_type_named(name: str) -> FileType:
    """Read a file type that is written as `pdf`, `.pdf` or `*.pdf`."""
    suffix = "." + name.strip().lower().lstrip("*.")
    if suffix == "." or "/" in suffix:
        raise InputError(f"{quote(name)} is not a file type. Give the end of a file's name, such as pdf or d.ts.")
    return FileType(suffix=suffix, content_type=_TYPES_OF_DOWNLOADS.get(suffix, ""))
