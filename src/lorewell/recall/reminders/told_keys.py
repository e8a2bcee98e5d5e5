"""The keys by which a session remembers what its agent has been told. An item's plain id is the usual one."""


def fix_key(id: str) -> str:
    """Make the key for a solution that was given at its error, and not only mentioned in passing."""
    return f"fix {id}"


def section_key(id: str, line: int) -> str:
    """Make the key for one passage of a long doc, whose others may still be told."""
    return f"{id} at line {line}"


def passed_over_key(id: str, path: str) -> str:
    """Make the key for an item that had its chance when a file was read, whether or not it fitted."""
    return f"{id} at {path!r}"
