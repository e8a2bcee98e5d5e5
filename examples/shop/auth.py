"""Sessions of the shop's customers."""

from datetime import timedelta


def session_lifetime(remember_me: bool) -> timedelta:
    """Say how long a customer stays signed in."""
    if remember_me:
        return timedelta(days=30)
    return timedelta(hours=2)
