"""Embedders, which turn text into vectors: one module for each way to run a model."""
