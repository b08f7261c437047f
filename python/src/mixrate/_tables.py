"""The tables of an answer, which arrive by columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._packed import PLACES, unpack

COLUMNS = "$columns"


def frame(table: Mapping[str, Any], states: Sequence[Any]) -> Any:
    """A missing figure is NaN, and the name of a state gives way to its object."""
    import pandas

    objects = dict(zip(map(str, states), states, strict=True))

    def series(column: Mapping[str, Any]) -> Any:
        if "numbers" in column:
            return _numbers(column)
        levels = list(map(objects.get, column["levels"], column["levels"])) if column["names"] else column["levels"]
        # Finding the type among the levels is much quicker than among the cells.
        typed = pandas.Series(np.fromiter(levels, object, len(levels))).infer_objects()
        return typed.take(unpack(column["codes"], PLACES)).reset_index(drop=True)

    return pandas.DataFrame({key: series(column) for key, column in table[COLUMNS].items()}, copy=False)


def rows(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rows as the command line's JSON has them."""
    columns = table[COLUMNS]
    return [dict(zip(columns, row, strict=True)) for row in zip(*map(_cells, columns.values()), strict=True)]


def _cells(column: Mapping[str, Any]) -> list[Any]:
    if "numbers" in column:
        return [None if cell != cell else cell for cell in _numbers(column).tolist()]
    return [column["levels"][code] for code in unpack(column["codes"], PLACES).tolist()]


def _numbers(column: Mapping[str, Any]) -> np.ndarray[Any, Any]:
    numbers = unpack(column["numbers"])
    return numbers.astype(np.int64) if column["whole"] else numbers
