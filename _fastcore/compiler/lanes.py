"""Vectors at any position of a span, and operations on narrow lanes that x86 does in one step.

A contiguous array may stand for a span. It counts as flat.
"""

from typing import Annotated, Any, TypeAlias

from _fastcore.compiler.backend import cgutils, ir, types
from _fastcore.compiler.emit import call_llvm, int32_vector, primitive
from _fastcore.compiler.shuffles import compress_by_table
from _fastcore.compiler.spans import Span, address_and_length, in_alias_group
from _fastcore.compiler.target import has_feature, instruction_set
from _fastcore.compiler.vector_type import VectorType

UInt8s: TypeAlias = Annotated[Span, types.uint8]
UInt16s: TypeAlias = Annotated[Span, types.uint16]
UInt32s: TypeAlias = Annotated[Span, types.uint32]

_INT64 = ir.IntType(64)

# For each instruction set, LLVM's name for a look-up in tables of 16 bytes, and the bytes it takes.
_LOOK_UP = {
    "AVX-512": ("llvm.x86.avx512.pshuf.b.512", 64),
    "AVX2": ("llvm.x86.avx2.pshuf.b", 32),
    "NEON": ("llvm.aarch64.neon.tbl1.v16i8", 16),
}.get(instruction_set())
_PERMUTES_BYTES = has_feature("avx512vbmi")

PICK_LANES = 64 if _PERMUTES_BYTES else 16 if _LOOK_UP else 1
"""The size of the blocks within which `pick` moves bytes."""

PICKED_LANES = 63 if _PERMUTES_BYTES else PICK_LANES
"""How many of a block's first bytes may be other than 0. Masking the result would cost more."""

NO_PICK = 0xFF


# Memory.


def _address(
    context: Any, builder: Any, kind: Any, span: Any, at: Any, count: int, value_type: Any
) -> Any:
    """Where `count` elements of a span or an array start, as a pointer to `value_type`."""
    data, length = address_and_length(context, builder, kind, span)
    if context.enable_boundscheck:
        for end in (at, builder.add(at, _INT64(count - 1))):
            cgutils.do_boundscheck(context, builder, end, length)
    return builder.bitcast(builder.gep(data, [at], inbounds=True), value_type.as_pointer())


@primitive
def read(_: Any, span: Any, at: Any, lanes: Any) -> Any:
    """`lanes` numbers of a span, from position `at` on."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = VectorType(span.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value_type = context.get_value_type(vector)
        source, at, _ = arguments
        address = _address(context, builder, span, source, at, vector.lanes, value_type)
        return in_alias_group(builder.load(address, align=1, typ=value_type), span.dtype)

    return vector(span, types.int64, lanes), emit


@primitive
def read_word(_: Any, span: Any, at: Any) -> Any:
    """Eight bytes of a span, from position `at` on, as an int64 with the first number lowest."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, at = arguments
        address = _address(context, builder, span, source, at, 64 // span.dtype.bitwidth, _INT64)
        return in_alias_group(builder.load(address, align=1, typ=_INT64), span.dtype)

    return types.int64(span, types.int64), emit


@primitive
def prefetch(_: Any, span: Any, at: Any) -> Any:
    """Start to bring an element into the cache. A position outside the span is harmless."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data, _ = address_and_length(context, builder, span, arguments[0])
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        for_reading, to_l1, as_data = map(cgutils.int32_t, (0, 3, 1))
        call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, to_l1, as_data)

    return types.void(span, types.int64), emit


@primitive
def write(_: Any, span: Any, at: Any, vector: Any) -> Any:
    """Write a vector to a span of its lane type, from position `at` on."""
    if span.dtype != vector.dtype:
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, at, values = arguments
        _write(context, builder, span, target, at, values, vector.lanes)

    return types.void(span, types.int64, vector), emit


def _write(
    context: Any, builder: Any, span_type: Any, span: Any, at: Any, values: Any, count: int
) -> None:
    address = _address(context, builder, span_type, span, at, count, values.type)
    in_alias_group(builder.store(values, address, align=1), span_type.dtype)


@primitive
def write_chosen(_: Any, span: Any, at: Any, vector: Any, mask: Any) -> Any:
    """Write those of eight int64 that `mask` chooses, and then zeros up to position `at` + 8."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, at, values, chosen = arguments
        zeros = ir.Constant(values.type, None)
        if has_feature("avx512f"):
            name = "llvm.experimental.vector.compress.{}"
            packed = call_llvm(builder, name, values.type, values, chosen, zeros)
            _write(context, builder, span, target, at, packed, 8)
            return
        _write(context, builder, span, target, builder.add(at, _INT64(4)), _part(builder, zeros), 4)
        values = builder.select(chosen, values, zeros)
        bits = builder.zext(builder.bitcast(chosen, cgutils.int8_t), _INT64)
        for first in (0, 4):
            four_bits = builder.and_(builder.lshr(bits, _INT64(first)), _INT64(15))
            packed = compress_by_table(context, builder, _part(builder, values, first), four_bits)
            _write(context, builder, span, target, at, packed, 4)
            at = builder.add(at, builder.ctpop(four_bits))

    return types.void(span, types.int64, vector, mask), emit


# Narrow lanes.


@primitive
def pick(_: Any, vector: Any, indices: Any) -> Any:
    """For each of 64 bytes, the one with that index in its block of `PICK_LANES`.

    The index `NO_PICK` gives 0, if the vector keeps to `PICKED_LANES`.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, wanted = arguments
        if _PERMUTES_BYTES:
            name = "llvm.x86.avx512.permvar.qi.512"
            return call_llvm(builder, name, values.type, values, wanted)
        if _LOOK_UP:
            return _look_up(builder, *_LOOK_UP, values, wanted)
        zeros = ir.Constant(values.type, None)
        return builder.select(builder.icmp_signed("<", wanted, zeros), zeros, values)

    return vector(vector, indices), emit


def _look_up(builder: Any, name: str, width: int, values: Any, wanted: Any) -> Any:
    """Halve the vectors until they fit a register."""
    lanes = values.type.count
    if lanes == width:
        return call_llvm(builder, name, values.type, values, wanted)
    low, high = (
        _look_up(builder, name, width, _part(builder, values, at), _part(builder, wanted, at))
        for at in (0, lanes // 2)
    )
    return builder.shuffle_vector(low, high, int32_vector(list(range(lanes))))


def _part(builder: Any, values: Any, first: int = 0, step: int = 1) -> Any:
    """Half of a vector's lanes."""
    lanes = range(first, values.type.count, step)[: values.type.count // 2]
    return builder.shuffle_vector(values, values, int32_vector(list(lanes)))


@primitive
def multiply_pairs(_: Any, left: Any, right: Any) -> Any:
    """Multiply uint16 lanes that are below 2^15, and add each two neighbors in a uint32."""
    result = VectorType(types.uint32, left.lanes // 2)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = ir.VectorType(cgutils.int32_t, left.lanes)
        products = builder.mul(*(builder.sext(factor, wide) for factor in arguments))
        return builder.add(_part(builder, products, 0, 2), _part(builder, products, 1, 2))

    return result(left, right), emit
