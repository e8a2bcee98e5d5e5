"""Lorewell: a knowledge base shared by people and their AI agents."""

from typing import TYPE_CHECKING

from lorewell.core.errors import (
    ConflictError,
    DeniedError,
    InputError,
    LimitError,
    LorewellError,
    NotFoundError,
    ProviderError,
    SettingsError,
    StoreError,
)
from lorewell.core.version import __version__ as __version__

if TYPE_CHECKING:
    from lorewell.client import Lorewell

__all__ = [
    "ConflictError",
    "DeniedError",
    "InputError",
    "LimitError",
    "Lorewell",
    "LorewellError",
    "NotFoundError",
    "ProviderError",
    "SettingsError",
    "StoreError",
]


def __getattr__(name: str) -> "type[Lorewell]":
    """Import `Lorewell` at its first use. It brings in SQLAlchemy and NumPy, which `--help` should not wait for."""
    if name == "Lorewell":
        from lorewell.client import Lorewell

        return Lorewell
    raise AttributeError(f"module 'lorewell' has no attribute {name!r}")
