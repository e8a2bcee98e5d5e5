"""A team's standards, and checking code and plans against them.

`review.py` and `actions.py` are the ways in. Work goes through `reading`, and then `checking` holds it to the `rules`,
with `tracing` to follow its values. `linters` adds the project's own tools, and `effects` what the store knows.
"""
