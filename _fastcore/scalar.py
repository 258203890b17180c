"""Single instructions on machine integers that Numba does not offer, and the kernel's side of the stop flag."""

from typing import Any

from numba import types
from numba.core import cgutils

from _fastcore.jit import primitive


@primitive
def stopped(_: Any, flag: Any) -> Any:
    """Whether a `StopFlag` has been raised. The load is atomic: LLVM would hoist a plain one out of the loop."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = context.make_array(flag)(context, builder, arguments[0]).data
        return cgutils.is_not_null(builder, builder.load_atomic(address, "monotonic", 4, typ=cgutils.int32_t))

    return types.boolean(flag), emit


@primitive
def bit_count(_: Any, word: Any) -> Any:
    """The number of set bits in an int64."""
    return types.int64(types.int64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The position of the lowest set bit of an int64, or 64 if there is none."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@primitive
def bit_length(_: Any, word: Any) -> Any:
    """One more than the position of the highest set bit of an int64, or 0 if there is none."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sub(arguments[0].type(64), builder.ctlz(arguments[0], cgutils.false_bit))

    return types.int64(types.int64), emit
