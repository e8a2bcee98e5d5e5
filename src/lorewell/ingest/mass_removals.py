"""Telling when so much has vanished from a source that it is more likely a mishap than meant."""

_FEWEST_HELD_BACK = 3


def is_mass_removal(gone: int, present: int) -> bool:
    """Tell whether most of a folder's files, or of an export's references, have gone, and more than a few."""
    return gone >= _FEWEST_HELD_BACK and gone > present
