"""Having the language model check work against the rules.

It can only add findings, and only under the rules that it was given. The severity is always the rule's.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from lorewell.core.errors import ProviderError
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import LenientId, LenientPosition, LenientText, ModelOutput
from lorewell.registry import Context
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.rules.records import SEVERITIES, Finding, Standard
from lorewell.text import shortening

MOST_READ = 48_000  # characters of the work, and again of the rules, that go to the model
_LINES_AROUND_A_CHANGE = 20
_RULE_WIDTH = 2_000
_REMARK_WIDTH = 400
_MOST_FINDINGS = 50


class _ReportedFinding(ModelOutput):
    """A broken rule, in the model's words."""

    rule_id: LenientId
    line: LenientPosition
    message: LenientText
    suggestion: LenientText


class _ReportedFindings(ModelOutput):
    """The model's reply. Some models call its list `violations`."""

    findings: list[_ReportedFinding]

    @classmethod
    def reshape(cls, value: object) -> object:
        if isinstance(value, dict) and "findings" not in value:
            return {"findings": value.get("violations")}
        return value


@dataclass(frozen=True, kw_only=True)
class ModelReview:
    """What the model found."""

    findings: list[Finding]
    rule_ids: set[str]
    """Those of the rules that it was given."""
    read_all: bool
    """Whether it was given every line that is to be judged."""
    notices: list[str]
    """What it did not get to read."""


def review_by_model(
    context: Context, change: FileChange, introduction: str, rules: Sequence[Standard]
) -> ModelReview | None:
    """Ask the model which rules a change breaks. `introduction` tells it what the work is.

    Returns None if there are no rules or no model. Raises `ProviderError` if the model gives no usable reply.
    """
    if not rules:
        return None
    model = model_calls.model_for(context)
    if model is None:
        return None

    sent_rules = _gravest_that_fit(rules)
    system = "\n\n".join([model_calls.prompt(context, "review"), "The standards:", *map(_describe, sent_rules)])
    wanted = _lines_to_judge(change)
    lines = _first_that_fit(wanted)
    numbered = "\n".join(f"{number}| {line}" for number, line in lines.items())
    model = replace(model, timeout=min(model.timeout, context.settings.review_timeout))
    reply = model_calls.complete(context, model, system, f"{introduction}\n\n{numbered}", output_type=_ReportedFindings)
    report = _ReportedFindings.read(reply)
    if report is None:
        raise ProviderError(f"The reply of the model {model} is not a list of findings. Try another model.")

    rules_by_id = {rule.id.casefold(): rule for rule in sent_rules}
    findings = []
    for reported in report.findings[:_MOST_FINDINGS]:
        rule = rules_by_id.get(reported.rule_id.strip().casefold())
        if rule:
            findings.append(_as_finding(reported, rule, lines))
    notices = []
    if lines != wanted or len(sent_rules) < len(rules):
        notices.append(f"The model read {len(lines):,} lines and {len(rules_by_id):,} rules, which is not all.")
    rule_ids = {rule.id for rule in sent_rules}
    return ModelReview(findings=findings, rule_ids=rule_ids, read_all=lines == wanted, notices=notices)


def _lines_to_judge(change: FileChange) -> dict[int, str]:
    """Return a change's new lines, by number. Of a file that is too long, only those near what has changed."""
    if len(change.shown) <= MOST_READ or not change.old_stretches or not change.added_lines:
        return change.new_lines
    near: set[int] = set()
    for number in change.added_lines:
        near.update(range(number - _LINES_AROUND_A_CHANGE, number + _LINES_AROUND_A_CHANGE + 1))
    return {number: line for number, line in change.new_lines.items() if number in near}


def _first_that_fit(lines: dict[int, str]) -> dict[int, str]:
    """Return the first lines, as far as they fit in the prompt. The last may be cut."""
    fitting = {}
    room = MOST_READ
    for number, line in lines.items():
        if room < 0:
            break
        fitting[number] = line[:room]
        room -= len(line) + 1
    return fitting


def _gravest_that_fit(rules: Sequence[Standard]) -> list[Standard]:
    """Return the rules, the gravest first, as far as their descriptions fit in the prompt."""
    fitting = []
    size = 0
    for rule in sorted(rules, key=lambda rule: SEVERITIES.index(rule.severity)):
        size += len(_describe(rule))
        if size > MOST_READ:
            break
        fitting.append(rule)
    return fitting


def _describe(rule: Standard) -> str:
    """Write a rule for the model: its gist, and its first bad and good examples."""
    parts = [rule.gist]
    if rule.bad:
        parts.append(f"Bad:\n{rule.bad[0].text}")
    if rule.good:
        parts.append(f"Good:\n{rule.good[0].text}")
    return shortening.shorten("\n".join(parts), _RULE_WIDTH)


def _as_finding(reported: _ReportedFinding, rule: Standard, sent_lines: Collection[int]) -> Finding:
    """Make a finding from the model's words, or the rule's where it gave none. A line it was not sent is dropped."""
    line = reported.line if reported.line in sent_lines else None
    finding = Finding.of(rule, line, shortening.opening(reported.message, _REMARK_WIDTH))
    suggestion = shortening.opening(reported.suggestion, _REMARK_WIDTH)
    return replace(finding, suggestion=suggestion or rule.suggestion, found_by="model")
