"""What happens in a coding agent's session, in one form for every client."""

from typing import Literal, NamedTuple, TypeAlias

Exit: TypeAlias = Literal["passed", "failed", "unknown"]


class Event(NamedTuple):
    """One thing that the user or the agent did."""

    kind: Literal["prompt", "read", "edit", "command", "reply"]
    at: str = ""
    """When, in the store's form; empty if the client does not say."""
    text: str = ""
    """The prompt, the command line or the agent's reply. For an edit that has been cleaned, its diff."""
    path: str = ""
    """The file that was read or edited. Once cleaned, it is relative to the repository's top."""
    before: str = ""
    after: str = ""
    """What an edit replaced, and what it put there. Cleaning turns them into a diff."""
    output: str = ""
    """What a command printed. Cleaning keeps only its error, or the commit that it made."""
    failed_tests: str = ""
    """Once cleaned, the names of the tests that its output reports as failed, separated by spaces."""
    exit: Exit = "unknown"
    """How a command ended, as far as the client says."""
