"""The one way to change an item: validate, version, index, link and queue."""
