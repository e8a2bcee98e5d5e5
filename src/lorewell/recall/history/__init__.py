"""The sections of a briefing that come from a repository: the likely files, their fixes, and what changes with them."""
