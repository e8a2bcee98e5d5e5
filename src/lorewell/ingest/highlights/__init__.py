"""Saving highlights as items, each with its place in its source."""
