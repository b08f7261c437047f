"""Graphs and matrices as the protocol carries them."""

import itertools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ._errors import InputError
from ._packed import PLACES, Floats, pack, unmasked

States = Sequence[Any]
"""The user's own objects for the states, which Java knows by their ``str``."""

Encoded = tuple[dict[str, Any], States]


def graph(value: Any) -> Encoded:
    """From a NetworkX graph, a table of edges, a list of tuples or an adjacency matrix."""
    if hasattr(value, "adjacency"):
        return _network(value)
    if hasattr(value, "columns") and not _is_cross_table(value):
        return _table(value)
    if isinstance(value, Iterable) and not isinstance(value, dict) and not hasattr(value, "shape"):
        value = list(value)
        if _is_edge_list(value):
            return _tuples(value)
    return matrix("graph", value)


def matrix(flag: str, value: Any) -> Encoded:
    """From an array, a SciPy sparse matrix or a data frame."""
    if hasattr(value, "tocoo"):
        # Truth values at one place add up to true, and not to 2.
        sparse = value.tocsr().tocoo()
        shape, rows, columns, values = sparse.shape, sparse.row, sparse.col, _real(flag, sparse.data)
    else:
        dense = _real(flag, value)
        shape = dense.shape
        table = dense if dense.ndim == 2 else np.zeros((0, 0))
        rows, columns = np.nonzero(table)
        values = table[rows, columns]
    encoded = {"$kind": "matrix", "shape": shape, "first": 0}
    encoded |= {"rows": pack(rows, PLACES), "columns": pack(columns, PLACES), "values": pack(values)}
    if not hasattr(value, "columns"):
        return encoded, range(shape[0] if shape else 0)
    by_row, by_column = map(list, value.axes)
    # The numbers that pandas gives by default are no names, unless the other axis has some of them too.
    if set(by_row).isdisjoint(by_column):
        by_row, by_column = ([] if axis == list(range(len(axis))) else axis for axis in (by_row, by_column))
    encoded |= {"rowNames": list(map(str, by_row)), "columnNames": list(map(str, by_column))}
    return encoded, by_row or by_column


def columns_of(flag: str, frame: Any) -> dict[str, Any]:
    columns = {str(name): cells for name, cells in frame.items()}
    if len(columns) < frame.shape[1]:
        raise InputError(f"{flag}: two of its columns have the same name")
    return columns


def _network(network: Any) -> Encoded:
    nodes = list(network)
    declared = {"directed": network.is_directed(), "multigraph": network.is_multigraph()}
    if network.is_multigraph():
        return _edges(nodes, list(network.edges(data="weight")), declared)
    # This gives the edges in the order of network.edges, in a fraction of its time.
    neighbours = dict(network.adjacency())
    place = {node: k for k, node in enumerate(nodes)}
    rows = np.repeat([place[node] for node in neighbours], list(map(len, neighbours.values())))
    columns = np.fromiter(map(place.__getitem__, itertools.chain.from_iterable(neighbours.values())), int, len(rows))
    once = (rows <= columns) | network.is_directed()
    data = operator.methodcaller("values")
    weights = []
    if any(map(any, map(data, neighbours.values()))):
        kept = itertools.compress(itertools.chain.from_iterable(map(data, neighbours.values())), once.tolist())
        weights = [edge.get("weight") for edge in kept]
    return _graph(nodes, rows[once], columns[once], weights, declared)


def _is_edge_list(rows: list[Any]) -> bool:
    """An adjacency matrix of three nodes has zeros on its diagonal, and no edge has the weight 0."""
    if not all(isinstance(row, tuple) and len(row) in (2, 3) for row in rows):
        return False
    return len(rows) != 3 or not all(len(row) == 3 and row[k] == 0 for k, row in enumerate(rows))


def _tuples(rows: list[tuple[Any, ...]]) -> Encoded:
    """The nodes are told apart as NetworkX would. A third item is the weight, or a dict that holds it."""
    try:
        nodes = list(dict.fromkeys(node for row in rows for node in row[:2]))
    except TypeError as failure:
        raise InputError(f"graph: each tuple must start with the two ends of an edge ({failure})") from None
    if any(str(node) in ("None", "nan", "<NA>") and not isinstance(node, str) for node in nodes):
        raise InputError("graph: a node is missing; remove the edges that have None or NaN at an end")
    triples = [(*row, None)[:3] for row in rows]
    return _edges(nodes, [(x, y, w.get("weight") if isinstance(w, Mapping) else w) for x, y, w in triples], {})


def _edges(nodes: list[Any], triples: list[tuple[Any, Any, Any]], declared: dict[str, bool]) -> Encoded:
    place = {node: k for k, node in enumerate(nodes)}
    rows, columns = ([place[edge[end]] for edge in triples] for end in (0, 1))
    return _graph(nodes, rows, columns, [edge[2] for edge in triples], declared)


def _graph(nodes: list[Any], rows: Any, columns: Any, weights: list[Any], declared: dict[str, bool]) -> Encoded:
    encoded: dict[str, Any] = {"$kind": "graph", "nodes": list(map(str, nodes)), **declared}
    encoded |= {"rows": pack(rows, PLACES), "columns": pack(columns, PLACES)}
    return {**encoded, "values": pack(_real("graph", weights)) if weights else None}, nodes


def _is_cross_table(frame: Any) -> bool:
    """pandas names the axis of the columns when it pivots."""
    return frame.columns.name is not None or set(map(str, frame.columns)) == set(map(str, frame.index))


def _table(frame: Any) -> Encoded:
    columns = {
        name: cells.astype(object).where(cells.notna(), None).tolist()
        for name, cells in columns_of("graph", frame).items()
    }
    encoded: dict[str, Any] = {
        "$kind": "edges",
        "columns": {name: list(map(_cell, cells)) for name, cells in columns.items()},
    }
    encoded |= {"labelled": any(frame.index.names) or frame.index.dtype.kind not in "iu"}
    return encoded, [cell for cells in reversed(columns.values()) for cell in cells]


def _cell(value: Any) -> Any:
    """A number goes as one, so that 1 and 1.0 are one node."""
    if isinstance(value, np.number):
        return value.item()
    return value if isinstance(value, int | float | None) else str(value)


def _real(flag: str, values: Any) -> Floats:
    try:
        array = unmasked(values)
        return array.astype(float, casting="unsafe" if np.isrealobj(array) else "safe")
    except (TypeError, ValueError) as failure:
        raise InputError(f"{flag}: its entries must be real numbers, in rows of one length ({failure})") from None
