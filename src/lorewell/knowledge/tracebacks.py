"""Taking apart the traceback of an error from Python, pytest, Node or Java."""

import re
from dataclasses import dataclass

_EXCEPTION = re.compile(r"(?:[a-z_$][\w$]*\.)*[\w$]*(?:Error|Exception|Throwable)\b(?: \[\w+\])?(?::|$)")
_PYTEST_FAILURE = re.compile(rf"(?m)^E {{3,}}({_EXCEPTION.pattern}.*)")
_PYTHON_FRAME = re.compile(r'File "[^"\n]*", line \d+(?:, in (\S+))?')
_PROMISES_DETAILS = re.compile(r"validation errors? for|:$")
_MOST_DETAIL_LINES = 4

# A line such as `at Session.close (app.js:10:5)`, as Node and Java print them.
_AT_FRAME = re.compile(
    r"(?:^\s*|\t|  )at (?:async |new )?"
    r"(?:(?:\S+/)?(?P<function>[\w$.<>]+) ?(?:\[as \w+\] )?\(.*\)|\S+:\d+:\d+)[^(\n]*$"
)
_RUNTIMES_OWN_FRAME = re.compile(r"\(node:|\(internal/|at (?:java|jdk|sun)\.")
_CAUSE = re.compile(r"(?:Caused by|\[cause\]): (.*)")


@dataclass(frozen=True, kw_only=True)
class ParsedError:
    """The parts of a printed error that say what went wrong, and where."""

    headline: str
    """A traceback's exception, or else the whole message."""
    frames: tuple[str, ...] = ()
    """The names of the functions in its traceback, innermost first."""
    cause: str = ""
    """The exception that led to it, or the lines that give its details."""


def parse(text: str) -> ParsedError:
    """Take a printed error apart. A message without a known form of traceback is all headline."""
    failures = _PYTEST_FAILURE.findall(text)
    if failures:
        return ParsedError(headline=failures[-1])
    lines = text.split("\n")
    return _parse_python(lines) or _parse_node_or_java(lines) or ParsedError(headline=text)


def _parse_python(lines: list[str]) -> ParsedError | None:
    """Read a Python traceback, in which the exception comes after its frames. None if the lines hold none."""
    frame_lines = [number for number, line in enumerate(lines) if _PYTHON_FRAME.search(line)]
    if not frame_lines:
        return None
    # A frame is indented by two. Whatever is before that, such as a log's time, starts every line.
    margin = max(lines[frame_lines[-1]].index('File "') - 2, 0)
    ending = _unindented(lines[frame_lines[-1] + 1 :], margin)
    if not ending:
        return None
    exception = ending[0]

    frames = []
    for number in reversed(frame_lines):
        for name in _PYTHON_FRAME.findall(lines[number]):
            if name and not name.startswith("<"):  # such as <module>
                frames.append(name)

    cause_lines = []
    if _PROMISES_DETAILS.search(exception):
        cause_lines = ending[1 : 1 + _MOST_DETAIL_LINES]
    first_exception = _unindented(lines[frame_lines[0] + 1 :], margin)[0]
    if first_exception != exception:
        cause_lines.append(first_exception)
    return ParsedError(headline=exception.strip(), frames=tuple(frames), cause="\n".join(cause_lines))


def _unindented(lines: list[str], margin: int) -> list[str]:
    """Cut a margin off some lines, and keep those that then start without white space."""
    return [line[margin:] for line in lines if line[margin : margin + 1].strip()]


def _parse_node_or_java(lines: list[str]) -> ParsedError | None:
    """Read a stack trace in which the exception comes before its frames. None if the lines hold none."""
    first_frame_line = None
    frames = []
    for number, line in enumerate(lines):
        frame = _AT_FRAME.search(line)
        if frame is None:
            continue
        if first_frame_line is None:
            first_frame_line = number
        function = frame["function"]
        if function and not function.endswith(">") and not _RUNTIMES_OWN_FRAME.search(line):
            own_name = function.rpartition(".")[2]
            frames.append(re.sub(r"\$\d+", "", own_name))  # the compiler numbers lambdas
    if first_frame_line is None:
        return None

    headline = _from_last_exception(lines[:first_frame_line])
    if not headline:
        return None
    causes = _CAUSE.findall("\n".join(lines))
    return ParsedError(headline=headline, frames=tuple(frames), cause=causes[-1] if causes else "")


def _from_last_exception(lines: list[str]) -> str:
    """Join some lines, from the name of the exception on the last line that has one. If none has, join them all."""
    start_line = 0
    for number, line in enumerate(lines):
        if _EXCEPTION.search(line):
            start_line = number
    text = "\n".join(lines[start_line:])
    exception = _EXCEPTION.search(text)
    if exception:
        text = text[exception.start() :]
    return text.strip()
