"""Arrays as the protocol carries them: the Base64 of their doubles, row by row."""

import binascii
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def pack(values: ArrayLike) -> str:
    return binascii.b2a_base64(np.asarray(values, "<f8").tobytes(), newline=False).decode("ascii")


def unpack(text: str) -> Floats:
    return np.frombuffer(bytearray(binascii.a2b_base64(text)), "<f8")


def unmasked(value: Any) -> NDArray[Any]:
    """An array with NaN for each masked entry, since what lies under a mask is no datum."""
    if not (isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value)):
        return np.asarray(value)
    return np.where(value.mask, np.nan, value.data)
