"""Putting linters' findings in Lorewell's terms: how grave each is, and which weakness it is about."""

import re

from lorewell.standards.rules.records import Severity

_CWE = re.compile(r"(?i)\bcwe[-/_ ]0*(\d{1,5})\b")

_RULES_BY_CWE = {
    22: "S202 gosec/G304 gosec/G305 gosec/G703 security/detect-non-literal-fs-filename",
    78: "S602 S604 S605 gosec/G204 gosec/G702 security/detect-child-process",
    79: "S308 S701 S702 S704 gosec/G203 gosec/G705 react/no-danger no-unsanitized/property no-unsanitized/method",
    89: "S608 S610 S611 gosec/G201 gosec/G202 gosec/G701",
    95: "S102 S307 PGH001 no-eval no-implied-eval no-new-func @typescript-eslint/no-implied-eval "
    "security/detect-eval-with-expression",
    295: "S323 S501 S507 gosec/G106 gosec/G402",
    326: "S505 gosec/G403",
    327: "S303 S304 S305 S324 S502 gosec/G401 gosec/G405",
    338: "S311 gosec/G404",
    377: "S108 S306 gosec/G303",
    390: "E722 S110 S112 SIM105 no-empty",
    400: "S113 gosec/G112 gosec/G114",
    489: "S201 T100 no-debugger",
    502: "S301 S302 S506",
    611: "S313 S314 S315 S316 S317 S318 S319 S320",
    732: "S103 gosec/G301 gosec/G302 gosec/G306",
    798: "S105 S106 S107 gosec/G101",
    918: "S310 gosec/G107 gosec/G704",
    1333: "security/detect-non-literal-regexp security/detect-unsafe-regex",
}
"""The rules of ruff, ESLint and gosec that look for each weakness. Their reports do not say."""

_ALIKE = (
    {22, 23, 36, 73},
    {77, 78, 88},
    {79, 80},
    {94, 95},
    {259, 321, 798},
    {295, 297, 322},
    {326, 327, 328, 916},
    {330, 338},
    {390, 391, 396, 703},
)
"""Entries that differ only in how narrowly they name a weakness."""


def of_rule(rule: str) -> tuple[int, ...]:
    """Return the CWE numbers of a linter's rule, if it is known to have any."""
    return tuple(number for number, rules in _RULES_BY_CWE.items() if rule in rules.split())


def named_in(text: str) -> tuple[int, ...]:
    """Return the CWE numbers that a rule's tags or metadata name."""
    return tuple(dict.fromkeys(int(number) for number in _CWE.findall(text)))


def are_alike(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    """Say whether two findings' CWE numbers name the same weakness."""
    widened = set(first)
    for group in _ALIKE:
        if not group.isdisjoint(first):
            widened |= group
    return not widened.isdisjoint(second)


def severity_named(word: str) -> Severity:
    """Return the severity that a linter means by a word. One that is missing or unknown is a warning."""
    if word.lower() in ("error", "critical", "high", "blocker"):
        return "error"
    if word.lower() in ("info", "note", "none", "low", "inventory", "experiment"):
        return "info"
    return "warning"
