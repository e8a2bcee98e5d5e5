"""Deriving summaries, tags, parts, links and the text of media from an item.

Each module holds one processing action with its result type. `mutations` has what they share.
"""
