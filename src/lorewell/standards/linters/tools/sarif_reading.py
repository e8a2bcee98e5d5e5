"""Reading the SARIF 2.1.0 that a linter prints."""

import re
from dataclasses import dataclass
from urllib.parse import urljoin

from lorewell.standards.linters import weaknesses
from lorewell.standards.linters.launching import Printed
from lorewell.standards.linters.records import Diagnostic, LinterFailedError
from lorewell.standards.linters.tools.base import CamelCased

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\d{1,3})\}")


class _SarifMessage(CamelCased):
    text: str = ""
    id: str = ""
    arguments: list[str] = []


class _SarifArtifactLocation(CamelCased):
    uri: str = ""
    uri_base_id: str = ""
    index: int = -1


class _SarifArtifact(CamelCased):
    location: _SarifArtifactLocation = _SarifArtifactLocation()


class _SarifRegion(CamelCased):
    start_line: int | None = None
    end_line: int | None = None


class _SarifPhysicalLocation(CamelCased):
    artifact_location: _SarifArtifactLocation = _SarifArtifactLocation()
    region: _SarifRegion = _SarifRegion()


class _SarifLocation(CamelCased):
    physical_location: _SarifPhysicalLocation = _SarifPhysicalLocation()


class _SarifSuppression(CamelCased):
    status: str = "accepted"


class _SarifResult(CamelCased):
    rule_id: str | None = None
    rule_index: int = -1
    kind: str = "fail"
    level: str = ""
    message: _SarifMessage
    locations: list[_SarifLocation] = []
    suppressions: list[_SarifSuppression] | None = None


class _SarifRuleDefaults(CamelCased):
    level: str = "warning"


class _SarifRule(CamelCased):
    id: str
    default_configuration: _SarifRuleDefaults = _SarifRuleDefaults()
    message_strings: dict[str, _SarifMessage] = {}
    properties: dict[str, object] = {}


class _SarifDriver(CamelCased):
    rules: list[_SarifRule] = []


class _SarifTool(CamelCased):
    driver: _SarifDriver


class _SarifInvocation(CamelCased):
    execution_successful: bool = True


class _SarifRun(CamelCased):
    tool: _SarifTool
    results: list[_SarifResult] | None = None
    invocations: list[_SarifInvocation] = []
    artifacts: list[_SarifArtifact] = []
    original_uri_base_ids: dict[str, _SarifArtifactLocation] = {}


class _SarifLog(CamelCased):
    runs: list[_SarifRun]


@dataclass(frozen=True, kw_only=True)
class LocatedDiagnostic:
    """A result, with the URI of its file: absolute, relative, or empty if it names none."""

    uri: str
    diagnostic: Diagnostic


def read_sarif(printed: Printed) -> list[LocatedDiagnostic]:
    """List the problems in a program's SARIF. Raises `LinterFailedError` unless it tells of a finished analysis."""
    runs = printed.parsed(_SarifLog).runs
    if not runs:
        raise LinterFailedError("its SARIF has no run")
    # Many linters end with a status of their own when they find something, but none when they find nothing.
    if printed.status < 0 or (printed.status and not any(run.results for run in runs)):
        raise printed.failure()
    found = []
    for run in runs:
        if run.results is None or not all(invocation.execution_successful for invocation in run.invocations):
            raise LinterFailedError("its SARIF says that the analysis did not finish")
        found += [_located(result, run) for result in run.results if _is_problem(result)]
    return found


def _is_problem(result: _SarifResult) -> bool:
    is_suppressed = any(suppression.status == "accepted" for suppression in result.suppressions or [])
    return result.kind not in ("pass", "notApplicable") and not is_suppressed


def _located(result: _SarifResult, run: _SarifRun) -> LocatedDiagnostic:
    rule = _rule_of(result, run)
    place = result.locations[0].physical_location if result.locations else _SarifPhysicalLocation()
    default_level = rule.default_configuration.level if result.kind == "fail" else "none"
    diagnostic = Diagnostic(
        rule=result.rule_id or rule.id,
        message=_text_of(result.message, rule),
        severity=weaknesses.severity_named(result.level or default_level),
        line=place.region.start_line,
        last_line=place.region.end_line,
        cwe=weaknesses.named_in(str(rule.properties)) or weaknesses.of_rule(result.rule_id or rule.id),
    )
    return LocatedDiagnostic(uri=_uri_of(place.artifact_location, run), diagnostic=diagnostic)


def _rule_of(result: _SarifResult, run: _SarifRun) -> _SarifRule:
    rules = run.tool.driver.rules
    if 0 <= result.rule_index < len(rules):
        return rules[result.rule_index]
    for rule in rules:
        if rule.id == result.rule_id:
            return rule
    return _SarifRule(id="finding")


def _text_of(message: _SarifMessage, rule: _SarifRule) -> str:
    """Return a message's text, with its arguments filled in and its doubled braces made single."""

    def filled(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        position = int(match[1])
        return message.arguments[position] if position < len(message.arguments) else match[0]

    template = message.text or rule.message_strings.get(message.id, message).text
    return _PLACEHOLDER.sub(filled, template) or rule.id


def _uri_of(location: _SarifArtifactLocation, run: _SarifRun) -> str:
    if not location.uri and 0 <= location.index < len(run.artifacts):
        location = run.artifacts[location.index].location
    base = run.original_uri_base_ids.get(location.uri_base_id)
    if base is None:
        return location.uri
    try:
        return urljoin(base.uri, location.uri)
    except ValueError:
        return location.uri
