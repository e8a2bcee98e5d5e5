"""Writing reviews as SARIF 2.1.0, the format that code scanning reads."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.standards.effects.records import ChangedEvidence, FixTakenBack
from lorewell.standards.file_reviews import FileReview
from lorewell.standards.reports import Comment, FileVerdict

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_UNCHECKED = {"id": "unchecked", "shortDescription": {"text": "A file, or some of it, was not checked"}}
_LINK_LOOKALIKE = re.compile(r"\[([^\[\]]*)\](?=\()")


def sarif_log(reviews: Sequence[FileReview]) -> Data:
    """Return a SARIF log with a result for each comment of some reviews, and a notification for each unchecked file."""
    rules: dict[str, Data] = {}
    results = []
    notifications = []
    for each in reviews:
        for comment in each.review.comments:
            rules.setdefault(comment.rule, _sarif_rule(comment))
            results.append(_sarif_result(each.file.path, comment))
        effects: list[FixTakenBack | ChangedEvidence] = [*each.review.fixes_taken_back, *each.review.changed_evidence]
        for effect in effects:
            comment = _as_comment(effect)
            rules.setdefault(comment.rule, _sarif_rule(comment))
            results.append(_sarif_result(each.file.path, comment) | {"properties": {"item": effect.id}})
        if each.file.why_unchecked:
            notifications.append(_sarif_notification(each.file))
    driver = {"name": "Lorewell", "version": __version__, "rules": list(rules.values()), "notifications": [_UNCHECKED]}
    invocation = {"executionSuccessful": True, "toolExecutionNotifications": notifications}
    run = {"tool": {"driver": driver}, "invocations": [invocation], "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _as_comment(effect: FixTakenBack | ChangedEvidence) -> Comment:
    """Give what a change does to a recorded fix or to evidence the form of a comment, which becomes a note."""
    if isinstance(effect, FixTakenBack):
        rule = "fix-taken-back"
        title = "A recorded fix is taken back"
        suggestion = "Keep the fix, unless its cause has gone."
    else:
        rule = "changed-evidence"
        title = "The evidence of a decision or a doc changes"
        suggestion = "Confirm it, update it or supersede it."
    return Comment(
        severity="info",
        path=effect.path,
        line=effect.line,
        rule=rule,
        rule_title=title,
        message=effect.message,
        suggestion=suggestion,
        found_by="check",
    )


def _sarif_rule(comment: Comment) -> Data:
    """Describe the rule that a comment cites. Its CWEs are tags, in the form that GitHub's code scanning knows."""
    rule: Data = {
        "id": comment.rule,
        "shortDescription": _message(comment.rule_title or comment.rule),
        "help": _message(comment.suggestion or comment.message),
        "defaultConfiguration": {"level": _level(comment)},
    }
    if comment.cwe:
        rule["helpUri"] = f"https://cwe.mitre.org/data/definitions/{comment.cwe[0]}.html"
        rule["properties"] = {"tags": [f"external/cwe/cwe-{number:03}" for number in comment.cwe]}
    return rule


def _sarif_result(path: str, comment: Comment) -> Data:
    """Return one comment as a SARIF result. A comment on the whole file is put at its first line."""
    location = {"artifactLocation": {"uri": _uri(path)}, "region": {"startLine": comment.line or 1}}
    return {
        "ruleId": comment.rule,
        "level": _level(comment),
        "message": _message(f"{comment.message.rstrip('.')}. {comment.suggestion}"),
        "locations": [{"physicalLocation": location}],
    }


def _sarif_notification(file: FileVerdict) -> Data:
    return {
        "descriptor": {"id": _UNCHECKED["id"]},
        "level": "warning",
        "message": _message(f"{file.path} is unchecked, since {file.why_unchecked}."),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(file.path)}}}],
    }


def _level(comment: Comment) -> str:
    return "note" if comment.severity == "info" else comment.severity


def _message(text: str) -> Data:
    """Write plain text as a message.

    Braces are doubled, or they would be placeholders (section 3.11.5). Square brackets are escaped only where they
    would start a link (3.11.6), as in `handlers[name](request)`. There is no indentation (3.11.3).
    """
    text = " ".join(text.split()).replace("{", "{{").replace("}", "}}")
    return {"text": _LINK_LOOKALIKE.sub(r"\\[\1\\]", text)}


def _uri(path: str) -> str:
    """Return a path from the top of the repository as a relative reference, and one outside it as a `file:` URI."""
    return Path(path).as_uri() if Path(path).is_absolute() else quote(path)
