"""Code to be checked, and its syntax tree."""

import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ast_grep_py import SgNode

from lorewell.standards.reading import grammar_gaps
from lorewell.standards.reading.python_syntax import SyntaxFault, python_fault
from lorewell.text.languages import GRAMMARS

_OUTERMOST_SYNTAX_ERRORS: Any = {"rule": {"kind": "ERROR", "not": {"inside": {"kind": "ERROR", "stopBy": "end"}}}}
# A token that the parser had to make up is an empty node. ast-grep has no other way to tell one.
_ERRORS_AND_EMPTY_NODES: Any = {"rule": {"any": [{"kind": "ERROR"}, {"regex": r"\A\z"}]}}
_MAY_BE_EMPTY = ("block", "string_content", "raw_string_content", "raw_string_literal_content", "heredoc_body")


@dataclass(frozen=True, kw_only=True)
class Code:
    """Some code to be checked, or with no `language`, some other text."""

    text: str
    language: str | None
    first_line: int = 1
    """The number of its first line in the work that it was taken from."""
    previous: str = ""
    """If it is a whole file that has changed, its text before. A check may then pass over what is as it was."""

    @cached_property
    def root(self) -> SgNode | None:
        """Its syntax tree. None if there is no grammar for its language."""
        if self.language not in GRAMMARS:
            return None
        # TSX is the grammar that reads plain JavaScript and JSX too.
        grammar = "tsx" if self.language == "javascript" else self.language
        # In Go's, the last statement needs its line break.
        text = textwrap.dedent(self.text).removesuffix("\n") + "\n"
        return grammar_gaps.parse(text, grammar)

    @cached_property
    def unparsed_share(self) -> float:
        """The share of it that does not parse."""
        if self.root is None:
            return 0
        unparsed = sum(len(node.text()) for node in self.root.find_all(_OUTERMOST_SYNTAX_ERRORS))
        return unparsed / max(len(self.text.strip()), 1)

    @cached_property
    def error_nodes(self) -> list[SgNode]:
        """The nodes of its tree that the parser could not read, and the empty ones for tokens that it missed."""
        if self.root is None or not self.text.strip():
            return []
        return [node for node in self.root.find_all(_ERRORS_AND_EMPTY_NODES) if node.kind() not in _MAY_BE_EMPTY]

    @cached_property
    def python_fault(self) -> SyntaxFault | None:
        """What Python's own parser finds wrong, if it is Python. The line is counted from its own first."""
        return python_fault(textwrap.dedent(self.text)) if self.language == "python" else None

    @cached_property
    def first_unparsed_line(self) -> int | None:
        """The line at which it stops making sense, or None if all of it parses or it has no grammar."""
        if self.python_fault and self.python_fault.is_certain:
            return self.first_line + self.python_fault.line - 1
        if self.error_nodes:
            return self.first_line + self.error_nodes[0].range().start.line
        return None

    @property
    def parses(self) -> bool:
        """Whether the checks can read all of it."""
        return not self.error_nodes and self.first_unparsed_line is None
