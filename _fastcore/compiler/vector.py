"""A SIMD vector of any number type and length, for use inside kernels.

It is LLVM's own vector type, so one source becomes AVX-512, AVX2, SSE2 or NEON; a vector that is
longer than the CPU's registers is split. Python's operators work lane by lane and keep the lane
type, a number on either side stands for a vector of that number, and a comparison gives a vector of
booleans (a mask). Float arithmetic may be fused but is not reordered. A shift by the lane's width
or more is undefined. Lane counts must be constants.
"""

from typing import Any, TypeAlias

import numpy as np

from _fastcore.compiler.backend import ir, types
from _fastcore.compiler.emit import call_llvm, primitive
from _fastcore.compiler.vector_type import VectorType, broadcast, common_type, define_extreme

Vector: TypeAlias = Any
"""The annotation for a vector in a kernel; it has no Python value."""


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
        instruction = _conversion(vector, result)
        return getattr(builder, instruction)(arguments[0], context.get_value_type(result))

    return result(vector, dtype), emit


def _conversion(source: VectorType, target: VectorType) -> str:
    grows = target.dtype.bitwidth > getattr(source.dtype, "bitwidth", 1)
    if source.is_float and target.is_float:
        return "fpext" if grows else "fptrunc"
    if source.is_float:
        return "fptosi" if target.is_signed else "fptoui"
    if target.is_float:
        return "sitofp" if source.is_signed else "uitofp"
    if not grows:
        return "trunc"
    return "sext" if source.is_signed else "zext"


@primitive
def reinterpret(_: Any, vector: Any, dtype: Any) -> Any:
    """The same bits as lanes of another type."""
    bits = vector.lanes * vector.dtype.bitwidth
    result = VectorType(dtype.instance_type, bits // dtype.instance_type.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(result))

    return result(vector, dtype), emit


# Masks.


@primitive
def select(_: Any, mask: Any, chosen: Any, other: Any) -> Any:
    """`chosen` in the lanes where `mask` is true, else `other`. One of the two may be a number."""
    vector = common_type(chosen, other)
    if vector is None:
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = broadcast(context, builder, arguments[1], chosen, vector)
        second = broadcast(context, builder, arguments[2], other, vector)
        return builder.select(arguments[0], first, second)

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
        low_bits = builder.trunc(arguments[0], ir.IntType(mask.lanes))
        return builder.bitcast(low_bits, context.get_value_type(mask))

    return mask(types.int64, lanes), emit


# Arithmetic that has no operator.


def minimum(left: Vector, right: Vector) -> Vector:
    """The lesser value in each lane."""
    return np.minimum(left, right)


def maximum(left: Vector, right: Vector) -> Vector:
    """The greater value in each lane."""
    return np.maximum(left, right)


define_extreme(minimum, "<")
define_extreme(maximum, ">")


@primitive
def add_saturating(_: Any, sums: Any, gains: Any) -> Any:
    """Add unsigned `gains`, which may be narrower. A lane that would overflow stays at its top."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = arguments[0].type
        widened = builder.zext(arguments[1], result)
        return call_llvm(builder, "llvm.uadd.sat.{}", result, arguments[0], widened)

    return sums(sums, gains), emit


@primitive
def reverse_bits(_: Any, vector: Any) -> Any:
    """The bits of each lane in the opposite order."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return call_llvm(builder, "llvm.bitreverse.{}", arguments[0].type, arguments[0])

    return vector(vector), emit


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
        return call_llvm(
            builder, "llvm.vector.reduce.add.{}", arguments[0].type.element, arguments[0]
        )

    return vector.dtype(vector), emit
