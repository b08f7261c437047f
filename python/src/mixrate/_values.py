"""Keyword arguments as the protocol carries them."""

import contextlib
import dataclasses
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _finite
from ._callbacks import Function
from ._errors import InputError
from ._functions import Density, Outputs, Update, name_of
from ._packed import unmasked

_NAMING_STATES = ("start", "at", "pair", "of")


class Encoder:
    """Converts the arguments of one call, and keeps the objects that the answer refers to."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.states: _finite.States = []

    def flags(self, flags: Mapping[str, Any]) -> dict[str, Any]:
        # The chain comes first, since other flags name its states.
        ordered = sorted(flags, key=lambda name: name in _NAMING_STATES)
        encoded = {name: self._flag(name, flags[name]) for name in ordered}
        # A flag whose name Python reserves takes an underscore at its end.
        return {name.removesuffix("_"): encoded[name] for name in flags}

    def _flag(self, name: str, value: Any) -> Any:
        if name == "data" and hasattr(value, "columns"):
            value = _finite.columns_of(name, value)
        if name in _NAMING_STATES and self.states:
            value = _named(value, {state: str(state) for state in self.states if isinstance(state, tuple)})
        if name not in ("graph", "matrix", "metric") or isinstance(value, str | os.PathLike | None):
            return self.plain(value)
        encoded, states = _finite.graph(value) if name == "graph" else _finite.matrix(name, value)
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
            array = unmasked(value)
            return self.plain(array.tolist()) if array.dtype.kind not in "biuf" else array.tolist()
        if isinstance(value, Iterable) and not isinstance(value, bytes):
            return [self.plain(item) for item in value]
        raise InputError(
            f"mixrate takes no {type(value).__name__}. Give a function as Density, Update or from_jax, "
            "and a model of NumPyro or PyMC through from_numpyro or from_pymc."
        )

    def _datum(self, value: Any) -> Any:
        """Stan has no truth values, and takes 0 and 1."""
        if hasattr(value, "__array__") and (array := unmasked(value)).dtype.kind in "biuf":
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


def _named(value: Any, names: Mapping[Any, str]) -> Any:
    """A tuple that is a state stands for that state, and not for its items."""
    if not isinstance(value, list | tuple):
        return value
    items = tuple(_named(item, names) for item in value)
    with contextlib.suppress(TypeError):
        return names.get(value, items)
    return items
