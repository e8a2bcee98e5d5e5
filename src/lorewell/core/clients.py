"""The coding agents' clients, whose sessions are captured, and the marks around what their hooks say."""

from typing import Literal, TypeAlias, get_args

Client: TypeAlias = Literal["claude-code", "codex", "cursor", "gemini"]
CLIENTS: tuple[Client, ...] = get_args(Client)

RECALL_START = "[Lorewell recall:"
RECALL_END = "[End of Lorewell recall]"
"""What encloses the text that a hook gives the agent. Text between them is never captured."""
