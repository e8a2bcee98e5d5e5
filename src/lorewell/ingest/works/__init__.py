"""Saving references as items, and joining the items that are one work."""
