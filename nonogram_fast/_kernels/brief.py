"""Kernels that keep the GIL."""

from typing import Any, cast

from _fastcore.jit import Function, kernel


def brief_kernel(function: Function) -> Function:
    """A kernel that mostly takes microseconds, which is less than it would wait to get the GIL back."""
    dispatcher: Any = kernel(function)
    dispatcher.targetoptions["nogil"] = False
    return cast(Function, dispatcher)
