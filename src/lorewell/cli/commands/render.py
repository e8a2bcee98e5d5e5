"""`lorewell render`: writing a note out with its bibliography."""


def render() -> None:
    """Write a note out with formatted citations and a bibliography."""
