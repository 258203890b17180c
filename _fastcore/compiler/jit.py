"""The decorators that turn Python into machine code.

`kernel` marks a function that Python calls; it is cached on disk and releases the GIL. `helper` and
`inline` mark functions that only kernels call. They get no machine code of their own and are not
specialized on constant arguments, which shortens compilation. Python can call only those that use
no vectors, wide integers or other primitives; docs/code-map.md tells how to debug a kernel.

Compiled code does not count references, because that costs more than the work in most hot loops.
So it cannot allocate or copy slices: the wrapper allocates, and passes arrays or a struct.
Avoid recursion, which can crash when it is loaded from the cache. Return numbers only: boxing a
named tuple runs Python code, which Ctrl-C can crash.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from _fastcore.compiler import fingerprint
from _fastcore.compiler.backend import numba, register_jitable
from _fastcore.compiler.cache import KernelCache
from _fastcore.compiler.pipelines import CompactCompiler, HelperCompiler
from _fastcore.compiler.runner import run_job

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_HELPER_OPTIONS = {**_OPTIONS, "pipeline_class": HelperCompiler}


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, or load it from the cache."""
    return _dispatcher(function, nogil=True)


def compact_kernel(function: Function) -> Function:
    """A kernel that compiles sooner, because its loops are neither unrolled nor vectorized."""
    return _dispatcher(function, nogil=True, pipeline_class=CompactCompiler)


def brief_kernel(function: Function) -> Function:
    """A kernel that keeps the GIL: its microseconds are less than the wait to get that back."""
    return _dispatcher(function, nogil=False)


def helper(function: Function) -> Function:
    """Make `function` callable from kernels."""
    return cast(Function, register_jitable(**_HELPER_OPTIONS)(_fingerprinted(function)))


def inline(function: Function) -> Function:
    """Make `function` callable from kernels, and copy it into every caller."""
    register = register_jitable(forceinline=True, **_HELPER_OPTIONS)
    return cast(Function, register(_fingerprinted(function)))


def is_loaded(function: Any) -> bool:
    """Whether this process has compiled a kernel, or loaded it from the cache."""
    return bool(function.overloads)


def assembly(function: Any) -> str:
    """The instructions of a kernel. Those of one that came from the cache cannot be seen."""
    return run_job(lambda: "".join(function.inspect_asm().values()))


def _dispatcher(function: Function, **options: Any) -> Function:
    dispatcher = numba.njit(**options, **_OPTIONS)(_fingerprinted(function))
    dispatcher._cache = KernelCache(function)
    compile_for = dispatcher._compile_for_args
    dispatcher._compile_for_args = lambda *arguments: run_job(lambda: compile_for(*arguments))
    return cast(Function, dispatcher)


def _fingerprinted(function: Function) -> Function:
    """Numba names symbols and cache files after the function, so a new name retires stale code."""
    function.__qualname__ += "_" + fingerprint.of_source(function.__module__)
    return function
