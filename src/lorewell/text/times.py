"""Times are UTC and kept as ISO 8601 text of one width, so that they sort as text."""

import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECONDS = 1_000_000


def stamp(moment: datetime) -> str:
    """Write a moment in the store's form. One without a zone is taken as UTC."""
    if moment.tzinfo is not None:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return moment.isoformat(timespec="microseconds") + "Z"


def now(plus_seconds: float = 0) -> str:
    """Return the present moment, or one some seconds from now, in the store's form."""
    all_microseconds = time.time_ns() // 1000 + round(plus_seconds * _MICROSECONDS)
    seconds, microseconds = divmod(all_microseconds, _MICROSECONDS)
    return f"{_to_the_second(seconds)}.{microseconds:06}Z"


@lru_cache(8)
def _to_the_second(seconds: int) -> str:
    """Write the time that is so many seconds after 1970 began. A bulk write asks for the same one very often."""
    return (_EPOCH + timedelta(seconds=seconds)).replace(tzinfo=None).isoformat()


def parse_moment(text: str) -> str:
    """Read an ISO date or time into the store's form, or raise a ValueError that says what was expected."""
    try:
        return stamp(datetime.fromisoformat(text.strip().upper()))
    except (ValueError, OverflowError):
        raise ValueError("expected an ISO date or time, such as 2026-03-15 or 2026-03-15T09:30:00Z") from None


def parse_bound(text: str) -> str:
    """Read an ISO date or time, or a duration counted back from now."""
    import isodate

    written = text.strip().upper()
    is_duration = written.startswith("P") and not written.endswith(("P", "T"))  # a bare P or PT has no amount
    try:
        if is_duration:
            return stamp(datetime.now(UTC) - isodate.parse_duration(written))
        return parse_moment(text)
    except (ValueError, OverflowError):
        raise ValueError("expected an ISO duration such as P7D, or a date such as 2026-03-15") from None
