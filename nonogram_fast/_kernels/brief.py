"""Kernels that keep the GIL."""

from typing import Any, cast

from _fastcore.jit import Function, kernel


def brief_kernel(function: Function) -> Function:
    """A kernel that mostly takes microseconds. If it let go of the GIL, it would wait longer than that to get it back."""
    dispatcher: Any = kernel(function)
    dispatcher.targetoptions["nogil"] = False
    return cast(Function, dispatcher)
