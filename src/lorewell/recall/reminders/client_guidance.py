"""The repository's guidance that a client does not give its agent by itself."""

import re

from lorewell.core.clients import Client
from lorewell.knowledge import guidance
from lorewell.knowledge.guidance import Guidance
from lorewell.registry import Context

_READ_BY_CLIENT: dict[Client, str] = {
    "claude-code": r"(?:.*/)?(?:CLAUDE\.md|\.claude/rules/.+)",
    "codex": r"AGENTS\.md",
    "cursor": r"CLAUDE\.md|\.cursorrules|(?:.*/)?(?:AGENTS\.md|\.cursor/rules/.+)",
    "gemini": r"(?:.*/)?GEMINI\.md",
}


def unread_by(context: Context, client: Client) -> list[Guidance]:
    """List the guidance that was written for other clients, or for people."""
    return [each for each in guidance.in_force(context) if not re.fullmatch(_READ_BY_CLIENT[client], each.path)]
