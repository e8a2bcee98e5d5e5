"""One module to a linter: how to tell that a project uses it, how to run it, and how to read what it prints."""
