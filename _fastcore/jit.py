"""The one place where Python becomes machine code.

`kernel` marks a function that Python calls; it is cached on disk and releases the GIL. `helper` and `inline` mark
functions that only kernels call. They get no Python entry point and are not specialized on constant arguments, which
shortens compilation; called from Python, they run as plain Python.

Compiled code does not count references, because that costs more than the work in most hot loops. So it cannot allocate
or copy slices: the wrapper allocates, and passes arrays or a named tuple of them. Avoid recursion, which can crash when
it is loaded from Numba's cache. Return numbers only: boxing a named tuple runs Python code, which Ctrl-C can crash.
"""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import extending

from _fastcore.cache import KernelCache, fingerprint
from _fastcore.threads import run_one

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, or load it from the cache."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(_fingerprinted(function))
    with contextlib.suppress(RuntimeError):  # no folder is writable: compile in every process
        dispatcher._cache = KernelCache(function)
    # LLVM is deaf to Ctrl-C for seconds at a time, so it runs on another thread while the caller waits.
    compile_for = dispatcher._compile_for_args
    dispatcher._compile_for_args = lambda *arguments: run_one(lambda _: compile_for(*arguments))
    return cast(Function, dispatcher)


def brief_kernel(function: Function) -> Function:
    """A kernel that keeps the GIL: it mostly takes microseconds, which is less than it would wait to get that back."""
    dispatcher: Any = kernel(function)
    dispatcher.targetoptions["nogil"] = False
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Make `function` callable from kernels."""
    return cast(Function, extending.register_jitable(**_OPTIONS)(_fingerprinted(function)))


def inline(function: Function) -> Function:
    """Make `function` callable from kernels, and copy it into every caller."""
    return cast(Function, extending.register_jitable(forceinline=True, **_OPTIONS)(_fingerprinted(function)))


def primitive(definition: Callable[..., Any]) -> Callable[..., Any]:
    """A Numba intrinsic: `definition` maps argument types to a signature and a function that emits LLVM code."""
    return cast(Callable[..., Any], extending.intrinsic(prefer_literal=True)(definition))


def _fingerprinted(function: Function) -> Function:
    """Numba names symbols and cache files after the function, so a new name is what retires stale code."""
    function.__qualname__ += "_" + fingerprint(function.__module__)
    return function
