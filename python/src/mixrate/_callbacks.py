"""Evaluates the user's functions for the Java process."""

import contextlib
import functools
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ._packed import unmasked

Function = Callable[..., Any]


@contextlib.contextmanager
def double_precision() -> Iterator[None]:
    """JAX computes in single precision unless it is told otherwise."""
    jax = sys.modules.get("jax")
    if jax is None:
        yield
        return
    before = jax.config.jax_enable_x64
    jax.config.update("jax_enable_x64", True)
    try:
        yield
    finally:
        jax.config.update("jax_enable_x64", before)


class Callbacks(contextlib.ExitStack):
    """The functions of one request. It keeps the exception that one raises, for the caller."""

    def __init__(self, functions: Sequence[Function]) -> None:
        super().__init__()
        self._functions = functions
        self.failure: Exception | None = None

    def __enter__(self) -> "Callbacks":
        if self._functions:
            self.enter_context(double_precision())
            # The tails are probed until they overflow.
            self.enter_context(np.errstate(all="ignore"))
        return self

    def evaluate(self, params: dict[str, Any], attached: bytes) -> tuple[dict[str, Any], bytes]:
        """The reply, and the bytes that follow it."""
        numbers = np.frombuffer(attached, "<f8")
        arguments = []
        for argument in params["arguments"]:
            size = math.prod(argument["shape"])
            # The function may write to its arguments.
            arguments.append(numbers[:size].reshape(argument["shape"]).copy())
            numbers = numbers[size:]
        try:
            arrays = [unmasked(part) for part in _parts(self._functions[params["function"]](*arguments))]
        except Exception as failure:
            self.failure = failure
            return {"error": {"code": 1, "message": repr(failure)}}, b""
        real = (array.astype("<f8", copy=False).tobytes() for array in arrays if array.dtype.kind in "fiu")
        return {"result": [{"shape": array.shape, "type": _name(array.dtype)} for array in arrays]}, b"".join(real)


@functools.cache
def _name(kind: np.dtype[Any]) -> str:
    """NumPy works the name out anew each time, and slowly."""
    return kind.name


def _parts(result: Any) -> Sequence[Any]:
    if result is None:
        return ()
    return result if isinstance(result, tuple | list) else (result,)
