"""Arithmetic on vectors of float32, with one lane for each of several lines."""

# mypy: allow-untyped-decorators

import operator
import platform
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from _fastcore.jit import inline, primitive
from _fastcore.target import has_feature
from _fastcore.vector import Vector, call_llvm, convert, maximum, minimum, reinterpret, splat
from nonogram_fast._kernels.structs import Float32s, Int32s, Span, view

LANES = 16 if has_feature("avx512f") else 8

FLUSH_DENORMALS = 0x8040
"""The bits of the x86 float mode that treat denormals as zero. On many CPUs each one costs a hundred cycles."""

_OCTAVE = 2**23  # a float's bits, read as an integer, grow by this much when it doubles


@inline
def every(value: float) -> Vector:
    """`value` in every lane."""
    return splat(value, np.float32, LANES)


@inline
def floats(span: Float32s) -> Span:
    """A span as vectors."""
    return view(span, splat(0, np.float32, LANES))


@inline
def integers(span: Int32s) -> Span:
    """A span as vectors."""
    return view(span, splat(0, np.int32, LANES))


@inline
def clamp(value: Vector, limit: Vector) -> Vector:
    """The nearest values from `-limit` to `limit`."""
    return minimum(maximum(value, -limit), limit)


@inline
def masked(value: Vector, mask: Vector) -> Vector:
    """`value` where `mask` is -1, and zero where it is 0."""
    return reinterpret(reinterpret(value, np.int32) & mask, np.float32)


@inline
def log2(value: Vector) -> Vector:
    """A logarithm that is linear between powers of two. Its error, below 0.09, is lost in the annealing noise."""
    return convert(reinterpret(value, np.int32), np.float32) * (1 / _OCTAVE) - 127


@inline
def exp2(value: Vector) -> Vector:
    """The inverse of `log2`, for values within 126 of zero."""
    return reinterpret(convert(value * _OCTAVE + 127 * _OCTAVE, np.int32), np.float32)


@primitive
def transpose(_: Any, vectors: Any) -> Any:
    """Turn a square: a tuple of as many vectors as each has lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows, count = cgutils.unpack_tuple(builder, arguments[0]), len(vectors)
        for size in (1 << level for level in range(count.bit_length() - 1)):  # swap blocks across the diagonal
            upper = [count + lane - size if lane & size else lane for lane in range(count)]
            lower = [count + lane if lane & size else lane + size for lane in range(count)]
            picks = [ir.Constant(ir.VectorType(cgutils.int32_t, count), lanes) for lanes in (upper, lower)]
            rows = [
                builder.shuffle_vector(rows[row & ~size], rows[row | size], picks[bool(row & size)])
                for row in range(count)
            ]
        return context.make_tuple(builder, vectors, rows)

    return vectors(vectors), emit


@primitive
def gather(_: Any, vectors: Any, indices: Any) -> Any:
    """The tuple of `vectors[indices[i]]` for the first `LANES` indices."""
    square = types.UniTuple(vectors.element, LANES)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = [
            _item(context, builder, vectors, arguments[0], _item(context, builder, indices, arguments[1], lane))
            for lane in map(cgutils.intp_t, range(LANES))
        ]
        return context.make_tuple(builder, square, rows)

    return square(vectors, indices), emit


@primitive
def scatter(_: Any, vectors: Any, indices: Any, square: Any) -> Any:
    """The opposite of `gather`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        put = context.get_function(operator.setitem, types.void(vectors, types.int64, vectors.element))
        for lane, row in enumerate(cgutils.unpack_tuple(builder, arguments[2])):
            put(builder, (arguments[0], _item(context, builder, indices, arguments[1], cgutils.intp_t(lane)), row))

    return types.void(vectors, indices, square), emit


def _item(context: Any, builder: Any, kind: Any, span: Any, index: Any) -> Any:
    result = types.int64 if isinstance(kind.element, types.Integer) else kind.element
    return context.get_function(operator.getitem, result(kind, types.int64))(builder, (span, index))


@primitive
def swap_float_mode(_: Any, keep: Any, add: Any) -> Any:
    """Set this thread's float mode to `mode & keep | add`, and return what it was. Only x86 needs or gets this."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if platform.machine().lower() not in ("x86_64", "amd64"):
            return cgutils.int32_t(0)
        slot = cgutils.alloca_once(builder, cgutils.int32_t)
        address = builder.bitcast(slot, cgutils.voidptr_t)
        call_llvm(builder, "llvm.x86.sse.stmxcsr", ir.VoidType(), address)
        mode = builder.load(slot)
        builder.store(builder.or_(builder.and_(mode, arguments[0]), arguments[1]), slot)
        call_llvm(builder, "llvm.x86.sse.ldmxcsr", ir.VoidType(), address)
        return mode

    return types.int32(types.int32, types.int32), emit
