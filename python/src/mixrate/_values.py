"""Keyword arguments as the protocol carries them."""

import dataclasses
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _finite
from ._callbacks import Function
from ._errors import InputError
from ._functions import Density, Outputs, Update, name_of


class Encoder:
    """Converts the arguments of one call, and keeps the objects that the answer refers to."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.states: _finite.States = []

    def flags(self, flags: Mapping[str, Any]) -> dict[str, Any]:
        # A flag whose name Python reserves takes an underscore at its end.
        return {name.removesuffix("_"): self._flag(name, value) for name, value in flags.items()}

    def _flag(self, name: str, value: Any) -> Any:
        if name == "data" and hasattr(value, "columns"):
            value = dict(value.items())
        if name not in ("graph", "matrix", "metric") or isinstance(value, str | os.PathLike | None):
            return self.plain(value)
        if name == "graph" and (columns := _finite.edge_columns(value)) is not None:
            self.states = [cell for column in columns.values() for cell in column]
            return _finite.edges(columns)
        encoded, states = _finite.network(value) if hasattr(value, "adjacency") else _finite.matrix(name, value)
        if name != "metric":
            self.states = states
        return encoded

    def plain(self, value: Any) -> Any:
        if isinstance(value, str | int | float | None):
            return value
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, Density | Update | Outputs):
            return self._function(value)
        if isinstance(value, Mapping):
            return {str(key): self._datum(item) for key, item in value.items()}
        if hasattr(value, "stan_file"):
            return value.stan_file
        if hasattr(value, "toarray"):
            return self.plain(value.toarray())
        if hasattr(value, "__array__"):
            array = _unmasked(value)
            return self.plain(array.tolist()) if array.dtype.kind not in "biuf" else array.tolist()
        if isinstance(value, Iterable) and not isinstance(value, bytes):
            return [self.plain(item) for item in value]
        raise InputError(
            f"mixrate takes no {type(value).__name__}. Give a function as Density, Update or from_jax, "
            "and a model of NumPyro or PyMC through from_numpyro or from_pymc."
        )

    def _datum(self, value: Any) -> Any:
        """Stan has no truth values, and takes 0 and 1."""
        if hasattr(value, "__array__") and (array := _unmasked(value)).dtype.kind in "biuf":
            return (array.astype(int) if array.dtype.kind == "b" else array).tolist()
        if isinstance(value, list | tuple):
            return [self._datum(item) for item in value]
        return int(value) if isinstance(value, bool) else self.plain(value)

    def _function(self, model: Density | Update | Outputs) -> dict[str, Any]:
        fields = {field.name: getattr(model, field.name) for field in dataclasses.fields(model)}
        self.functions.append(fields.pop("function"))
        described: dict[str, Any] = {"function": len(self.functions) - 1}
        described |= {name: self.plain(value) for name, value in fields.items()}
        if isinstance(model, Outputs):
            return described
        kind = "density" if isinstance(model, Density) else "update"
        return {**described, "$kind": kind, "name": model.name or name_of(model.function)}


def _unmasked(value: Any) -> np.ndarray[Any, Any]:
    """What lies under a mask is no datum."""
    return np.asarray(value.astype(float).filled(np.nan) if np.ma.is_masked(value) else value)
