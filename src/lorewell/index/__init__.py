"""Cutting an item's text into the passages, terms and symbols that search looks up, and embedding them."""
