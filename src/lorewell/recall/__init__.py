"""Bringing back what the base knows about a question or a task: cited answers, and briefings."""
