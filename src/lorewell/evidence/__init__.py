"""Citations of code and documents: making them, following them through edits, and telling when they are stale."""
