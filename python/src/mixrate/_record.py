"""The objects of an answer."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from . import _tables


def _snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", key).lower()


class Record:
    """An object of the JSON answer. The key ``bulkRate`` is ``record.bulk_rate``, and ``record["bulkRate"]``.

    It is no Mapping, because answers have keys such as ``values``.
    """

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields
        self._read: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        if key not in self._read:
            self._read[key] = _converted(self._fields[key], Record)
        return self._read[key]

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            if name in self._fields:
                return self[name]
            for key in self._fields:
                if _snake_case(key) == name:
                    return self[key]
        raise AttributeError(f"this answer has no {name!r}", name=name, obj=self)

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *map(_snake_case, self._fields)]

    def __repr__(self) -> str:
        return f"Record({self.to_dict()!r})"

    def to_dict(self) -> dict[str, Any]:
        """What the command line's --json prints, as plain dicts and lists."""
        return {key: _converted(value, lambda fields: Record(fields).to_dict()) for key, value in self._fields.items()}


def _converted(value: Any, record: Any) -> Any:
    if isinstance(value, list):
        return [_converted(item, record) for item in value]
    if isinstance(value, dict):
        return list(map(record, _tables.rows(value))) if _tables.COLUMNS in value else record(value)
    return value
