"""Machine checks. Those on code are ast-grep rules, which see the syntax tree and so pass over comments and strings."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ast_grep_py import SgNode, SgRoot

from lorewell.core.errors import InputError, one_line, quote, suggest
from lorewell.core.settings import Settings
from lorewell.standards.rules import TEXT, Snippet, Standard, family, snippets
from lorewell.text.languages import GRAMMARS, language_named
from lorewell.text.user_yaml import load_text

_GUESSED = ("python", "typescript")
# A line of requirements or of prose may happen to parse. Code also has one of these.
_STATEMENTS = {
    "python": "call function_definition class_definition assignment augmented_assignment import_statement "
    "import_from_statement try_statement",
    "typescript": "call_expression function_declaration class_declaration lexical_declaration import_statement "
    "assignment_expression new_expression try_statement debugger_statement if_statement",
}
_MOST_DAMAGE, _CLOSE = 0.5, 0.05
_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))(?:#|-- |// ).*$|/\*(?=\s)[^*]*\*/")
_SQL_STRING = re.compile(r"'(?:[^']|'')*'")
_DIFF = re.compile(r"(?m)^@@ -(\d{1,6})(?:,\d+)? \+(\d{1,6})(?:,\d+)? @@")


@dataclass(frozen=True)
class Code:
    """Some code, or with no `language`, some other text."""

    text: str
    language: str | None
    first_line: int = 1

    @cached_property
    def root(self) -> SgNode | None:
        if self.language not in GRAMMARS:
            return None
        # TSX is the grammar that reads plain JavaScript and JSX too.
        return SgRoot(textwrap.dedent(self.text), "tsx" if self.language == "javascript" else self.language).root()

    @cached_property
    def damage(self) -> float:
        """The share of it that does not parse."""
        broken = self.root.find_all({"rule": {"kind": "ERROR", "not": {"inside": _IN_ERROR}}}) if self.root else []
        return sum(len(node.text()) for node in broken) / max(len(self.text.strip()), 1)

    def takes(self, check: Snippet) -> bool:
        """A check for no known language is taken too, so that it fails where it will be noticed."""
        if check.language == TEXT:
            return self.root is None
        return check.language not in GRAMMARS or (
            self.root is not None and family(self.language) == family(check.language)
        )

    def lines_matching(self, check: Snippet, settings: Settings) -> list[int]:
        if check.language == TEXT:
            text = _COMMENT.sub(_blanked, _SQL_STRING.sub(_blanked, self.text) if self.language == "sql" else self.text)
            return [
                self.first_line + text.count("\n", 0, match.start()) for match in _pattern(check.text).finditer(text)
            ]
        config = _config(check, settings)
        assert self.root is not None
        return [self.first_line + node.range().start.line for node in _find(self.root, config)]


_IN_ERROR: Any = {"kind": "ERROR", "stopBy": "end"}


def sides(text: str) -> tuple[str, str] | None:
    """If it is a diff, the code before and after, with each line at its number in the file."""
    lines = text.strip("\n").split("\n")
    has_hunks = _DIFF.search(text) and text.lstrip().startswith(("diff ", "--- ", "@@ "))
    if not (has_hunks or (all(line[:1] in "+- " for line in lines) and any(line[:1] == "+" for line in lines))):
        return None
    before, after = list[str](), list[str]()
    for line in lines:
        if hunk := _DIFF.match(line):
            for side, start in zip((before, after), hunk.groups(), strict=True):
                side += [""] * (int(start) - 1 - len(side))
        elif line[:1] in "+- " and not line.startswith(("+++ ", "--- ")):
            before += [line[1:]] * (line[:1] != "+")
            after += [line[1:]] * (line[:1] != "-")
    return "\n".join(before), "\n".join(after)


def pieces(text: str, language: str | None = None) -> Iterator[Code]:
    """What a description of some work holds: it may be code, prose with fenced code in it, or a diff."""
    line = 1
    for prose, words, code in snippets(text) if re.search(r"(?m)^(```|~~~)", text) else [(text, [], "")]:
        yield from _read(prose, language if prose == text else None, line)
        line += prose.count("\n") + 1
        yield from _read(code, language_named(words[0]) if words else language, line)
        line += code.count("\n")


def _read(text: str, language: str | None, line: int) -> list[Code]:
    """A name for Python or TypeScript is only a hint, as the text may be prose. So is one that means nothing."""
    if not text.strip():
        return []
    text = diff[1] if (diff := sides(text)) else text
    if language in (*GRAMMARS, "sql", "json") and family(language) not in _GUESSED:
        return [Code(text, language, line)]
    return guessed(text, line)


def guessed(text: str, first_line: int = 1) -> list[Code]:
    """In the grammar that reads most of it, or in both: a line or two often fits either."""
    tried = [Code(text, language, first_line) for language in _GUESSED]
    code = [
        each
        for each in tried
        if each.root
        and (each.damage <= _MOST_DAMAGE or re.search(r"(?m)^\s*(async )?(def|function) \w+\(", text))
        and each.root.find(any=[{"kind": kind} for kind in _STATEMENTS[str(each.language)].split()])
        and not re.match(r"(?i)\s*(alter|create|drop|truncate|delete|update|insert) +[a-z]|\s*[\w.\[\]-]+==\d", text)
    ]
    least = min((each.damage for each in code), default=0)
    return [each for each in code if each.damage <= least + _CLOSE] or [Code(text, None, first_line)]


def faults(rule: Standard, settings: Settings) -> Iterator[str]:
    """What is wrong with a rule: a field, a check that does not compile, or one that its own examples contradict."""
    yield from rule.problems
    try:
        for check in rule.checks:
            Code("", None if check.language == TEXT else check.language).lines_matching(check, settings)
        for is_bad, examples in ((True, rule.bad), (False, rule.good)):
            for example in examples:
                readings = [Code(example.text, example.language)] if example.language else guessed(example.text)
                pairs = [(code, check) for code in readings for check in rule.checks if code.takes(check)]
                if pairs and is_bad != any(code.lines_matching(check, settings) for code, check in pairs):
                    outcome = "passes its bad" if is_bad else "fails its good"
                    yield f"Its check {outcome} example {quote(example.text.strip(), 60)}. Correct one of them."
    except InputError as error:
        yield str(error)


def _find(root: SgNode, config: Any) -> list[SgNode]:
    try:
        return root.find_all(config)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # it raises plain Exceptions, and panics, which are not even those
        raise InputError(f"Its check is not a valid ast-grep rule: {one_line(error)}. Correct it.") from error


@lru_cache(maxsize=1024)
def _config(check: Snippet, settings: Settings) -> Any:
    """A check is a whole configuration, with `rule` and perhaps `constraints` and `utils`, or just the rule."""
    if check.language not in GRAMMARS:
        choices = suggest(check.language, [*GRAMMARS, TEXT])
        raise InputError(f"Its check names no language that can be parsed. Start it with ```check LANGUAGE. {choices}")
    loaded = load_text(check.text, settings, "Its check")
    if not isinstance(loaded, dict):
        raise InputError("Its check is not an ast-grep rule. Write one such as `pattern: eval($$$)`.")
    return loaded if "rule" in loaded else {"rule": loaded}


def _pattern(text: str) -> re.Pattern[str]:
    """Each line is an alternative."""
    try:
        return re.compile(
            "|".join(f"(?:{line})" for line in text.strip().split("\n") if line), re.IGNORECASE | re.MULTILINE
        )
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"Its check is not a regular expression: {one_line(error)}. Correct it.") from error


def _blanked(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
