"""Running a project's own linters on the code under review. `runs.py` is the way in, and `tools/` has each linter."""
