"""The operation that compares sources."""
