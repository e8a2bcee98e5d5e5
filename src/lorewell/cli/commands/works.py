"""`lorewell works`: listing the library."""


def works() -> None:
    """List the works in the library."""
