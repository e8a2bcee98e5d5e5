"""Writing reviews as SARIF 2.1.0, the format that code scanning reads."""

from urllib.parse import quote

from lorewell.core.types import Data
from lorewell.core.version import __version__

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def sarif_log(reviews: list[Data]) -> Data:
    """Return a SARIF log with a result for each comment of some reviews, and the rules that those cite."""
    rules = {}
    results = []
    for review in reviews:
        for comment in review["comments"]:
            rules[comment["rule"]] = {"id": comment["rule"], "shortDescription": {"text": comment["rule_title"]}}
            results.append(_sarif_result(review["path"], comment))
    tool = {"driver": {"name": "Lorewell", "version": __version__, "rules": list(rules.values())}}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [{"tool": tool, "results": results}]}


def _sarif_result(path: str, comment: Data) -> Data:
    """Return one comment as a SARIF result. A comment on the whole file is put at its first line."""
    location = {"artifactLocation": {"uri": quote(path)}, "region": {"startLine": comment["line"] or 1}}
    text = f"{comment['message'].rstrip('.')}. {comment['suggestion']}".strip()
    return {
        "ruleId": comment["rule"],
        "level": "note" if comment["severity"] == "info" else comment["severity"],
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
    }
