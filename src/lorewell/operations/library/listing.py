"""The operation that lists works."""
