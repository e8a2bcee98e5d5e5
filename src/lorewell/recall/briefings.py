"""Briefings: what to know before starting a task. The flow `brief` gathers it, and it is cut to a budget here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from lorewell.core.clients import CLIENTS
from lorewell.core.errors import LorewellError
from lorewell.core.types import CAPTURED, COMMIT_PREFIX, Data
from lorewell.flows.engine import DEFAULT_BUDGET, FlowRun
from lorewell.recall.gists import LONGEST_ENTRY
from lorewell.registry import Context
from lorewell.store.journal import FlowPosition
from lorewell.text import shortening
from lorewell.text.fates import fate_of

_BYTES_PER_TOKEN = 3  # prose has about four, and code and ids fewer
_ENTRY_WIDTHS = (LONGEST_ENTRY, 300, 150)
_LONGEST_TITLE = 120
_TEXT_FIELDS = ("text", "excerpt", "content", "solution", "summary")
"""A user's own section can list the results of any operation. The first of these that a result has is its text."""


@dataclass(frozen=True, kw_only=True)
class Briefing:
    """What bears on a task, as Markdown that fits a budget."""

    text: str
    tokens: int
    """An estimate, on the high side."""
    count: int
    omitted: int
    """How many more bear on the task, and did not fit."""
    warnings: list[str]
    files: list[str]
    """The paths that it names from a repository, the likeliest first."""


class _Point(NamedTuple):
    """One result of one of the flow's rules. The rule's id names its section."""

    section: str
    result: Data
    is_background: bool
    """Whether it is from a repository's files and commits, and not something that anyone recorded."""

    def rank(self) -> tuple[bool, bool, bool]:
        """Return what orders the points: first those recorded on purpose, then captured, stale and background ones."""
        return self.is_background, bool(self.result.get("stale")), _is_captured(self.result)


class _Line(NamedTuple):
    """A point as it is written."""

    text: str
    paths: list[str]


def make_briefing(context: Context, task: str, files: list[str], token_budget: int, project: str | None) -> Briefing:
    """Run the flow `brief` without any right to write, and fit its results into a budget of tokens."""
    caller = replace(context.caller, grants=frozenset())
    if project == "*":
        caller = replace(caller, project=None)
    elif project is not None:
        caller = replace(caller, project=project)
    start = FlowPosition(state="brief", params={"task": task, "files": files, "token_budget": token_budget})
    outcome = FlowRun(replace(context, caller=caller), DEFAULT_BUDGET).run(start)
    if outcome.status == "error":
        if context.nesting and outcome.failures:  # a calling flow may treat kinds of error differently
            raise outcome.failures[-1].error
        raise LorewellError(outcome.error)

    outputs = {name: output for name, output in outcome.data.items() if isinstance(output, dict)}
    points = _points_by_priority(outputs)
    for width in _ENTRY_WIDTHS:  # shorter entries are better than fewer
        lines_by_section = _lines_that_fit(points, width, token_budget)
        count = sum(map(len, lines_by_section.values()))
        if count == len(points):
            break

    text = ""
    paths = []
    warnings = list(outcome.warnings)
    for section, output in outputs.items():
        warnings += output.get("warnings") or []
        if section in lines_by_section:
            text += _heading(section)
            for line in lines_by_section[section]:
                text += line.text
                paths += line.paths
    if not text:
        text = "Nothing fits the budget." if points else "Nothing in the knowledge base bears on this task."
    text = text.strip()
    return Briefing(
        text=text,
        tokens=_tokens(text),
        count=count,
        omitted=len(points) - count,
        warnings=list(dict.fromkeys(warnings)),
        files=list(dict.fromkeys(paths)),
    )


def _points_by_priority(outputs: Mapping[str, Data]) -> list[_Point]:
    """Order the results of all sections, each item once and none that is superseded.

    The sections take turns, so that a small budget has the best of each. Background entries come last of all.
    """
    sections = []
    for name, output in outputs.items():
        results = output.get("results")
        if not isinstance(results, list):
            continue
        points = []
        for result in results:
            if isinstance(result, dict) and not result.get("superseded_by"):
                points.append(_Point(section=name, result=result, is_background=bool(output.get("background"))))
        sections.append(sorted(points, key=_Point.rank))

    points_by_id: dict[tuple[str, str], _Point] = {}
    for turn in zip_longest(*sections):
        for point in turn:
            if point is not None:
                scope = point.section if point.is_background else ""  # each of those says something else of a file
                points_by_id.setdefault((scope, str(point.result.get("id"))), point)
    return sorted(points_by_id.values(), key=_Point.rank)


def _lines_that_fit(points: list[_Point], width: int, budget: int) -> dict[str, list[_Line]]:
    """Write each point in turn as a line, if it fits what is left of the budget, and group the lines by section."""
    lines_by_section: dict[str, list[_Line]] = {}
    for section, result, is_background in points:
        line = _as_background_line(result) if is_background else _Line(text=_as_line(result, width), paths=[])
        heading = "" if section in lines_by_section else _heading(section)
        cost = _tokens(heading + line.text)
        if cost <= budget:
            lines_by_section.setdefault(section, []).append(line)
            budget -= cost
    return lines_by_section


def _as_line(result: Data, width: int) -> str:
    """Write a result as a list item: any stale mark, its title, at most `width` characters of its text, and its id."""
    text = next((str(result[name]) for name in _TEXT_FIELDS if result.get(name)), "")
    text = shortening.shorten(" ".join(text.split()), width)
    title = shortening.opening(str(result.get("title") or ""), _LONGEST_TITLE)
    body = f"{title}: {text}" if title and text else title or text
    if _is_captured(result):
        body = f"(captured) {body}"
    if result.get("stale"):
        body = f"STALE, as {fate_of(result['stale'][0])}. {body}"
    return f"- {body} [{result.get('id')}]\n"


def _as_background_line(result: Data) -> _Line:
    """Write a result that is short already. A file's path serves as its id, so only a commit's id is given."""
    title = str(result.get("title") or "")
    text = str(result.get("text") or "")
    id = str(result.get("id"))
    if id.startswith(COMMIT_PREFIX):
        title = shortening.shorten(title, _LONGEST_TITLE)
        text += f" [{id}]"
    separator = " " if text.startswith("(") else ": "
    body = f"{title}{separator}{text}" if text else title
    return _Line(text=f"- {' '.join(body.split())}\n", paths=list(result.get("paths") or []))


def _is_captured(result: Data) -> bool:
    """Tell whether a result is of a captured item. One of `find` shows that by its tags."""
    tags = result.get("tags")
    client = tags.get(CAPTURED) if isinstance(tags, dict) else None
    return result.get("captured") is True or (isinstance(client, str) and client in CLIENTS)


def _heading(section: str) -> str:
    """Make a Markdown heading from a rule's id, such as `known_errors`."""
    words = section.replace("_", " ").replace("-", " ")
    return f"\n## {words.capitalize()}\n"


def _tokens(text: str) -> int:
    """Estimate the tokens in a text, on the high side."""
    return math.ceil(len(text.encode()) / _BYTES_PER_TOKEN)
