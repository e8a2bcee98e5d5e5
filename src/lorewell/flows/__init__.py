"""Flows: state docs, and the engine that runs them. They reach operations only through the registry.

A doc is found by `library`, read by `parsing` into the records of `state_docs`, joined with its `fragments`, and
checked by `checking`. `engine` runs a flow state by state, `state_run` a state rule by rule, and `actions` one rule's
operation. `conditions` and `templates` are the two small languages in a rule, and `scope` is what they can read.
"""
