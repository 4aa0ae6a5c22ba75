"""The only code that differs between CPython and Numba: each gets the containers it is good at."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

__all__ = ["PLAIN", "Column", "column", "compiled", "record"]

PLAIN = "SITTANG_PLAIN_PYTHON"
"""Set this environment variable before the import to play without Numba."""

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

if TYPE_CHECKING or PLAIN in os.environ:
    Column = list[int]

    def compiled(function: F) -> F:
        return function

    def record(cls: type[T]) -> type[T]:
        return cls

    def column(length: int) -> Column:
        return [0] * length

else:
    import numba
    import numpy as np
    from numba.experimental import jitclass as record

    Column = numba.int64[::1]
    compiled = numba.njit

    @compiled
    def column(length):
        return np.zeros(length, np.int64)
