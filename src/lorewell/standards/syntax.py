"""Machine checks. Those on code are ast-grep rules, which see the syntax tree and so pass over comments and strings."""

import re
import textwrap
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ast_grep_py import SgNode, SgRoot

from lorewell.core.errors import InputError, one_line, suggest
from lorewell.core.settings import Settings
from lorewell.standards.rules import TEXT, Snippet, language_family
from lorewell.text.languages import GRAMMARS
from lorewell.text.user_yaml import load_text

_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))(?:#|-- |// ).*$|/\*(?=\s)[^*]*\*/")
_SQL_STRING = re.compile(r"'(?:[^']|'')*'")
_OUTERMOST_SYNTAX_ERRORS: Any = {"rule": {"kind": "ERROR", "not": {"inside": {"kind": "ERROR", "stopBy": "end"}}}}


@dataclass(frozen=True, kw_only=True)
class Code:
    """Some code to be checked, or with no `language`, some other text."""

    text: str
    language: str | None
    first_line: int = 1
    """The number of its first line in the work that it was taken from."""

    @cached_property
    def root(self) -> SgNode | None:
        """Its syntax tree. None if there is no grammar for its language."""
        if self.language not in GRAMMARS:
            return None
        # TSX is the grammar that reads plain JavaScript and JSX too.
        grammar = "tsx" if self.language == "javascript" else self.language
        return SgRoot(textwrap.dedent(self.text), grammar).root()

    @cached_property
    def unparsed_share(self) -> float:
        """The share of it that does not parse."""
        if self.root is None:
            return 0
        unparsed = sum(len(node.text()) for node in self.root.find_all(_OUTERMOST_SYNTAX_ERRORS))
        return unparsed / max(len(self.text.strip()), 1)

    def takes(self, check: Snippet) -> bool:
        """Say whether a check is for this: a regular expression if it has no syntax tree, or a rule for its language.

        A check for no known language is taken too, so that it fails where it will be noticed.
        """
        if check.language == TEXT:
            return self.root is None
        if check.language not in GRAMMARS:
            return True
        return self.root is not None and language_family(self.language) == language_family(check.language)

    def lines_matching(self, check: Snippet, settings: Settings) -> list[int]:
        """Run a check that this takes, and return the line of each match. Raises `InputError` for a broken check."""
        if check.language == TEXT:
            text = self._without_comments()
            matches = _compile_pattern(check.text).finditer(text)
            return [self.first_line + text.count("\n", 0, match.start()) for match in matches]
        config = _ast_grep_config(check, settings)
        assert self.root is not None
        return [self.first_line + node.range().start.line for node in _find_all(self.root, config)]

    def _without_comments(self) -> str:
        """Return the text without comments, or SQL's strings. Each line keeps its number."""
        text = self.text
        if self.language == "sql":
            text = _SQL_STRING.sub(_line_breaks_of, text)
        return _COMMENT.sub(_line_breaks_of, text)


def _line_breaks_of(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _find_all(root: SgNode, config: Any) -> list[SgNode]:
    """Run an ast-grep rule on a syntax tree, and raise `InputError` if ast-grep refuses the rule."""
    try:
        return root.find_all(config)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # it raises plain Exceptions, and panics, which are not even those
        raise InputError(f"Its check is not a valid ast-grep rule: {one_line(error)}. Correct it.") from error


@lru_cache(maxsize=1024)
def _ast_grep_config(check: Snippet, settings: Settings) -> Any:
    """Parse a check into ast-grep's configuration.

    A check is either a whole configuration, with `rule` and perhaps `constraints` and `utils`, or just the rule.
    """
    if check.language not in GRAMMARS:
        choices = suggest(check.language, [*GRAMMARS, TEXT])
        raise InputError(f"Its check names no language that can be parsed. Start it with ```check LANGUAGE. {choices}")
    loaded = load_text(check.text, settings, "Its check")
    if not isinstance(loaded, dict):
        raise InputError("Its check is not an ast-grep rule. Write one such as `pattern: eval($$$)`.")
    return loaded if "rule" in loaded else {"rule": loaded}


def _compile_pattern(check_text: str) -> re.Pattern[str]:
    """Compile a check on text, each line of which is an alternative regular expression. Case is ignored."""
    alternatives = [f"(?:{line})" for line in check_text.strip().split("\n") if line]
    try:
        return re.compile("|".join(alternatives), re.IGNORECASE | re.MULTILINE)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"Its check is not a regular expression: {one_line(error)}. Correct it.") from error
