"""Arrays as the protocol carries them: the Base64 of their doubles, or of their places as 32-bit integers."""

import binascii
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

PLACES = "<i4"


def pack(values: ArrayLike, kind: str = "<f8") -> str:
    return binascii.b2a_base64(np.asarray(values, kind).tobytes(), newline=False).decode("ascii")


def unpack(text: str, kind: str = "<f8") -> NDArray[Any]:
    return np.frombuffer(bytearray(binascii.a2b_base64(text)), kind)


def unmasked(value: Any) -> NDArray[Any]:
    """An array with NaN for each masked entry, since what lies under a mask is no datum."""
    if not (isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value)):
        return np.asarray(value)
    return np.where(value.mask, np.nan, value.data)
