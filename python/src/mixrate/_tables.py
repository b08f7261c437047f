"""The tables of an answer, which arrive by columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._packed import unpack

COLUMNS = "$columns"


def arrays(table: Mapping[str, Any], states: Mapping[str, Any]) -> dict[str, np.ndarray[Any, Any]]:
    """An array for each column. A missing figure is NaN, and the name of a state gives way to its object."""
    return {key: _array(column, states) for key, column in table[COLUMNS].items()}


def rows(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rows as the command line's JSON has them."""
    columns = arrays(table, {})
    cells = [[None if cell != cell else cell for cell in array.tolist()] for array in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True)]


def _array(column: Mapping[str, Any], states: Mapping[str, Any]) -> np.ndarray[Any, Any]:
    if "numbers" in column:
        numbers = unpack(column["numbers"])
        return numbers.astype(np.int64) if column["whole"] else numbers
    levels = [states.get(name, name) for name in column["levels"]] if column["names"] else column["levels"]
    return np.fromiter(levels, object, len(levels))[unpack(column["codes"]).astype(np.intp)]
