"""Calling the language model on behalf of an operation, within the spending cap, and reading its replies."""
