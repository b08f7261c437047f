"""Graphs and matrices as the protocol carries them."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._errors import InputError
from ._packed import pack

States = Sequence[Any]
"""The user's own objects for the states, which Java knows by their ``str``."""


def network(graph: Any) -> tuple[dict[str, Any], States]:
    """From a NetworkX graph, with the edges in its order."""
    nodes = list(graph)
    place = {node: k for k, node in enumerate(nodes)}
    flat = list(itertools.chain.from_iterable(graph.edges(data="weight", default=math.nan)))
    rows, columns = (np.fromiter(map(place.__getitem__, flat[end::3]), float) for end in (0, 1))
    encoded = {"$kind": "graph", "nodes": list(map(str, nodes)), "directed": graph.is_directed()}
    return {**encoded, "rows": pack(rows), "columns": pack(columns), "values": pack(_real("graph", flat[2::3]))}, nodes


def matrix(flag: str, value: Any) -> tuple[dict[str, Any], States]:
    """From an array, a SciPy sparse matrix or a data frame."""
    if hasattr(value, "tocoo"):
        sparse = value.tocoo()
        shape, rows, columns, values = sparse.shape, sparse.row, sparse.col, _real(flag, sparse.data)
    else:
        dense = _real(flag, value)
        shape = dense.shape
        table = dense if dense.ndim == 2 else np.zeros((0, 0))
        rows, columns = np.nonzero(table)
        values = table[rows, columns]
    encoded = {"$kind": "matrix", "shape": shape, "first": 0}
    encoded |= {"rows": pack(rows), "columns": pack(columns), "values": pack(values)}
    if not hasattr(value, "columns"):
        return encoded, range(shape[0] if shape else 0)
    # The numbers that pandas gives by default are no names.
    by_row, by_column = ([] if list(axis) == list(range(len(axis))) else list(axis) for axis in value.axes)
    encoded |= {"rowNames": list(map(str, by_row)), "columnNames": list(map(str, by_column))}
    return encoded, by_row or by_column or range(shape[0])


def edge_columns(value: Any) -> dict[str, list[Any]] | None:
    """The columns of a table of edges or of a list of tuples. None for an adjacency matrix or a graph."""
    if hasattr(value, "columns"):
        if set(value.columns) == set(value.index) and value.shape[0] == value.shape[1]:
            return None
        return {str(name): cells.astype(object).where(cells.notna(), None).tolist() for name, cells in value.items()}
    if isinstance(value, dict) or hasattr(value, "adjacency") or hasattr(value, "shape"):
        return None
    rows = list(value)
    if not all(isinstance(row, tuple) and len(row) in (2, 3) for row in rows):
        return None
    return dict(zip(("source", "target", "weight"), map(list, itertools.zip_longest(*rows)), strict=False))


def edges(columns: Mapping[str, list[Any]]) -> dict[str, Any]:
    return {"$kind": "edges", "columns": {name: list(map(_cell, cells)) for name, cells in columns.items()}}


def _cell(value: Any) -> Any:
    """A number goes as one, so that 1 and 1.0 are one node."""
    if isinstance(value, np.number):
        return value.item()
    return value if isinstance(value, int | float | None) else str(value)


def _real(flag: str, values: Any) -> np.ndarray[Any, Any]:
    try:
        return np.asarray(values).astype(float, casting="unsafe" if np.isrealobj(values) else "safe")
    except (TypeError, ValueError) as failure:
        raise InputError(f"{flag}: its entries must be real numbers, in rows of one length ({failure})") from None
