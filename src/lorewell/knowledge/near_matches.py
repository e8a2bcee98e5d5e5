"""Recognising an error again when only a name from the user's own code differs, such as a table's or a variable's.

A name counts as the user's only where the words around it say so. A missing module, a built-in type or an unexpected
token is what the error is about, so two messages that differ in one are two errors.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from lorewell.knowledge import library_names
from lorewell.knowledge.fingerprints import fingerprint

_COMPILERS_LINE = re.compile(
    r"^error\[E\d+\]: .*|^error: .*(?=\n +--> )"  # Rust
    r"|\berror (?:TS|CS)\d+: .*"  # TypeScript, C#
    r"|(?<=\d: )error: .*"  # gcc, clang, javac, mypy
    r"|(?:(?<=\.go:)\d+:\d+: ).*",
    re.MULTILINE,
)
# What a linker misses is as a rule a library, so the name is what the error is about.
_LINKERS_WORDS = re.compile(
    r"(?i)undefined (?:reference|symbol)|unresolved external|\bld returned|linker command failed|linking with .* failed"
)
_CALLEE = re.compile(r"([\w.<>]{1,200})\(\) (?:missing|takes|got)\b")
_IS_UNDEFINED = re.compile(r"is not defined|undefined: |[Cc]annot find (?:name|value)|undeclared|not declared")
_DATABASES_LINE = re.compile(r"(?:\bERROR(?: \d+ \(\w+\))?(?: at line \d+)?|FATAL): .*")
# What a compiler says below its first line, and which tells one error from another.
_JAVA_SYMBOL = re.compile(r"(?:\n.*){0,2}\n +(symbol: .*)")
_RUST_MISMATCH = re.compile(r"(?:\n.+){1,12}?\^ (expected .*)")
_NO_PART_OF_IT = re.compile(r"(?i)[.;]? ?\(?did you mean\b.*| at character \d+")
_MOST_LINES = 3
_LONGEST_LINE = 600

_QUOTED = re.compile(r"""(?<!\w)['"`‘]([^'"`‘’\n]{1,200})['"`’](?!\w)""")
_NAME = r"[^\W\d][\w$]*(?:(?:\.|::)[\w$]+)*"
_QUOTED_NAME = re.compile(rf"(?:struct |class |union |[*&$@]+)?({_NAME})(?:\(\))?")
_NOUN_BEFORE = re.compile(
    r"(?i)(?:\b(?:relation|table|column|constraint|index|sequence|view|schema|database|role|user|key|variable"
    r"|attribute|property|field|member|method|function|argument|parameter|name|identifier|symbol|class|struct|reading"
    r"|setting|fixture|access|invoke|because)|KeyError):? \(?$"
)
_PREDICATE_AFTER = re.compile(
    r" (?:does not exist|doesn't exist|already exists|is not defined|(?:was )?not found|object has no attribute)"
)
_NOT_THE_USERS = re.compile(
    r"(?i)(?:\b(?:module|module named|package|crate|import|from|library|extension|command|program|executable|option"
    r"|flag|feature|trait|implement|token|near|before|expected|(?:arguments to|declaration of) function|call to)"
    r"(?: or \w+)?):? $"
)
_UNQUOTED_NAMES = re.compile(
    "|".join(
        pattern.replace("NAME", f"({_NAME})")
        for pattern in (
            r"(?:no such (?:table|column|index|view)|constraint failed|(?:ambiguous|duplicate) column name): NAME",
            r"\b(?:table|index|column|variable) NAME(?= (?:has no|already|does not|might not|is already))",
            r"\bfunction NAME(?=\(.*\) does not exist)",
            r"has no (?:column named|field or method) NAME",
            r"(?<=: )NAME(?= is not (?:defined|a function|a constructor|iterable)| undefined \(| redeclared)",
            r"(?<=: )NAME(?= declared (?:and|but) not used)",
            r"(?:undefined:|declared and not used:) NAME",
            r"\(type \*?NAME(?= has no field)",
            r"symbol: +(?:variable|method|class) NAME",
        )
    )
)
_LEAST_WORDS = 3
_MOST_DIFFERENCES = 3


@dataclass(frozen=True, kw_only=True)
class ErrorShape:
    """The line that says what went wrong, taken apart into the user's own names and the rest."""

    words: tuple[str, ...]
    codes: frozenset[str]
    quotes: tuple[str, ...]
    """What it quotes besides those names, such as types and tokens, and the function that refused its arguments."""
    names: tuple[str, ...]
    """In the order in which they stand."""
    is_a_compilers: bool


def difference(asked: str, recorded: str) -> str:
    """Say what differs between two errors that are the same but for the user's names or code, or else ""."""
    if _LINKERS_WORDS.search(asked) or _LINKERS_WORDS.search(recorded):
        return ""
    ours = shape_of(asked)
    theirs = shape_of(recorded)
    if (ours.words, ours.codes, ours.quotes) != (theirs.words, theirs.codes, theirs.quotes):
        return ""
    if len(ours.names) != len(theirs.names) or not (ours.names or ours.is_a_compilers):
        return ""
    pairs = dict.fromkeys(zip(ours.names, theirs.names, strict=True))
    changed = [(our_name, their_name) for our_name, their_name in pairs if our_name != their_name]
    # Another attribute of another class may well be a library's.
    most_differences = 1 if "attributeerror" in ours.words else _MOST_DIFFERENCES
    if len(changed) > most_differences or not _have_like_origins(asked, recorded):
        return ""
    if not changed:
        return "only the code around it"
    return "; ".join(f"`{our_name}` here, `{their_name}` in the recorded error" for our_name, their_name in changed)


@lru_cache(maxsize=2048)
def shape_of(message: str) -> ErrorShape:
    """Take the shape of an error as it was printed."""
    headline = fingerprint(message).headline
    compilers_line = _compilers_line(headline)
    line = _NO_PART_OF_IT.sub("", (compilers_line or _first_error(headline))[:_LONGEST_LINE])

    names_by_span = {}
    quotes = _CALLEE.findall(line)
    for quoted in _QUOTED.finditer(line):
        name = _QUOTED_NAME.fullmatch(quoted[1])
        if name and _is_users_own(name[1], line[: quoted.start()], line[quoted.end() :], bool(compilers_line)):
            names_by_span[quoted.span()] = name[1]
        elif not re.match(r"\d|.*[/\\]", quoted[1]) or _NOT_THE_USERS.search(line[: quoted.start()]):
            # Any other number or path varies from one sighting to the next.
            quotes.append(quoted[1])
    for match in _UNQUOTED_NAMES.finditer(line):
        group = match.lastindex or 0
        if not _is_a_librarys(match[group], line):
            names_by_span[match.span(group)] = match[group]

    spans = sorted(names_by_span)
    for start, end in reversed(spans):
        line = f"{line[:start]} {line[end:]}"
    rest = fingerprint(line)
    return ErrorShape(
        words=rest.words,
        codes=rest.codes,
        quotes=(*quotes, *sorted(rest.names)),
        names=tuple(names_by_span[span] for span in spans),
        is_a_compilers=bool(compilers_line),
    )


def _compilers_line(output: str) -> str:
    """Return the first error in a compiler's output, without its place and the source that it quotes, or else ""."""
    first = _COMPILERS_LINE.search(output)
    if first is None:
        return ""
    detail = None
    if first[0].endswith("cannot find symbol"):
        detail = _JAVA_SYMBOL.match(output, first.end())
    elif first[0].endswith("mismatched types"):
        detail = _RUST_MISMATCH.match(output, first.end())
    return f"{first[0]}: {detail[1]}" if detail else first[0]


def _first_error(output: str) -> str:
    """Return what a program other than a compiler says went wrong, without the statement that a database quotes."""
    own_lines = re.split(r"\n\s*(?:LINE \d+:|DETAIL:|HINT:|CONTEXT:|STATEMENT:|\[SQL:)", output)[0]
    databases_line = _DATABASES_LINE.search(own_lines)
    if databases_line and (own_lines != output or output.count("\n") < _MOST_LINES):
        return own_lines[databases_line.start() :]
    return own_lines


def _is_users_own(name: str, before: str, after: str, is_a_compilers: bool) -> bool:
    """Say whether a quoted name is from the user's own code, given the text on either side of it."""
    if _is_a_librarys(name, before + after) or _NOT_THE_USERS.search(before):
        return False
    return is_a_compilers or bool(_NOUN_BEFORE.search(before) or _PREDICATE_AFTER.match(after))


def _is_a_librarys(name: str, line: str) -> bool:
    """Say whether a name in an error's line is one that a language, a database or a well-known library gives."""
    if _IS_UNDEFINED.search(line) and library_names.needs_import(name):
        return True
    if "does not exist" in line and library_names.is_from_database(name, is_function="function " in line):
        return True
    return library_names.is_built_in(name) or library_names.has_library_object(line)


def _have_like_origins(asked: str, recorded: str) -> bool:
    """Say whether two errors of one shape have one cause.

    One as short as a KeyError must be from one function. So must one that blames an `__init__` without its class.
    """
    ours = fingerprint(asked)
    theirs = fingerprint(recorded)
    shape = shape_of(asked)
    is_short = len(shape.words) < _LEAST_WORDS and not shape.is_a_compilers
    if is_short or "__init__" in shape.quotes:
        return bool(ours.frames) and ours.frames[:1] == theirs.frames[:1]
    if not (ours.cause and theirs.cause):
        return True
    names = " ".join([*shape.names, *shape_of(recorded).names])
    return set(ours.cause) ^ set(theirs.cause) <= set(re.findall(r"\w+", names.casefold()))
