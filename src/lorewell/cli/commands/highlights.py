"""`lorewell highlights`: listing and making highlights."""


def highlights() -> None:
    """List highlights."""
