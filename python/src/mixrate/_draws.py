"""The draws of a sample as arrays, and for ArviZ."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._packed import Floats, unpack

_ELEMENT = re.compile(r"(.+)\[(\d+(?:, ?\d+)*)\]")
_STATISTICS = {
    "lp__": ("lp", float),
    "accept_stat__": ("acceptance_rate", float),
    "stepsize__": ("step_size", float),
    "treedepth__": ("tree_depth", int),
    "n_leapfrog__": ("n_steps", int),
    "divergent__": ("diverging", bool),
    "energy__": ("energy", float),
}


def _by_chain(packed: str, lengths: list[int]) -> Floats:
    """Chains may differ in length by one draw, which an array cannot."""
    return np.stack([chain[: min(lengths)] for chain in np.split(unpack(packed), np.cumsum(lengths)[:-1])])


def variables(draws: Mapping[str, Any]) -> dict[str, Floats]:
    """Gathers theta[1], theta[2] and so on into one array, whether their indices start at 0 or at 1."""
    elements: dict[str, dict[tuple[int, ...], Floats]] = {}
    for name, packed in draws["values"].items():
        found = _ELEMENT.fullmatch(name)
        variable, index = (found[1], tuple(map(int, found[2].split(",")))) if found else (name, ())
        elements.setdefault(variable, {})[index] = _by_chain(packed, draws["lengths"])
    return {variable: _gathered(parts) for variable, parts in elements.items()}


def _gathered(parts: Mapping[tuple[int, ...], Floats]) -> Floats:
    if () in parts:
        return parts[()]
    indices = np.array(list(parts))
    indices -= indices.min(axis=0)
    values = np.stack(list(parts.values()), axis=-1)
    whole = np.full((*values.shape[:2], *(indices.max(axis=0) + 1)), np.nan)
    whole[(..., *indices.T)] = values
    return whole


def to_arviz(draws: Mapping[str, Any]) -> Any:
    import arviz

    groups: dict[str, Any] = {"posterior": variables(draws)}
    for column, packed in draws["sampler"].items():
        name, kind = _STATISTICS.get(column, (column, float))
        groups.setdefault("sample_stats", {})[name] = _by_chain(packed, draws["lengths"]).astype(kind)
    return arviz.from_dict(**groups) if arviz.__version__.startswith("0.") else arviz.from_dict(groups)
