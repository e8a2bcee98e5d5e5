"""Saying in words what has become of a piece of evidence, in the same way at every door."""

from collections.abc import Mapping


def fate_of(evidence: Mapping[str, object]) -> str:
    """Write a clause such as `auth.py::renew was renamed from refresh`, from the fields that results give evidence."""
    clause = f"{evidence['evidence']} was {evidence['state']}"
    former_name = evidence.get("renamed_from")
    if evidence["state"] == "superseded" and evidence.get("superseded_by"):
        return f"{clause} by {evidence['superseded_by']}"
    if not former_name:
        return clause
    if evidence["state"] == "renamed":
        return f"{clause} from {former_name}"
    return f"{clause}, and renamed from {former_name}"
