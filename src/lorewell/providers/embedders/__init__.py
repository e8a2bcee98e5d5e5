"""Embedders, which turn text into vectors: one module for each way to run a model.

`base` says what they all offer, and `choice` picks the one that the settings name: `endpoint`, `plugin` or `local`.
The other modules serve `local`, which finds a model's files, reads its recipe, and runs its graph or its weights.
"""
