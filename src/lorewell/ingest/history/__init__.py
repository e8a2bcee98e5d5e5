"""Keeping a repository's commits in step with its history, as items that are linked to the files they touched."""
