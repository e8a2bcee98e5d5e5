"""What the holder of a token is told about themselves."""

from dataclasses import dataclass
from typing import Self

from lorewell.core.grants import Caller


@dataclass(frozen=True, kw_only=True)
class SignedInUser:
    """The owner or the account whose token came with a request."""

    name: str
    role: str
    is_owner: bool
    """Whether it is the token of whoever runs the server, and not an account's."""
    grants: list[str]
    """What they may do, in words that can follow "may", such as `write notes`."""
    projects: list[str] | None
    """The projects that they may see, besides items that have none. None means all."""

    @classmethod
    def of(cls, caller: Caller) -> Self:
        """Describe a caller."""
        projects = None
        if caller.projects is not None:
            projects = sorted(caller.projects)
        return cls(
            name=caller.actor,
            role=caller.role,
            is_owner=not caller.account,
            grants=sorted(caller.grants),
            projects=projects,
        )
