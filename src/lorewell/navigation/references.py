"""Finding where a name is defined and used, from the syntax trees of the files whose text has it."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, get_args

from lorewell.core.errors import InputError, quote
from lorewell.core.types import Filter, Item
from lorewell.evidence.regions import own_name
from lorewell.index import symbols
from lorewell.index.symbols import Symbol
from lorewell.navigation import scanning, usages
from lorewell.navigation.qualifiers import Ownership, ownership, qualifier_of
from lorewell.navigation.scanning import TextScan
from lorewell.navigation.spellings import outline_spelling
from lorewell.navigation.usages import Usage
from lorewell.registry import Context
from lorewell.text.languages import CODE_TYPES, GRAMMARS, language_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

ROLES: tuple[Usage, ...] = get_args(Usage)

_NAME = re.compile(r"(?:[\w$]+\.)*#?[\w$][\w$-]*[?!]?")
_MOST_UNPARSED_LISTED = 20


@dataclass(frozen=True, kw_only=True)
class Reference:
    """A line on which a name is defined or used."""

    id: str
    path: str | None
    line: int
    role: Usage
    symbol: str
    """The function or type that it is in, or for a definition, its own full name. Empty at the top of a file."""
    text: str


@dataclass(frozen=True, kw_only=True)
class UnparsedFile:
    """A file that has the name in its text, and whose syntax could not be read, or not all of it."""

    path: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class References:
    """One page of the references to a name: definitions, then calls, imports and other uses."""

    note: str
    """How they were found, and so how far to trust them."""
    results: list[Reference]
    count: int
    totals: dict[str, int]
    """How many there are of each role, on all pages and whichever roles were asked for."""
    unparsed: list[UnparsedFile]
    partial: bool
    """Whether there may be more than these. The warnings say why."""
    warnings: list[str]


class _Mention(NamedTuple):
    """One node that refers to a name, with what shows whose member it is."""

    reference: Reference
    language: str
    qualifier: str
    """The type or module that is written before it, or for a definition, that it is in. "" if there is none."""


def find_references(
    context: Context, where: Filter, name: str, wanted_roles: Collection[Usage], limit: int, offset: int
) -> References:
    """Find the references to a name in the code that passes a filter.

    With `Class.name`, what spells out another type is left out, and what spells out that one comes first.
    """
    context.settings.enforce_page(limit)
    full_name = _checked(name)
    word = own_name(full_name)
    as_whole_word = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    where = replace(where, content_types=where.content_types or tuple(CODE_TYPES.values()))

    scan = TextScan(context, where, [word])
    mentions: list[_Mention] = []
    unparsed = []
    warnings = []
    try:
        for item in scan.items():
            if as_whole_word.search(item.content):
                in_file, problem = _mentions_in(item, full_name)
                mentions += in_file
                if problem:
                    unparsed.append(UnparsedFile(path=item.path or item.id, reason=problem))
    except TimeoutError:
        warnings.append(scan.timeout_warning("Narrow it with paths or languages."))

    found, left_out_count = _of_asked_type(mentions, full_name)
    wanted = [reference for reference in found if reference.role in wanted_roles]
    wanted.sort(key=lambda reference: ROLES.index(reference.role))
    page = wanted[offset : offset + limit]
    warnings += scanning.paging_warnings("references", offset, len(page), len(wanted))
    warnings += _unparsed_warnings(unparsed)
    warnings += scan.stale_index_warnings()
    return References(
        note=_note(word, left_out_count),
        results=page,
        count=len(page),
        totals={role: len([each for each in found if each.role == role]) for role in ROLES},
        unparsed=unparsed[:_MOST_UNPARSED_LISTED],
        partial=bool(warnings),
        warnings=warnings,
    )


def _checked(name: str) -> str:
    """Spell a name as an outline does, or refuse what is not a name."""
    plain = outline_spelling(name)
    if not _NAME.fullmatch(plain):
        raise InputError(
            f"{quote(name)} is not a name. Give one such as send or Client.send, and any file in paths. "
            "For other text, search for it as exact."
        )
    return plain


def _note(word: str, left_out_count: int) -> str:
    """Say how the references were found, and how many were left out for spelling out another type."""
    note = f"This goes by name, not by type: anything called {word} counts. Comments and strings do not."
    if not left_out_count:
        return note
    amount = "1 that names another type is" if left_out_count == 1 else f"{left_out_count:,} that name other types are"
    return f"{note} {amount} left out. A subclass counts as another: to see them all, ask for {word} alone."


def _owner_in(full_name: str) -> str:
    """Return the last part but one of a name, such as `Session` for `Session.close`. "" if it has only one."""
    return own_name(full_name.rpartition(".")[0])


def _of_asked_type(mentions: list[_Mention], full_name: str) -> tuple[list[Reference], int]:
    """List the references that a name may mean, one to a line and role, with those that spell out its type first.

    Also count the others, apart from definitions.
    """
    asked_type = _owner_in(full_name)
    known_types = {each.qualifier for each in mentions if each.reference.role == "definition"}
    by_ownership: dict[Ownership, list[Reference]] = {each: [] for each in Ownership}
    for reference, language, qualifier in mentions:
        if reference.role == "definition":
            if f".{reference.symbol}".endswith((f".{full_name}", f".{full_name.removeprefix('$')}")):
                by_ownership[Ownership.ASKED_TYPE].append(reference)
        elif asked_type:
            by_ownership[ownership(qualifier, language, asked_type, known_types)].append(reference)
        else:
            by_ownership[Ownership.UNKNOWN].append(reference)

    kept: dict[tuple[str, int, Usage], Reference] = {}
    for reference in by_ownership[Ownership.ASKED_TYPE] + by_ownership[Ownership.UNKNOWN]:
        kept.setdefault((reference.id, reference.line, reference.role), reference)
    others = {(each.id, each.line, each.role) for each in by_ownership[Ownership.OTHER_TYPE]}
    return list(kept.values()), len(others - kept.keys())


def _mentions_in(item: Item, full_name: str) -> tuple[list[_Mention], str]:
    """List a file's mentions of the last part of a name, by line. Also say why there may be others, or else ""."""
    language = language_of(item.content_type)
    if language is None or language not in GRAMMARS:
        return [], f"there is no grammar for {language or item.content_type}"
    if not symbols.can_be_parsed(item.content, language):
        return [], "it is too large, or its lines are too long"

    tree = symbols.parse(item.content, language)
    outline = symbols.full_outline(item.content, language, tree)
    lines = item.content.split("\n")
    asked_type = _owner_in(full_name)
    type_aliases = _aliases_of(tree, asked_type, language) if asked_type else set()
    mentions = []
    for node, role, symbol in _uses(tree, language, outline, own_name(full_name)):
        start = node.range().start
        text = scanning.shown_line(lines[start.line], start.column)
        reference = Reference(id=item.id, path=item.path, line=start.line + 1, role=role, symbol=symbol, text=text)
        qualifier = _qualifier(node, reference, language) if asked_type else ""
        if qualifier in type_aliases:
            qualifier = asked_type
        mentions.append(_Mention(reference=reference, language=language, qualifier=qualifier))
    mentions.sort(key=lambda mention: mention.reference.line)

    error = tree.find(kind="ERROR")
    if error:
        return mentions, f"it was read in part, as the grammar fails at line {error.range().start.line + 1}"
    return mentions, ""


def _qualifier(node: "SgNode", reference: Reference, language: str) -> str:
    """Return the type or module that a mention is said to be of. Rust's `Self` is the type that it stands in."""
    if reference.role == "definition":
        return _owner_in(reference.symbol)
    qualifier = qualifier_of(node)
    if qualifier == "Self" and language == "rust":
        return _owner_in(reference.symbol)
    return qualifier


def _uses(tree: "SgNode", language: str, outline: list[Symbol], word: str) -> Iterator[tuple["SgNode", Usage, str]]:
    """Yield each node that refers to a name, with its role and its symbol. An import's alias is followed."""
    defined_at = {symbol.name_end: symbol for symbol in symbols.flattened(outline) if symbol.defines}
    aliases = set()
    for node in _nodes_named(tree, word, language):
        defined = defined_at.get(node.range().end.index)
        if defined:
            yield node, "definition", defined.name
            continue
        role = usages.usage_of(node, language)
        yield node, role, _name_around(outline, node)
        alias = usages.alias_of(node) if role == "import" else None
        if alias and alias.text() != word:
            aliases.add(alias.text())

    for alias_name in sorted(aliases):
        for node in usages.occurrences(tree, alias_name):
            if node.range().end.index not in defined_at:
                yield node, usages.usage_of(node, language), _name_around(outline, node)


def _aliases_of(tree: "SgNode", word: str, language: str) -> set[str]:
    """Return the other names under which a file imports a name."""
    if word not in tree.text():
        return set()
    aliases = set()
    for node in _nodes_named(tree, word, language):
        alias = usages.alias_of(node)
        if alias and usages.usage_of(node, language) == "import":
            aliases.add(alias.text())
    return aliases


def _nodes_named(tree: "SgNode", word: str, language: str) -> "list[SgNode]":
    """List the nodes that are a name. In PHP and the shell, the `$` before a variable is no part of it."""
    if language in ("php", "bash"):
        word = word.removeprefix("$")
    return usages.occurrences(tree, word)


def _name_around(outline: Sequence[Symbol], node: "SgNode") -> str:
    """Return the name of the innermost definition that a node is in, or that it decorates. "" if there is none."""
    start = node.range().start
    name = ""
    while True:
        following = bisect_right(outline, start.index, key=lambda symbol: symbol.span.start)
        if following > 0 and start.index in outline[following - 1].span:
            around = outline[following - 1]
        elif following < len(outline) and outline[following].start <= start.line < outline[following].line:
            around = outline[following]
        else:
            return name
        name = around.name
        outline = around.children


def _unparsed_warnings(unparsed: list[UnparsedFile]) -> list[str]:
    """Say that some files which have the name were not parsed, and how to see their lines."""
    if not unparsed:
        return []
    amount = (
        "1 file that has the name was" if len(unparsed) == 1 else f"{len(unparsed):,} files that have the name were"
    )
    listed = f" The first {_MOST_UNPARSED_LISTED} are listed." if len(unparsed) > _MOST_UNPARSED_LISTED else ""
    return [f"{amount} not parsed, or not all through.{listed} An exact search shows the lines."]
