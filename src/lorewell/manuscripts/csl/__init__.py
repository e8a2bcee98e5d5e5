"""Formatting citations and bibliographies in a style of the Citation Style Language, CSL 1.0.2.

citeproc-py loads a style with its locales, and walks its elements. It cannot tell apart, group or collapse citations,
and gets many elements wrong in today's styles, so the classes here extend its own. `benchmarks/bibliographies.py`
compares the outcome with Pandoc's.
"""
