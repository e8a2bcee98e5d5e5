"""Reading what a command printed: whether it failed, and which lines are its errors."""

import re

from lorewell.sessions import shell
from lorewell.sessions.events import Event, Exit

_READ_AT_EACH_END = 15_000  # characters
_MOST_ERRORS = 3
_MOST_TESTS = 40
_MOST_LINES = 12
_MOST_TRACEBACK_LINES = 30
_LONGEST_LINE = 300
_LAST_LINES = 4

# These are compiled when they are first used, as most hooks need none of them.
_COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]"
_FAILURE_SUMMARY = (
    r"(?m)\b[1-9]\d* (?:failed|failing|errors?)\b|^(?:--- )?FAIL(?:ED)?\b|^[#ℹ] fail [1-9]|BUILD FAIL|^make.*: \*\*\*"
)
_SUCCESS_SUMMARY = r"(?m)\b\d+ pass(?:ed|ing)\b|^(?:OK|ok|PASS)\b|All checks passed|BUILD SUCCESS|^ *Finished\b"
_ERROR_LINE = (
    r"^ *(?:Uncaught |Exception in thread \S+ )?[\w.$]*(?:Error|Exception)(?: \[\w+\])?:"  # an exception
    r"|(?:^|: | - )(?i:error|fatal(?: error)?|panic)(?:\[\w+\]| [A-Z]+\d+)?:"  # most tools, and compilers
    r"|^\S+\.go:\d+:\d+: |^npm (?:ERR!|error) |^\[ERROR\] |: (?:command )?not found$|: No module named "
)
_LINT_LINE = r"^(?:\S+:\d+:\d+: )?[A-Z]{1,4}\d{3,4} |^ +\d+:\d+ +error "
_FAILED_TEST = r"^ *(?:--- FAIL: |● (?!Console)|FAIL +\S+ > |not ok \d|thread '.*panicked at )"
_EXPLANATION = r"\s|\d+ +\||Caused by|DETAIL|HINT|LINE"
_NPM_LINE = r"npm (?:ERR!|error) (?!A complete log)"
_PYTEST_HEADING = r"(?m)^_{2,} (.+?) _{2,}$"
_PYTEST_SUMMARY = r"(?m)^(?:FAILED|ERROR) \S+?::(?:\w+::)*(\w+)(?:\[.*?\])?(?: - (.*))?$"
_TEST_NAME = (
    r"(?m)^(?:FAILED|ERROR) \S+?::(?:\w+::)*(\w+)|^_{2,} (?:\w+\.)?(test\w+)"  # pytest
    r"|^(?:FAIL|ERROR): (test\w+)|^ *--- FAIL: (\w+)|^test ([\w:]+) \.\.\. FAILED"  # unittest, Go, Rust
)
_COMMIT = r"(?m)^\[[^\]\n]* ([0-9a-f]{7,40})\] (.+)$"
_TRACEBACK_START = "Traceback (most recent call last):"


def judged_exit(command: Event) -> Exit:
    """Say how a command's check ended. Its exit code decides; its words count only where that is not known.

    So it is when a pipe such as `| tail` hides the code, or the client gives none.
    """
    script = shell.parse(command.text)
    if command.exit != "unknown" and not script.hides_exit:
        return command.exit
    output = readable(command.output)
    if re.search(_FAILURE_SUMMARY, output):
        return "failed"
    if re.search(_SUCCESS_SUMMARY, output):
        return "passed"
    if shows_error(output):
        return "failed"
    may_be_cut_short = re.search(r"\|\s*(?:head|grep|rg)\b", command.text) and output.strip()
    if may_be_cut_short or command.exit == "failed":
        return "unknown"
    return "passed"


def shows_error(text: str) -> bool:
    """Say whether a text has a line that a program prints only for an error."""
    return _TRACEBACK_START in text or re.search(_ERROR_LINE, text, re.MULTILINE) is not None


def commits_in(output: str) -> list[str]:
    """List the commits that git says it has made, each as its hash and its subject."""
    return [f"{sha} {subject}" for sha, subject in re.findall(_COMMIT, output)]


def failed_tests_in(output: str) -> list[str]:
    """List the names of the tests that an output reports as failed, without their parameters."""
    names = ["".join(groups) for groups in re.findall(_TEST_NAME, readable(output))]
    return list(dict.fromkeys(names))[:_MOST_TESTS]


def readable(output: str) -> str:
    """Return an output without its colours and progress bars, and without its middle if it is very long."""
    if len(output) > 2 * _READ_AT_EACH_END:
        start = output[:_READ_AT_EACH_END].rpartition("\n")[0]
        end = output[-_READ_AT_EACH_END:].partition("\n")[2]
        output = f"{start}\n{end}"
    if "\x1b" in output:
        output = re.sub(_COLOURS, "", output)
    return "\n".join(line.rstrip().rpartition("\r")[2] for line in output.split("\n"))


def errors_in(output: str) -> list[str]:
    """List the first few errors in a failed command's output, each without the progress and timings around it."""
    output = readable(output)
    lines = [line[:_LONGEST_LINE] for line in output.split("\n")]
    errors = (
        _pytest_errors(output)
        or _python_tracebacks(lines)
        or _paragraphs_from(_FAILED_TEST, [line for line in lines if line])
        or _paragraphs_from(_ERROR_LINE, lines)
        or _paragraphs_from(_LINT_LINE, lines)
    )
    if not errors:
        last_lines = [line for line in lines if line.strip()][-_LAST_LINES:]
        errors = ["\n".join(last_lines)] if last_lines else []
    return list(dict.fromkeys(errors))[:_MOST_ERRORS]


def _pytest_errors(output: str) -> list[str]:
    """List the errors in pytest's report on each test, or else those in its closing summary.

    Exceptions come before failed assertions, since one fault often causes both, and an exception names it.
    """
    summary = re.findall(_PYTEST_SUMMARY, output)
    first_report, *names_and_reports = re.split(_PYTEST_HEADING, output)
    reports = list(zip(names_and_reports[::2], names_and_reports[1::2], strict=True))
    if summary and not reports:  # `tail` has cut off the heading of the last test
        reports = [(summary[-1][0], first_report)]

    errors = []
    for name, report in reports:
        explanations = re.findall(r"(?m)(?:^E {3}.*\n?)+", report)
        if explanations:
            lines = [line[1:].strip() for line in explanations[-1].splitlines()]
            raised = next((line for line in lines if re.search(_ERROR_LINE, line)), lines[0])
            errors.append(_pytest_error(name, raised))
    errors = errors or [_pytest_error(name, raised) for name, raised in summary]
    return sorted(errors, key=lambda error: re.match(r"\S+ failed", error) is not None)


def _pytest_error(test: str, raised: str) -> str:
    """Word what a test raised. Failed assertions all read alike, so one is known by its test, as is a cut message."""
    raised = raised[:_LONGEST_LINE]
    is_telling = re.search(_ERROR_LINE, raised) and not raised.endswith("...")
    if is_telling and not raised.startswith("AssertionError"):
        return raised
    name = test.partition("[")[0].rpartition(".")[2]
    return f"{name} failed: {raised.replace('AssertionError: assert ', 'assert ')}".removesuffix(": ")


def _python_tracebacks(lines: list[str]) -> list[str]:
    """List Python's tracebacks with their innermost frames, last first: of a chain, that one ended the program."""
    errors = []
    for start, line in enumerate(lines):
        if line != _TRACEBACK_START:
            continue
        end = start + 1
        while end < len(lines) and lines[end].startswith(" "):
            end += 1
        body = lines[start + 1 : end + 1][-_MOST_TRACEBACK_LINES:]
        errors.append("\n".join([line, *body]).rstrip())
    return errors[::-1]


def _paragraphs_from(pattern: str, lines: list[str]) -> list[str]:
    """List each line that matches a pattern, together with the lines after it that explain it."""
    errors = []
    end = 0
    for start, line in enumerate(lines):
        if start < end or not re.search(pattern, line):
            continue
        end = start + 1
        while end < min(len(lines), start + _MOST_LINES) and _explains(lines, end, pattern):
            end += 1
        errors.append("\n".join(lines[start:end]).strip())
    return errors


def _explains(lines: list[str], number: int, error_pattern: str) -> bool:
    """Say whether a line belongs to the error above it: as a detail, or as the source that a caret points into."""
    line = lines[number]
    previous = lines[number - 1]
    if re.match(_NPM_LINE, line):  # npm marks every line of one error
        return re.match(_NPM_LINE, previous) is not None
    if not line or re.search(error_pattern, line):
        return False
    has_caret_below = "".join(lines[number + 1 : number + 2]).strip().startswith("^")
    return has_caret_below or previous.endswith(":") or re.match(_EXPLANATION, line) is not None
