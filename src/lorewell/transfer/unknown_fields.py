"""Noticing the columns and fields of another base that its reader does not know."""

import json
from collections import Counter
from collections.abc import Collection, Iterator

from lorewell.core.errors import counted
from lorewell.core.types import Data
from lorewell.transfer.foreign import Loss, as_text


class UnknownFields:
    """Counts the records that have data in each unknown field.

    `term` is what the base calls a field, and `unit` what it calls a record, such as "column" and "row".
    """

    def __init__(self, *, term: str, unit: str) -> None:
        self._term = term
        self._unit = unit
        self._kept = Counter[str]()
        self._lost = Counter[str]()

    def keep(self, place: str, record: Data, known: Collection[str]) -> Data:
        """Return a record's unknown fields that have data, for an item's metadata. Binary data is counted as lost."""
        kept = {}
        for name, value in _unknown_in(record, known):
            if isinstance(value, bytes):
                self._lost[f"{place}.{name}"] += 1
            else:
                self._kept[f"{place}.{name}"] += 1
                kept[name] = _as_json_value(value)
        return kept

    def drop(self, place: str, record: Data, known: Collection[str]) -> None:
        """Count the unknown fields of a record that has no place for them here."""
        for name, _ in _unknown_in(record, known):
            self._lost[f"{place}.{name}"] += 1

    def losses(self) -> Iterator[Loss]:
        """Yield a warning for each field that was kept, and a loss for each that was not."""
        for name, count in self._kept.items():
            amount = counted(count, self._unit)
            remark = f"The {self._term} {name} is not known. Its data, in {amount}, is kept in the items' metadata."
            yield Loss(what="", reason=remark)
        for name, count in self._lost.items():
            reason = f"it has data in {counted(count, self._unit)}, and no place here"
            yield Loss(what=f"the {self._term} {name}", reason=reason)


def _unknown_in(record: Data, known: Collection[str]) -> Iterator[tuple[str, object]]:
    for name, value in record.items():
        if name not in known and value not in (None, "", b"", [], {}):
            yield as_text(name), value


def _as_json_value(value: object) -> object:
    """Return a value as it is if the store can hold it as JSON, and otherwise as text."""
    try:
        if "\\u0000" not in json.dumps(value, ensure_ascii=False, allow_nan=False).encode().decode():
            return value
    except ValueError:  # for NaN and for lone surrogates
        pass
    return as_text(value)
