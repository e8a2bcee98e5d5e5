"""Coding agents' sessions, and what is captured from them: a record of each, and the errors that it fixed.

A hook, or a reader in `logs/`, gives a session as the events of `events.py`. `cleaning.py` takes out what must not be
kept. `fixes.py` and `records.py` work out what the events teach, and `saving.py` stores that.

Every hook runs `events.py`, `tool_calls.py`, `shell.py`, `outputs.py`, `fixes.py` and `workplaces.py`, so those
import little, and not `dataclasses`.
"""
