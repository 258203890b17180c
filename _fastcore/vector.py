"""A SIMD vector of any number type and length, for use inside kernels.

It is LLVM's own vector type, so one source becomes AVX-512, AVX2, SSE2 or NEON; a vector that is longer than the CPU's
registers is split. Python's operators work lane by lane and keep the lane type, a number on either side stands for a
vector of that number, and a comparison gives a vector of booleans (a mask). Float arithmetic may be fused but is not
reordered. Lane counts must be constants.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model
from numpy.typing import DTypeLike, NDArray

from _fastcore.jit import primitive

Vector: TypeAlias = Any
"""The annotation for a vector in a kernel; it has no Python value."""

_CACHE_LINE = 64


def aligned_zeros(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two. For wrappers."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    skip = -raw.ctypes.data % _CACHE_LINE
    return raw[skip : skip + size].view(dtype).reshape(shape)


class VectorType(types.Type):  # type: ignore[misc]
    """The Numba type of `lanes` values of `dtype`."""

    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"{dtype}x{lanes}")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(manager.lookup(vector.dtype).get_value_type(), vector.lanes))


# Building blocks for primitives, here and in the libraries.


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Emit a call to an LLVM intrinsic. A `{}` in `name` becomes the type suffix of the last argument."""
    if "{}" in name:
        last = arguments[-1].type
        name = name.format(f"v{last.count}{last.element.intrinsic_name}")
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def broadcast(context: Any, builder: Any, value: Any, given: Any, vector: VectorType) -> Any:
    """Emit `value`, whose Numba type is `given`, as a `vector`: unchanged if it is one, else copied to every lane."""
    if isinstance(given, VectorType):
        return value
    empty = ir.Constant(context.get_value_type(vector), None)
    first = builder.insert_element(empty, context.cast(builder, value, given, vector.dtype), cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(cgutils.int32_t, vector.lanes), None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: VectorType) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(vector.lanes - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [index], inbounds=True), context.get_value_type(vector).as_pointer())


def _common_type(*operands: Any) -> VectorType | None:
    """The one vector type among `operands`, if all the others are numbers."""
    vectors = {operand for operand in operands if not isinstance(operand, types.Number | types.Boolean)}
    return vectors.pop() if len(vectors) == 1 and isinstance(next(iter(vectors)), VectorType) else None


def _kind(vector: VectorType) -> int:
    """0 for signed lanes, 1 for unsigned lanes and masks, 2 for floats."""
    return 2 if isinstance(vector.dtype, types.Float) else 0 if getattr(vector.dtype, "signed", False) else 1


# Operators.


def _define(
    function: Any, result: Callable[[VectorType], VectorType], emit: Callable[..., Any], arity: int = 2
) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, operands: Any, keywords: Any) -> Any:
            vector = _common_type(*operands)
            return result(vector)(*operands) if vector and len(operands) == arity else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = next(given for given in signature.args if isinstance(given, VectorType))
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, _kind(vector), *(broadcast(context, builder, *pair, vector) for pair in pairs))

    infer_global(function)(Template)
    if arity == 1:
        lower_builtin(function, VectorType)(lower)
    else:
        lower_builtin(function, VectorType, VectorType)(lower)
        for number in (types.Number, types.Boolean):
            lower_builtin(function, VectorType, number)(lower)
            lower_builtin(function, number, VectorType)(lower)


def _define_arithmetic(name: str, *instructions: str) -> None:
    def emit(builder: Any, kind: int, left: Any, right: Any) -> Any:
        return getattr(builder, instructions[kind])(left, right, flags=("contract",) if kind == 2 else ())

    for function in (f"__{name}__", f"__i{name}__"):
        _define(getattr(operator, function), lambda vector: vector, emit)


def _define_comparison(function: Any, symbol: str) -> None:
    def emit(builder: Any, kind: int, left: Any, right: Any) -> Any:
        return (builder.icmp_signed, builder.icmp_unsigned, builder.fcmp_ordered)[kind](symbol, left, right)

    _define(function, lambda vector: VectorType(types.boolean, vector.lanes), emit)


def _define_extreme(function: Any, symbol: str) -> None:
    def emit(builder: Any, kind: int, left: Any, right: Any) -> Any:
        compare = (builder.icmp_signed, builder.icmp_unsigned, builder.fcmp_ordered)[kind]
        return builder.select(compare(symbol, left, right), left, right)

    _define(function, lambda vector: vector, emit)


def _negate(builder: Any, kind: int, value: Any) -> Any:
    return builder.fneg(value) if kind == 2 else builder.sub(ir.Constant(value.type, None), value)


_define_arithmetic("add", "add", "add", "fadd")
_define_arithmetic("sub", "sub", "sub", "fsub")
_define_arithmetic("mul", "mul", "mul", "fmul")
_define_arithmetic("truediv", "sdiv", "udiv", "fdiv")
_define_arithmetic("and", "and_", "and_")
_define_arithmetic("or", "or_", "or_")
_define_arithmetic("xor", "xor", "xor")
_define_arithmetic("lshift", "shl", "shl")  # a shift by the lane's width or more is undefined
_define_arithmetic("rshift", "ashr", "lshr")
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define_comparison(getattr(operator, _name), _symbol)
_define(operator.neg, lambda vector: vector, _negate, arity=1)
_define(operator.invert, lambda vector: vector, lambda builder, _, value: builder.not_(value), arity=1)


def minimum(left: Vector, right: Vector) -> Vector:
    """The lesser value in each lane."""
    return np.minimum(left, right)


def maximum(left: Vector, right: Vector) -> Vector:
    """The greater value in each lane."""
    return np.maximum(left, right)


_define_extreme(minimum, "<")
_define_extreme(maximum, ">")


# Memory.


@primitive
def load(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`lanes` values of a contiguous array, from flat position `index` on."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = VectorType(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, vector)
        return builder.load(address, align=1, typ=context.get_value_type(vector))

    return vector(array, index, lanes), emit


@primitive
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write a vector to a contiguous array of its lane type, from flat position `index` on."""
    if array.dtype != vector.dtype:
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, vector), align=1)

    return types.void(array, index, vector), emit


# Making and converting vectors.


@primitive
def splat(_: Any, value: Any, dtype: Any, lanes: Any) -> Any:
    """`value` in each of `lanes` lanes of a NumPy type such as `np.float32`."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = VectorType(dtype.instance_type, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return broadcast(context, builder, arguments[0], value, vector)

    return vector(value, dtype, lanes), emit


@primitive
def convert(_: Any, vector: Any, dtype: Any) -> Any:
    """Each lane's value in another type, as a C cast gives it."""
    result = VectorType(dtype.instance_type, vector.lanes)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, target = _kind(vector), _kind(result)
        grows = result.dtype.bitwidth > getattr(vector.dtype, "bitwidth", 1)
        if source == 2:
            instruction = ("fptosi", "fptoui", "fpext" if grows else "fptrunc")[target]
        elif target == 2:
            instruction = ("sitofp", "uitofp")[source]
        else:
            instruction = ("sext", "zext")[source] if grows else "trunc"
        return getattr(builder, instruction)(arguments[0], context.get_value_type(result))

    return result(vector, dtype), emit


@primitive
def reinterpret(_: Any, vector: Any, dtype: Any) -> Any:
    """The same bits as lanes of another type."""
    result = VectorType(dtype.instance_type, vector.lanes * vector.dtype.bitwidth // dtype.instance_type.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(result))

    return result(vector, dtype), emit


# Masks.


@primitive
def select(_: Any, mask: Any, chosen: Any, other: Any) -> Any:
    """`chosen` in the lanes where `mask` is true, else `other`. One of the two may be a number."""
    vector = _common_type(chosen, other)
    if vector is None:
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = broadcast(context, builder, arguments[1], chosen, vector)
        return builder.select(arguments[0], first, broadcast(context, builder, arguments[2], other, vector))

    return vector(mask, chosen, other), emit


@primitive
def to_bits(_: Any, mask: Any) -> Any:
    """A mask as an int64 whose bit i is lane i."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(arguments[0], ir.IntType(mask.lanes)), ir.IntType(64))

    return types.int64(mask), emit


@primitive
def from_bits(_: Any, bits: Any, lanes: Any) -> Any:
    """The mask whose lane i is bit i of an integer."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    mask = VectorType(types.boolean, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(builder.trunc(arguments[0], ir.IntType(mask.lanes)), context.get_value_type(mask))

    return mask(types.int64, lanes), emit


# Counting.


@primitive
def popcount(_: Any, vector: Any) -> Any:
    """The number of set bits in each lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return call_llvm(builder, "llvm.ctpop.{}", arguments[0].type, arguments[0])

    return vector(vector), emit


@primitive
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes of an integer vector, which wraps as the lane type does."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return call_llvm(builder, "llvm.vector.reduce.add.{}", arguments[0].type.element, arguments[0])

    return vector.dtype(vector), emit
