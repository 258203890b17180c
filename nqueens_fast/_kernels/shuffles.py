"""Vector primitives that only the color split needs."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from _fastcore.jit import primitive
from _fastcore.target import has_feature
from _fastcore.vector import VectorType, call_llvm

_HAS_COMPRESS = has_feature("avx512f")

COMPRESS_LANES = 16 if _HAS_COMPRESS else 8
"""How many 32-bit lanes `compress` takes."""

# For each mask of 8 lanes, the chosen lanes first.
_PACKING = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, axis=1, kind="stable").astype(np.uint8)


@primitive
def compress(_: Any, vector: Any, mask: Any) -> Any:
    """The lanes that `mask` chooses, moved to the front. The other lanes hold anything."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, chosen = arguments
        packed = ir.Constant(values.type, None)
        if _HAS_COMPRESS:
            return call_llvm(builder, "llvm.experimental.vector.compress.{}", values.type, values, chosen, packed)
        # LLVM would expand that intrinsic lane by lane, but it turns this into one permutation where the CPU has one.
        order_type = ir.VectorType(cgutils.int8_t, 8)
        table = context.insert_const_bytes(builder.module, _PACKING.tobytes(), "packing")
        entry = builder.zext(builder.bitcast(chosen, cgutils.int8_t), cgutils.intp_t)
        address = builder.gep(builder.bitcast(table, order_type.as_pointer()), [entry])
        order = builder.zext(builder.load(address, align=1, typ=order_type), ir.VectorType(cgutils.int32_t, 8))
        for lane in map(cgutils.int32_t, range(8)):
            value = builder.extract_element(values, builder.extract_element(order, lane))
            packed = builder.insert_element(packed, value, lane)
        return packed

    return vector(vector, mask), emit


@primitive
def interleave(_: Any, left: Any, right: Any) -> Any:
    """The lanes of two vectors, taken in turn, as two vectors."""
    result = types.UniTuple(left, 2)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        order = [lane // 2 + lane % 2 * left.lanes for lane in range(2 * left.lanes)]
        order_type = ir.VectorType(cgutils.int32_t, left.lanes)
        halves = (order_type(order[: left.lanes]), order_type(order[left.lanes :]))
        return context.make_tuple(builder, result, [builder.shuffle_vector(*arguments, half) for half in halves])

    return result(left, right), emit


@primitive
def add_saturating(_: Any, tallies: Any, gains: Any) -> Any:
    """Add unsigned `gains`, which may be narrower, to `tallies`. A lane that would overflow stays at its maximum."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = arguments[0].type
        return call_llvm(builder, "llvm.uadd.sat.{}", kind, arguments[0], builder.zext(arguments[1], kind))

    return tallies(tallies, gains), emit


@primitive
def widen(_: Any, vector: Any) -> Any:
    """Unsigned lanes at twice their width."""
    result = VectorType(types.Integer.from_bitwidth(2 * vector.dtype.bitwidth, signed=False), vector.lanes)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(arguments[0], context.get_value_type(result))

    return result(vector), emit


@primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring an element into the L2 cache. An index outside the array is harmless."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        for_reading, to_l2, as_data = map(cgutils.int32_t, (0, 2, 1))
        call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, to_l2, as_data)

    return types.void(array, types.intp), emit
