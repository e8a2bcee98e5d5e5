"""`lorewell compare`: what each source says on a question."""


def compare() -> None:
    """Show what each source says on a question."""
