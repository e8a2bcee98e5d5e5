"""Reading a git repository's history: its commits, and the files and functions that they changed."""
