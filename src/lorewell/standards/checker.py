"""The one checker behind `validate_action` and `review_code`: machine checks first, then the language model."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from pathspec import GitIgnoreSpec

from lorewell.core.errors import InputError, ProviderError, SettingsError, some_of
from lorewell.prompting import model_calls
from lorewell.registry import Context
from lorewell.standards.rules import TEXT, Finding, Severity, Standard
from lorewell.standards.syntax import Code
from lorewell.text import shortening

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")

UNCOVERED = "No machine check covers"

_MOST_READ = 48_000  # characters of the work, and of the rules, that go to the model
_MOST_FROM_MODEL = 50
_NOTABLE_DAMAGE = 0.2
_ALLOWED = re.compile(r"(?:#|//|--|/\*)\s*lorewell: *allow ([\w/:, -]+)")
_FINDING = {
    "rule_id": {"type": "string"},
    "line": {"type": "integer"},
    "message": {"type": "string"},
    "suggestion": {"type": "string"},
}
_REPLY = model_calls.object_schema({"findings": {"type": "array", "items": model_calls.object_schema(_FINDING)}})


@dataclass
class Verdict:
    findings: list[Finding] = field(default_factory=list)
    method: Literal["llm", "heuristic"] = "heuristic"
    notices: list[str] = field(default_factory=list)
    """What was not checked, and why."""


def applies_to(rule: Standard, path: str) -> bool:
    """Where the repository starts in an absolute path is not known, so any of its folders may be the top."""
    parts = path.split("/")
    starts = range(len(parts)) if re.match(r"/|[A-Za-z]:", path) else [0]
    return not rule.paths or any(GitIgnoreSpec.from_lines(rule.paths).match_file("/".join(parts[n:])) for n in starts)


def check(
    context: Context,
    work: str,
    what: str,
    pieces: Sequence[Code],
    rules: Sequence[Standard],
    relevant: Sequence[Standard],
    text_rules: Sequence[Standard],
) -> Verdict:
    """All the `rules` check the syntax tree, only `text_rules` check mere text, and the `relevant` go to the model.

    `what` tells the model what the work is.
    """
    findings, judged = by_machine(context, pieces, rules, text_rules)
    verdict = Verdict(findings)
    if any(code.damage > _NOTABLE_DAMAGE for code in pieces):
        verdict.notices.append("Some of the code does not parse, so the machine checks may have missed something.")
    _ask_model(context, work, what, relevant, verdict)
    if verdict.method == "heuristic" and (unjudged := [rule.id for rule in relevant if rule.id not in judged]):
        verdict.notices.append(f"{UNCOVERED} {some_of(unjudged, 12)} here; read those rules yourself.")
    _sift(verdict, work.split("\n"))
    return verdict


def by_machine(
    context: Context, pieces: Sequence[Code], rules: Sequence[Standard], text_rules: Sequence[Standard]
) -> tuple[list[Finding], set[str]]:
    """The findings, and the ids of the rules that had a check for this."""
    findings, judged = [], set()
    for rule in rules:
        for each in (each for each in rule.checks if each.language != TEXT or rule in text_rules):
            try:
                for code in (code for code in pieces if code.takes(each)):
                    findings += [Finding.of(rule, line) for line in code.lines_matching(each, context.settings)]
                    if code.language or len(rule.checks) == 1:  # a pattern for prose proves little about code
                        judged.add(rule.id)
            except InputError as error:  # a check that fails is no pass
                findings.append(Finding.of(rule, None, f"This rule could not be checked. {error}"))
    return findings, judged


def new_since(findings: Sequence[Finding], code: str, earlier: Sequence[Finding], previous: str) -> list[Finding]:
    """Without those that the previous text had on the same line, and a model's remarks on lines that it had."""
    lines, old_lines = (["", *map(str.strip, text.split("\n"))] for text in (code, previous))
    known, new = Counter((found.rule_id, old_lines[found.line]) for found in set(earlier) if found.line), []
    for finding in findings:
        known[key := (finding.rule_id, lines[finding.line or 0])] -= 1
        if not finding.line or (known[key] < 0 if finding.found_by == "check" else key[1] not in old_lines):
            new.append(finding)
    return new


def _ask_model(context: Context, work: str, what: str, rules: Sequence[Standard], verdict: Verdict) -> None:
    """It can add findings under the rules that it was given. It can take none away, and the severity is the rule's."""
    offered: dict[str, Standard] = {}
    texts, size = [], 0
    for rule in sorted(rules, key=lambda rule: SEVERITIES.index(rule.severity)):
        examples = [f"{name}:\n{found[0].text}" for name, found in (("Bad", rule.bad), ("Good", rule.good)) if found]
        if (size := size + len(text := shortening.shorten("\n".join([rule.gist, *examples]), 2000))) <= _MOST_READ:
            offered[rule.id.casefold()] = rule
            texts.append(text)
    lines = work[:_MOST_READ].split("\n")
    numbered = "\n".join(f"{number}| {line}" for number, line in enumerate(lines, start=1))
    try:
        if not offered or (model := model_calls.model_for(context)) is None:
            return
        system = "\n\n".join([model_calls.prompt(context, "review"), "The standards:", *texts])
        hurried = replace(model, timeout=min(model.timeout, context.settings.review_timeout))
        reply = model_calls.json_in(
            model_calls.complete(context, hurried, system, f"{what}\n\n{numbered}", 4096, _REPLY)
        )
        said = reply.get("findings", reply.get("violations")) if isinstance(reply, dict) else None
        if not isinstance(said, list) or not all(isinstance(entry, dict) for entry in said):
            raise ProviderError(f"The reply of the model {model} is not a list of findings. Try another model.")
    except (ProviderError, SettingsError) as error:
        verdict.notices.append(f"Only the heuristics answered. {error}")
        return
    verdict.method, checked = "llm", list(verdict.findings)
    if len(work) > _MOST_READ or size > _MOST_READ:
        verdict.notices.append(f"The model read {len(lines):,} lines and {len(offered):,} rules, which is not all.")
    for entry in said[:_MOST_FROM_MODEL]:
        if cited := offered.get(str(entry.get("rule_id")).strip().casefold()):
            line = number if isinstance(number := entry.get("line"), int) and 0 < number <= len(lines) else None
            message, suggestion = (
                shortening.opening(str(entry.get(name) or ""), 400) for name in ("message", "suggestion")
            )
            if any(f.rule_id == cited.id and abs((f.line or 0) - (line or f.line or 0)) <= 1 for f in checked):
                continue
            finding = Finding.of(cited, line, message)
            verdict.findings.append(replace(finding, suggestion=suggestion or cited.suggestion, found_by="model"))


def _sift(verdict: Verdict, lines: list[str]) -> None:
    """Order the findings, and set aside those that a comment on their line, or alone on the line above, allows."""
    kept = []
    for finding in dict.fromkeys(verdict.findings):
        above, own = ["", "", *lines][finding.line : finding.line + 2] if finding.line else ("", "")
        comments = filter(None, [_ALLOWED.match(above.strip()), _ALLOWED.search(own)])
        unquoted = (c for c in comments if not any(c.string.count(mark, 0, c.start()) % 2 for mark in "'\"`"))
        if any(finding.rule_id in re.split(r":?(?:[, ]+|$)", comment[1]) for comment in unquoted):
            verdict.notices.append(f"A comment allows {finding.rule_id} on line {finding.line}.")
        else:
            kept.append(finding)
    verdict.findings = sorted(kept, key=lambda finding: (SEVERITIES.index(finding.severity), finding.line or 0))
