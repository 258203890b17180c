"""Moving values between the lanes of vectors, and between vectors and rows of memory."""

import operator
from typing import Any

import numpy as np

from _fastcore.compiler.backend import cgutils, ir, types
from _fastcore.compiler.emit import call_llvm, int32_vector, primitive
from _fastcore.compiler.spans import read_type
from _fastcore.compiler.target import has_feature
from _fastcore.compiler.vector_type import VectorType

_BLOCK_BITS = 128
_HAS_COMPRESS = has_feature("avx512f")

COMPRESS_LANES = 16 if _HAS_COMPRESS else 8
"""How many 32-bit lanes `compress` takes."""


@primitive
def compress(_: Any, vector: Any, mask: Any) -> Any:
    """The lanes that `mask` chooses, moved to the front. The other lanes hold anything."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, chosen = arguments
        if not _HAS_COMPRESS:
            bits = builder.zext(builder.bitcast(chosen, cgutils.int8_t), cgutils.intp_t)
            return compress_by_table(context, builder, values, bits)
        name = "llvm.experimental.vector.compress.{}"
        return call_llvm(builder, name, values.type, values, chosen, ir.Constant(values.type, None))

    return vector(vector, mask), emit


def compress_by_table(context: Any, builder: Any, values: Any, mask_bits: Any) -> Any:
    """Compress 256 bits in one permutation. LLVM would expand its own `compress` lane by lane."""
    lanes = values.type.count
    lane_of_word = np.arange(8) * lanes // 8
    is_chosen = (np.arange(1 << lanes)[:, None] >> lane_of_word) & 1
    orders = np.argsort(1 - is_chosen, axis=1, kind="stable").astype(np.uint8)
    table = context.insert_const_bytes(builder.module, orders.tobytes(), f"packing_{lanes}")

    entry_type = ir.VectorType(cgutils.int8_t, 8)
    words_type = ir.VectorType(cgutils.int32_t, 8)
    address = builder.gep(builder.bitcast(table, entry_type.as_pointer()), [mask_bits])
    order = builder.zext(builder.load(address, align=1, typ=entry_type), words_type)
    words = builder.bitcast(values, words_type)
    if has_feature("avx2"):  # LLVM finds this in the code below only in some callers
        packed = call_llvm(builder, "llvm.x86.avx2.permd", words_type, words, order)
        return builder.bitcast(packed, values.type)
    packed = ir.Constant(words_type, None)
    for lane in map(cgutils.int32_t, range(8)):
        word = builder.extract_element(words, builder.extract_element(order, lane))
        packed = builder.insert_element(packed, word, lane)
    return builder.bitcast(packed, values.type)


@primitive
def interleave(_: Any, left: Any, right: Any) -> Any:
    """The lanes of two vectors in turn: of each block's low half, and then of its high half.

    A block has 16 bytes. Most CPUs move lanes between blocks more slowly.
    """
    result = types.UniTuple(left, 2)
    size = _BLOCK_BITS // left.dtype.bitwidth
    lows = [lane for lane in range(left.lanes) if lane % size < size // 2]
    order = [lane + side for lane in lows for side in (0, left.lanes)]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        low = builder.shuffle_vector(*arguments, int32_vector(order))
        high = builder.shuffle_vector(*arguments, int32_vector([at + size // 2 for at in order]))
        return context.make_tuple(builder, result, [low, high])

    return result(left, right), emit


@primitive
def concatenate(_: Any, low: Any, high: Any) -> Any:
    """A vector twice as long."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.shuffle_vector(*arguments, int32_vector(list(range(2 * low.lanes))))

    return VectorType(low.dtype, 2 * low.lanes)(low, high), emit


@primitive
def transpose(_: Any, square: Any) -> Any:
    """Mirror a square, which is a tuple of as many vectors as each has lanes, in its diagonal."""
    side = len(square)
    lanes = range(side)

    def swap_blocks(builder: Any, rows: list[Any], size: int) -> list[Any]:
        upper = int32_vector([side + lane - size if lane & size else lane for lane in lanes])
        lower = int32_vector([side + lane if lane & size else lane + size for lane in lanes])
        return [
            builder.shuffle_vector(
                rows[row & ~size], rows[row | size], lower if row & size else upper
            )
            for row in lanes
        ]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = cgutils.unpack_tuple(builder, arguments[0])
        for level in range(side.bit_length() - 1):
            rows = swap_blocks(builder, rows, 1 << level)
        return context.make_tuple(builder, square, rows)

    return square(square), emit


@primitive
def transpose_bits(_: Any, vector: Any) -> Any:
    """In 32 lanes of 32 bits, make bit j of lane i bit i of lane j."""
    lanes = range(32)

    def swap_blocks(builder: Any, square: Any, size: int) -> Any:
        low_bits = sum(1 << bit for bit in lanes if not bit & size)
        kept = int32_vector([low_bits << size if lane & size else low_bits for lane in lanes])
        partners = int32_vector([lane ^ size for lane in lanes])
        turns = int32_vector([32 - size if lane & size else size for lane in lanes])
        partner = builder.shuffle_vector(square, square, partners)
        rotated = call_llvm(builder, "llvm.fshl.{}", square.type, partner, partner, turns)
        return builder.or_(builder.and_(square, kept), builder.and_(rotated, builder.not_(kept)))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        square = arguments[0]
        for size in (16, 8, 4, 2, 1):
            square = swap_blocks(builder, square, size)
        return square

    return vector(vector), emit


@primitive
def gather(_: Any, vectors: Any, indices: Any) -> Any:
    """The square whose row i is `vectors[indices[i]]`. Both arguments are spans."""
    square = types.UniTuple(vectors.dtype, vectors.dtype.lanes)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = []
        for row in range(len(square)):
            index = _item(context, builder, indices, arguments[1], cgutils.intp_t(row))
            rows.append(_item(context, builder, vectors, arguments[0], index))
        return context.make_tuple(builder, square, rows)

    return square(vectors, indices), emit


@primitive
def scatter(_: Any, vectors: Any, indices: Any, square: Any) -> Any:
    """The opposite of `gather`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        put = context.get_function(
            operator.setitem, types.void(vectors, types.int64, vectors.dtype)
        )
        for row, values in enumerate(cgutils.unpack_tuple(builder, arguments[2])):
            index = _item(context, builder, indices, arguments[1], cgutils.intp_t(row))
            put(builder, (arguments[0], index, values))

    return types.void(vectors, indices, square), emit


def _item(context: Any, builder: Any, span_type: Any, span: Any, index: Any) -> Any:
    signature = read_type(span_type.dtype)(span_type, types.int64)
    return context.get_function(operator.getitem, signature)(builder, (span, index))
