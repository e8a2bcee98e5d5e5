"""Telling a file that is broken from one that the grammar merely cannot read.

The grammars reject some valid code in every language: new syntax, macros, Flow's types. So a file counts as broken
only on a second piece of evidence, and is otherwise unchecked.
"""

import re
from typing import Any

from ast_grep_py import SgNode

from lorewell.standards.reading.brackets import CLOSER_OF, Bracket, brackets_in, surplus, unpaired
from lorewell.standards.reading.python_syntax import SyntaxFault, python_fault
from lorewell.standards.reading.syntax import Code

# C and C++ are left out, as a valid file that is included in another may open a block and not close it.
_WITH_KNOWN_GAPS = ("go", "java", "javascript", "rust", "tsx", "typescript")
_WITH_PAIRED_BRACKETS = (*_WITH_KNOWN_GAPS, "csharp", "kotlin", "swift")
_WITH_SEMICOLONS = ("java", "rust")
_TEMPLATE = re.compile(r"\{%-? |<%[=-]? |\{\{ *cookiecutter|\A<\?xml")
_CONDITIONAL_COMPILATION = re.compile(r"(?m)^[ \t]*#[ \t]*if\b")
_CONFLICT_MARKER = re.compile(r"(?m)^<{7} .*\n(?:(?!<{7} ).*\n)*?={7}$")
_BRACKET_TOKENS: Any = {"rule": {"regex": r"\A(?:[()\[\]{}]|\$\{|\{\||\|\})\z"}}
_NO_OPERAND = re.compile(r"(?:[\w)\]] +(?::?=|[-+*/]=?|==|&&|\|\|)|\w\.) *[;)}]|\( *[,;] *[){]|\( *\{ *;")
_NO_NAME = re.compile(r"^\s*(?:const|let|var) +:?= ")
_NO_VALUE_AT_END = re.compile(r"[\w)\]] +(?::?=|[-+*/]|&&|\|\|)\s*(?:\}\s*)*\Z")
_STRING_OR_COMMENT = re.compile(r"""//.*|/\*.*?(?:\*/|$)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|\\.""")
_JSX_TEXT = re.compile(r"(?<![=\s-])>[^<>{}]*(?=[<{])|(?<=\})[^<>{}]*(?=</)")
_STATEMENTS = ("expression_statement", "let_declaration", "local_variable_declaration", "return_statement")


def certain_fault(code: Code) -> SyntaxFault | None:
    """Return what is wrong with a whole file, if it is surely not valid in its language."""
    if code.root is None or is_template(code.text):
        return None
    if code.language == "python":
        fault = python_fault(code.text)
        return fault if fault and fault.is_certain else None
    if not code.error_nodes:
        return None
    conflict = _CONFLICT_MARKER.search(code.text)
    if conflict:
        line = code.text.count("\n", 0, conflict.start()) + 1
        return SyntaxFault(line=line, message="a merge conflict is not resolved")
    return _unpaired_bracket(code) or _missing_token(code)


def is_template(text: str) -> bool:
    """Say whether a file is a template for code, which need not parse itself."""
    return _TEMPLATE.search(text) is not None


def _unpaired_bracket(code: Code) -> SyntaxFault | None:
    """Find a bracket without a partner. The parser's tokens and a plain scan must agree, as either can be misled."""
    if code.language not in _WITH_PAIRED_BRACKETS:
        return None
    if _CONDITIONAL_COMPILATION.search(code.text):
        return None
    scanned = list(brackets_in(code.text, code.language))
    if not any(surplus(scanned).values()) or surplus(scanned) != surplus(_bracket_tokens(code)):
        return None
    if _may_be_in_jsx_text(code):
        return None
    culprit = _likeliest_culprit(unpaired(scanned))
    problem = "was never closed" if culprit.mark in CLOSER_OF else "closes nothing"
    return SyntaxFault(line=culprit.line + 1, message=f"'{culprit.mark}' {problem}")


def _may_be_in_jsx_text(code: Code) -> bool:
    """Say whether the brackets pair up without the text between tags, where a lone one is valid."""
    if code.language not in ("javascript", "tsx") or "</" not in code.text:
        return False
    without_text = _JSX_TEXT.sub("", code.text)
    return not any(surplus(brackets_in(without_text, code.language)).values())


def _bracket_tokens(code: Code) -> list[Bracket]:
    assert code.root is not None
    tokens = []
    for node in code.root.find_all(_BRACKET_TOKENS):
        if not node.is_named():
            tokens.append(Bracket(mark=node.text().strip("$|"), line=node.range().start.line))
    return tokens


def _likeliest_culprit(left: list[Bracket]) -> Bracket:
    """Pick, of the unpaired brackets, the one where the trouble starts: at the first that closes, or the last."""
    excess = surplus(left)
    for index, bracket in enumerate(left):
        if bracket.mark not in CLOSER_OF:
            is_left_open = index > 0 and excess[left[index - 1].mark] > 0
            return left[index - 1] if is_left_open else bracket
    return left[-1]


def _missing_token(code: Code) -> SyntaxFault | None:
    """Find, where the parser stumbled, a gap that no version of the language allows."""
    if code.language not in _WITH_KNOWN_GAPS:
        return None
    lines = code.text.split("\n")
    last_number = code.text.rstrip().count("\n")
    for node in code.error_nodes:
        if _is_in_macro(node):
            continue
        number = node.range().start.line
        line = _STRING_OR_COMMENT.sub("s", lines[number])
        next_line = "".join(lines[number + 1 : number + 2]).strip()
        ends_block = next_line == "}" or number >= last_number
        if _NO_OPERAND.search(line) or _NO_NAME.match(line) or (ends_block and _NO_VALUE_AT_END.search(line)):
            return SyntaxFault(line=number + 1, message="a name or a value is missing")
        if _is_missing_semicolon(code, node, lines[number]):
            return SyntaxFault(line=number + 1, message="';' is missing")
    return None


def _is_in_macro(node: SgNode) -> bool:
    return any(ancestor.kind().startswith(("macro", "token_")) for ancestor in node.ancestors())


def _is_missing_semicolon(code: Code, node: SgNode, line: str) -> bool:
    """Say whether a node stands for the semicolon at the end of a statement's line, and nothing else is amiss."""
    if code.language not in _WITH_SEMICOLONS or any(other.kind() != ";" for other in code.error_nodes):
        return False
    statement = node.parent()
    rest_of_line = line[node.range().start.column :].strip(" \t}")
    return statement is not None and statement.kind() in _STATEMENTS and not rest_of_line
