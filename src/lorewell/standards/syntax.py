"""Code to be checked, and its syntax tree."""

import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ast_grep_py import SgNode, SgRoot

from lorewell.text.languages import GRAMMARS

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
