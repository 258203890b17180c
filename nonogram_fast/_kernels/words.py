"""Unsigned integers of 64 to 2,048 bits, and routines that are compiled for one such width.

Only two short routines depend on the width of a line and on whether it has colors. Each is written once, with a last
argument of type `Format`, and compiled for the formats that puzzles turn out to need. Everything else reaches them
through an address (`routine`, `call`), and so is compiled once for all puzzles.
"""

# mypy: allow-untyped-decorators

import functools
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import NativeValue, lower_builtin, lower_getattr_generic, models, register_model, unbox

from _fastcore.jit import primitive
from nonogram_fast._kernels.structs import Struct

Word: TypeAlias = Any
"""It has `& | ^ ~ +`, a truth value, and shifts by less than its width."""


class Format:
    """What a routine is compiled for. In a kernel its attributes are constants."""

    zero: Word
    one: Word

    def __init__(self, bits: int, colored: bool) -> None:
        self.bits, self.colored = bits, colored
        self._numba_type_ = _FormatType(bits, colored)


def words_for(bits: int) -> int:
    """The number of int64s, a power of two, in the narrowest word that has `bits` bits."""
    return 1 << ((bits - 1) // 64).bit_length()


@functools.cache
def routine(function: Any, state: type[Struct], numbers: int, words: int, colored: bool) -> int:
    """The address of the kernel `function(state, *numbers, format)`, compiled for one format."""
    examples = (state(), *[0] * numbers, Format(64 * words, colored))
    function._compile_for_args(*examples)
    compiled = function.overloads[tuple(map(typeof, examples))]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


@primitive
def call(_: Any, address: Any, state: Any, numbers: Any) -> Any:
    """Call a `routine`, which returns an integer, with its state and a tuple of integers."""
    kinds = [state, *[types.int64] * len(numbers), types.voidptr]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention = context.call_conv
        function = builder.inttoptr(arguments[0], convention.get_function_type(types.int64, kinds).as_pointer())
        values = [arguments[1], *cgutils.unpack_tuple(builder, arguments[2]), context.get_dummy_value()]
        status, result = convention.call_function(builder, function, types.int64, kinds, values)
        if context.enable_boundscheck:  # nothing else raises
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, state, types.Tuple(kinds[1:-1])), emit


class _WordType(types.Type):  # type: ignore[misc]
    dtype = types.int64

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"word{bits}")


@register_model(_WordType)
class _WordModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, word: _WordType) -> None:
        super().__init__(manager, word, ir.IntType(word.bits))


class _FormatType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, colored: bool) -> None:
        self.constants = {
            "bits": (types.int64, bits),
            "colored": (types.boolean, colored),
            "zero": (_WordType(bits), 0),
            "one": (_WordType(bits), 1),
        }
        super().__init__(f"format({bits}, {colored})")


register_model(_FormatType)(models.OpaqueModel)
unbox(_FormatType)(lambda kind, instance, boxer: NativeValue(boxer.context.get_dummy_value()))


@infer_getattr
class _FormatAttributes(AttributeTemplate):  # type: ignore[misc]
    key = _FormatType

    def generic_resolve(self, kind: _FormatType, name: str) -> Any:
        return kind.constants[name][0]


@lower_getattr_generic(_FormatType)
def _get_constant(context: Any, builder: Any, kind: _FormatType, value: Any, name: str) -> Any:
    constant_type, constant = kind.constants[name]
    return context.get_value_type(constant_type)(int(constant))


def _define(function: Any, signature_for: Callable[[Any], Any], emit: Callable[..., Any], *others: Any) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, operands: Any, _: Any) -> Any:
            return signature_for(operands[0]) if isinstance(operands[0], _WordType) else None

    infer_global(function)(Template)
    lower_builtin(function, _WordType, *others)(lambda context, builder, _, values: emit(builder, *values))


def _define_binary(name: str, instruction: str, shifts: bool = False) -> None:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        return getattr(builder, instruction)(left, builder.zext(right, left.type))

    for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
        _define(function, lambda word: word(word, types.int64 if shifts else word), emit, types.Any)


_define_binary("and", "and_")
_define_binary("or", "or_")
_define_binary("xor", "xor")
_define_binary("add", "add")
_define_binary("lshift", "shl", shifts=True)
_define_binary("rshift", "lshr", shifts=True)
_define(operator.invert, lambda word: word(word), lambda builder, value: builder.not_(value))
_define(bool, types.boolean, lambda builder, value: cgutils.is_not_null(builder, value))


@primitive
def reverse(_: Any, word: Any) -> Any:
    """The bits of a word in the opposite order."""
    return word(word), lambda context, builder, signature, arguments: builder.bitreverse(arguments[0])
