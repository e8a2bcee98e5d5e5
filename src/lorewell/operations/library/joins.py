"""The operations that show, join and part the versions of a work."""
