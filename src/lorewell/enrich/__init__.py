"""Deriving summaries, tags, parts, links and the text of media from an item."""
