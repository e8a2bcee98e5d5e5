"""Coding agents' sessions, and what is captured from them: a record of each, and the errors that it fixed.

A hook or a client's log gives a session as the events of `events.py`. `fixes.py` and `records.py` work out what to
keep of them, and `saving.py` stores that. `logs/` has one reader for each client's log.

`events.py`, `tool_calls.py`, `shell.py` and `places.py` run in every hook, so they import only the standard library's
lightest modules.
"""
