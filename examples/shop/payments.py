"""Taking payments."""

MOST_ATTEMPTS = 4


def seconds_before_retry(attempt: int) -> int:
    """Say how long to wait before a declined charge is sent again."""
    if attempt >= MOST_ATTEMPTS:
        raise RuntimeError("the payment provider keeps declining this charge")
    return 5 << attempt
