"""Kernels that users call with their own arrays, from Python and from their own `@njit` code.

An `Entry` checks the arrays' types and dimensions; the kernel must check their shapes and values.
From Python, integers are converted to int64, so that one compiled kernel serves every call.

A user's compiled code gets no copy of the kernel and no address. It calls a symbol, which stands
for the public function and its argument types. So it compiles quickly, can be cached, and always
runs the installed release. The symbol must be defined before such code is loaded from the cache.
Numba unpickles first the *environment* of each function that the code has been linked with, found
by the names of its global variables. A `_Link` poses as one, and defines the symbol as it is
unpickled. Numba's `reload_init` would not do: it is lost on the way through a cached callee.
"""

import functools
import inspect
import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from _fastcore.compiler import fingerprint
from _fastcore.compiler.backend import (
    AbstractTemplate,
    Environment,
    binding,
    cgutils,
    lower_builtin,
    types,
)
from _fastcore.compiler.emit import primitive
from _fastcore.compiler.jit import Function
from _fastcore.compiler.runner import run_job

_INT8 = np.dtype(np.int8)
_INT64 = np.dtype(np.int64)


class Array(NamedTuple):
    """A parameter: an array of any integers and strides or, if it is changed in place, of int8."""

    name: str
    ndim: int
    in_place: bool = False
    optional: bool = False  # those of one kernel are all given, or all None

    def from_python(self, value: Any) -> Any:
        """An argument as the kernel takes it. The usual ones come first, which halves the time."""
        if type(value) is np.ndarray and value.ndim == self.ndim:
            dtype = _INT8 if self.in_place else _INT64
            if value.dtype is dtype and (not self.in_place or value.flags.writeable):
                return value
        elif value is None and self.optional:
            return None
        if self.in_place and not isinstance(value, np.ndarray):
            raise self._refusal(TypeError, reprlib.repr(value))
        array = np.asarray(value)
        if not self.in_place and not array.size:  # an empty list has become floats
            array = array.astype(_INT64)
        self._check(array.dtype, array.ndim, array.flags.writeable)
        return array if self.in_place else array.astype(_INT64)

    def from_compiled(self, given: Any) -> Any:
        """The Numba type in which the kernel takes an argument of the `given` type."""
        if given == types.none and self.optional:
            return given
        given = given.type if isinstance(given, types.Optional) else given
        if not isinstance(given, types.Array) or not isinstance(given.dtype, types.Integer):
            raise self._refusal(TypeError, str(given))
        self._check(np.dtype(given.dtype.name), given.ndim, given.mutable)
        return self.type_of(given.dtype)

    def type_of(self, integer: Any) -> Any:
        element = types.int8 if self.in_place else integer
        return types.Array(element, self.ndim, "A", readonly=not self.in_place, aligned=False)

    def _check(self, dtype: np.dtype[Any], ndim: int, is_writable: bool) -> None:
        is_suitable = dtype == _INT8 if self.in_place else dtype.kind in "iu"
        if not is_suitable:
            raise self._refusal(TypeError, f"one of {dtype}")
        if ndim != self.ndim:
            raise self._refusal(ValueError, f"a {ndim}-D one")
        if self.in_place and not is_writable:
            raise self._refusal(ValueError, "a read-only one")

    def _refusal(self, error: type[Exception], found: str) -> Exception:
        kind = "writable {}-D array of int8" if self.in_place else "{}-D array of integers"
        return error(f"{self.name} must be a {kind.format(self.ndim)}, not {found}")


class Entry:
    """A kernel with its parameters, which Python can call.

    `prepare` is called before the kernel is loaded, with whether the optional arrays are given.
    """

    def __init__(
        self, kernel: Any, *parameters: Array, prepare: Callable[[bool], object] = bool
    ) -> None:
        self._kernel = kernel
        self._parameters = parameters
        self._prepare = prepare
        self._for_python: dict[tuple[type, ...], Any] = {}

    def __call__(self, *arguments: Any) -> Any:
        arrays = list(map(Array.from_python, self._parameters, arguments))
        key = tuple(map(type, arrays))
        if key not in self._for_python:
            signature = tuple(
                types.none if array is None else parameter.type_of(types.int64)
                for parameter, array in zip(self._parameters, arrays, strict=True)
            )
            self._for_python[key] = self._compiled(signature).entry_point
        return self._for_python[key](*arrays)

    def _compiled(self, signature: tuple[Any, ...]) -> Any:
        optional = [parameter.name for parameter in self._parameters if parameter.optional]
        if signature.count(types.none) not in (0, len(optional)):
            raise ValueError(f"{' and '.join(optional)} must be given together")
        self._prepare(types.none not in signature)
        run_job(lambda: self._kernel.compile(signature))
        return self._kernel.overloads[signature]

    def in_compiled_code(self, function: Function) -> Function:
        """Have compiled code run this kernel wherever it calls the public `function`."""
        python_signature = inspect.signature(function)
        parameters = self._parameters

        class Template(AbstractTemplate):  # type: ignore[misc]
            key = staticmethod(function)

            def generic(self, positional: Any, named: Any) -> Any:
                bound = python_signature.bind(*positional, **named).arguments
                given = [bound.get(name, types.none) for name in python_signature.parameters]
                link = _link(function, tuple(map(Array.from_compiled, parameters, given)))
                return link.signature.replace(pysig=python_signature)

        def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _link(function, signature.args).call(context, builder, arguments)

        lower_builtin(function, types.VarArg(types.Any))(call)
        vars(function).update(_numba_type_=types.Function(Template), _entry=self)
        return function


class _Link:
    """The symbol for a public function with arguments of some types. Numba's lock is held."""

    def __init__(self, function: Any, arguments: tuple[Any, ...]) -> None:
        self._key = function, arguments
        name = fingerprint.digest((function.__module__, function.__name__, arguments))
        self._symbol = f"fast_puzzles_{name}"
        self.env_name = f"_ZN08NumbaEnv_{self._symbol}"
        compiled = function._entry._compiled(arguments)
        self.signature = types.unliteral(compiled.signature.return_type)(*arguments)
        address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
        binding.add_symbol(self._symbol, address)
        Environment._memo[self.env_name] = self

    def call(self, context: Any, builder: Any, arguments: Any) -> Any:
        context.declare_env_global(builder.module, self.env_name)
        convention = context.call_conv
        form = self.signature.return_type, self.signature.args
        function_type = convention.get_function_type(*form)
        function = cgutils.get_or_insert_function(builder.module, function_type, self._symbol)
        status, result = convention.call_function(builder, function, *form, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    def can_cache(self) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return _link, self._key


@functools.cache
def _link(function: Any, arguments: tuple[Any, ...]) -> _Link:
    """Users' cache files name this function, so it must keep its name and its parameters."""
    return _Link(function, arguments)


def shared_numbers(symbol: str, length: int) -> tuple[Any, Callable[[int], int]]:
    """An int64 array for Python to fill, and the function with which kernels read its entries."""
    numbers = np.zeros(length, np.int64)
    run_job(lambda: binding.add_symbol(symbol, numbers.ctypes.data))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.module.globals.get(symbol)
        first = first or cgutils.add_global_variable(builder.module, cgutils.intp_t, symbol)
        return builder.load(builder.gep(first, arguments))

    return numbers, primitive(lambda _, index: (types.int64(types.int64), emit))
