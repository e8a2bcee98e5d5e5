"""Bringing files, URLs and uploads into the store, and keeping their items current."""
