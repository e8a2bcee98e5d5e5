"""Making a fragment parse, by putting around it the least that it lacks: a class for a method, or a hunk's brackets.

What is added stands on lines of its own, so each of the fragment's lines keeps its number.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lorewell.standards.reading.brackets import CLOSER_OF, Bracket, brackets_in, surplus, unpaired
from lorewell.standards.reading.diffs import Hunk
from lorewell.standards.reading.syntax import Code
from lorewell.standards.rules.records import language_family

_SURROUNDINGS = {
    "typescript": ["class Outer {", "outer = {"],
    "java": ["class Outer {"],
    "csharp": ["class Outer {"],
    "rust": ["fn outer() {"],
}
"""What a fragment that is complete in itself may stand inside."""
_LISTS = {
    "python": ["{"],
    "typescript": ["switch (outer) {"],
    "go": ["switch outer {", "select {", "type Outer struct {"],
    "java": ["switch (outer) {"],
    "rust": ["match outer {", "struct Outer {"],
}
"""What a fragment that is some entries of a list may stand inside."""
_BLOCK_STARTS = {
    "typescript": ["if (outer) {", "outer = {", "class Outer {", "try {", "switch (outer) {"],
    "go": ["if outer {", "_ = Outer{", "switch outer {", "select {"],
    "java": ["if (outer) {", "class Outer {", "try {", "switch (outer) {"],
    "rust": ["if outer {", "Outer {", "match outer {"],
}
"""What a hunk may start inside. The first of each is a plain block."""
_TYPE_STARTS = {
    "typescript": ["interface Outer {", "enum Outer {"],
    "go": ["type Outer struct {", "type Outer interface {"],
    "java": ["enum Outer {"],
    "rust": ["struct Outer {", "enum Outer {"],
}
"""These are tried last, since a call in them reads as a declaration, which no check would see."""
_FUNCTION_VALUES = {"typescript": "() => {", "go": "func() {", "java": "() -> {", "rust": "|| {"}
_PYTHON_OPENERS = {")": "outer(", "]": "[", "}": "{"}
_MOST_CONTEXT_DROPPED = 3  # at each end; git shows as many
_MOST_CHARACTERS_TRIED = 80_000
_FEWEST_TRIES = 8
_COMMENT_UNDER_WAY = re.compile(r"(?:[ \t]+\*(?: .*)?\n)*[ \t]+\*(?:/|(?: .*)?\Z)")
_COMMENT_LEFT_OPEN = re.compile(r"(?m)^[ \t]*/\*(?!.*\*/).*(?:\n[ \t]+\*(?: .*)?)*\Z")
_PYTHON_CONTINUATION = re.compile(r"(?:(?P<handler>except|finally)|else|elif)\b")


def completed(code: Code) -> Code | None:
    """Return a fragment in a form that parses, or None. No bracket is closed for it, since that would mend a fault."""
    candidates = [code]
    if code.language == "python":
        candidates.append(_in_python_blocks(code))
    for start in _SURROUNDINGS.get(language_family(code.language) or "", ()):
        candidates.append(_between(start, code, "}"))
    return next((candidate for candidate in candidates if candidate.parses), None)


def completed_entries(code: Code) -> Code | None:
    """Return the cases of a switch, or the fields of a record, in a form that parses, or None.

    Much that is no code would parse so, and this is only for a fragment whose language is known.
    """
    starts = _LISTS.get(language_family(code.language) or "", ())
    candidates = [_between(start, code, "}") for start in starts]
    return next((candidate for candidate in candidates if candidate.parses), None)


def completed_hunk(hunk: Hunk, language: str | None) -> Code | None:
    """Return the new side of a hunk in a form that parses, or None. All of the changed lines are in it."""
    code = Code(text="\n".join(hunk.new_lines), language=language, first_line=hunk.new_start)
    as_fragment = completed(code)
    if as_fragment or not _leaves_same_open(hunk, language):
        return as_fragment
    most_tries = max(_MOST_CHARACTERS_TRIED // max(len(code.text), 1), _FEWEST_TRIES)
    candidates = _forms_of_hunk(hunk, language)
    return next((candidate for candidate in itertools.islice(candidates, most_tries) if candidate.parses), None)


def _forms_of_hunk(hunk: Hunk, language: str | None) -> Iterator[Code]:
    """Yield the forms in which the new side of a hunk may parse, the likeliest and the fullest first."""
    family = language_family(language) or ""
    if family == "python":
        for code in _with_less_context(hunk, language):
            yield from _closed_python(code)
    elif family in _BLOCK_STARTS:
        for starts in (_BLOCK_STARTS[family], _TYPE_STARTS[family]):
            for code in _with_less_context(hunk, language):
                yield from _closed_forms(_with_whole_comments(code), family, starts)


def _leaves_same_open(hunk: Hunk, language: str | None) -> bool:
    """Say whether the brackets that a hunk leaves open were open before it too, and so are no fault of the change."""
    if not hunk.old_lines:
        return False
    before = surplus(brackets_in("\n".join(hunk.old_lines), language))
    return before == surplus(brackets_in("\n".join(hunk.new_lines), language))


def _with_less_context(hunk: Hunk, language: str | None) -> Iterator[Code]:
    """Yield the new side of a hunk, and then the same with ever more of its unchanged first and last lines left off."""
    lines = hunk.new_lines
    markers = "".join(line[0] for line in hunk.lines)
    leading = min(len(markers) - len(markers.lstrip()), _MOST_CONTEXT_DROPPED)
    trailing = min(len(markers) - len(markers.rstrip()), _MOST_CONTEXT_DROPPED)
    for first, last in sorted(itertools.product(range(leading + 1), range(trailing + 1)), key=sum):
        text = "\n".join(lines[first : len(lines) - last])
        if text.strip():
            yield Code(text=text, language=language, first_line=hunk.new_start + first)


def _with_whole_comments(code: Code) -> Code:
    """Open the comment that some code starts inside, and close the one that it ends inside. Stars show them."""
    start = "/*" if _COMMENT_UNDER_WAY.match(code.text) else ""
    opened = _between(start, code, "")
    return _between("", opened, "*/" if _COMMENT_LEFT_OPEN.search(opened.text) else "")


def _closed_forms(code: Code, family: str, starts: Sequence[str]) -> Iterator[Code]:
    """Yield code with its unpaired brackets paired, as if it began inside each of some blocks, or in a list."""
    closers, ending = _loose_ends(code)
    plain_opening = _opening(closers, family, _BLOCK_STARTS[family][0])
    endings = [ending]
    if code.text.rstrip().endswith("{"):  # a block that the hunk only opens must not look empty to a check
        endings.insert(0, f"rest(); {ending}")
    if family in ("java", "rust") and not ending.endswith("}"):
        endings.append(f"{ending};")
    for end in endings:
        in_plain_block = _between(plain_opening, code, end)
        yield in_plain_block
        for start in starts:
            if closers and start != _BLOCK_STARTS[family][0]:
                yield _between(_opening(closers, family, start), code, end)
            yield _between(start, in_plain_block, "}")
        yield _between("outer(", in_plain_block, ");")
        if family == "go":
            yield _between("import (", code, end if closers else ")")
            yield _between("const (", code, end if closers else ")")


def _closed_python(code: Code) -> Iterator[Code]:
    """Yield Python with its unpaired brackets paired: as statements, as arguments, and as a dictionary's entries."""
    closers, ending = _loose_ends(code)
    opening = "".join(_PYTHON_OPENERS[bracket.mark] for bracket in reversed(closers))
    last_closing_line = code.text.split("\n")[closers[-1].line] if closers else ""
    indentation = _indentation(last_closing_line)
    closed = _between(indentation + opening, code, ending)
    yield _in_python_blocks(_with_python_ending(closed))
    if ending.endswith(")"):
        yield _in_python_blocks(replace(closed, text=f"{closed.text}: rest()"))
    if opening.startswith("outer("):
        yield _in_python_blocks(_with_python_ending(_between(f"{indentation}def {opening}", code, ending)))
    yield _between("outer(", closed, ")")
    yield _between("def outer(", closed, "): rest()")
    yield _between("{", closed, "}")


def _loose_ends(code: Code) -> tuple[list[Bracket], str]:
    """Return the brackets that some code closes without opening them, and what closes those that it leaves open."""
    left = unpaired(brackets_in(code.text, code.language))
    closers = [bracket for bracket in left if bracket.mark not in CLOSER_OF]
    ending = "".join(CLOSER_OF.get(bracket.mark, "") for bracket in reversed(left))
    return closers, ending


def _opening(closers: Sequence[Bracket], family: str, innermost_block: str) -> str:
    """Write what opens some closing brackets, which are given in the order in which they close."""
    marks = [bracket.mark for bracket in closers]
    plain_block = _BLOCK_STARTS[family][0]
    parts = []
    for index, mark in enumerate(marks):
        block = plain_block if "}" in marks[:index] else innermost_block
        is_argument = marks[index + 1 : index + 2] == [")"]
        if mark == ")":
            parts.append("outer(")
        elif mark == "]":
            parts.append("[")
        elif is_argument and block == plain_block:
            parts.append(_FUNCTION_VALUES[family])
        else:
            parts.append(block)
    return " ".join(reversed(parts))


def _between(start: str, code: Code, end: str) -> Code:
    """Put lines before and after some code. Those that are blank are left out."""
    if start.strip():
        code = replace(code, text=f"{start}\n{code.text}", first_line=code.first_line - start.count("\n") - 1)
    if end.strip():
        code = replace(code, text=f"{code.text}\n{end}")
    return code


def _in_python_blocks(code: Code) -> Code:
    """Open the blocks that some Python starts inside: one for each line that is less indented than all before it."""
    headers: list[str] = []
    least: str | None = None
    for line in _python_lines(code):
        indentation = _indentation(line)
        if least is not None and len(indentation) >= len(least):
            continue
        continuation = _PYTHON_CONTINUATION.match(line.lstrip())
        header = "try:" if continuation and continuation["handler"] else "if outer:"
        if least is not None:
            headers.insert(0, indentation + header)
        elif continuation:
            headers.append(f"{indentation}{header} rest()")
        least = indentation
    return _between("\n".join(headers), code, "")


def _with_python_ending(code: Code) -> Code:
    """Finish the statements that some Python ends inside: a block's header, a decorator, and each open `try`."""
    lines = _python_lines(code)
    if not lines:
        return code
    endings = []
    last = lines[-1]
    if last.rstrip().endswith(":"):
        endings.append(f"{_indentation(last)}        rest()")
    elif last.lstrip().startswith("@"):
        endings.append(f"{_indentation(last)}def rest(): ...")
    least = len(last) + 1
    for line in reversed(lines):
        indentation = _indentation(line)
        if len(indentation) < least and line.strip() == "try:":
            endings.append(f"{indentation}finally: rest()")
        least = min(least, len(indentation))
    return _between("", code, "\n".join(endings))


def _python_lines(code: Code) -> list[str]:
    """List the lines whose indentation counts, which are those with more than a comment."""
    return [line for line in code.text.split("\n") if line.strip() and not line.lstrip().startswith("#")]


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
