"""Single instructions that Numba does not offer."""

from typing import Any

from _fastcore.compiler.backend import cgutils, ir, types
from _fastcore.compiler.emit import call_llvm, primitive
from _fastcore.compiler.spans import address_and_length
from _fastcore.compiler.target import IS_X86

_DENORMALS_ARE_ZERO = 0x8040  # the bits FTZ and DAZ of the x86 register MXCSR


@primitive
def stopped(_: Any, flag: Any) -> Any:
    """Whether a stop flag is raised. The load is atomic: LLVM hoists a plain one out of loops."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, _ = address_and_length(context, builder, flag, arguments[0])
        value = builder.load_atomic(address, "monotonic", 4, typ=cgutils.int32_t)
        return cgutils.is_not_null(builder, value)

    return types.boolean(flag), emit


@primitive
def bit_count(_: Any, word: Any) -> Any:
    """The number of set bits in an int64."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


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
        leading_zeros = builder.ctlz(arguments[0], cgutils.false_bit)
        return builder.sub(leading_zeros.type(64), leading_zeros)

    return types.int64(types.int64), emit


@primitive
def flush_denormals(_: Any) -> Any:
    """Have this thread treat denormals as zero, and return the old mode for `set_float_mode`.

    On many x86 CPUs each denormal costs a hundred cycles. On other CPUs this does nothing.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not IS_X86:
            return cgutils.int32_t(0)
        slot = cgutils.alloca_once(builder, cgutils.int32_t)
        address = builder.bitcast(slot, cgutils.voidptr_t)
        call_llvm(builder, "llvm.x86.sse.stmxcsr", ir.VoidType(), address)
        mode = builder.load(slot)
        _load_mxcsr(builder, builder.or_(mode, mode.type(_DENORMALS_ARE_ZERO)))
        return mode

    return types.int32(), emit


@primitive
def set_float_mode(_: Any, mode: Any) -> Any:
    """Take back `flush_denormals`. A kernel must do so before it returns."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        if IS_X86:
            _load_mxcsr(builder, arguments[0])

    return types.void(types.int32), emit


def _load_mxcsr(builder: Any, mode: Any) -> None:
    address = builder.bitcast(cgutils.alloca_once_value(builder, mode), cgutils.voidptr_t)
    call_llvm(builder, "llvm.x86.sse.ldmxcsr", ir.VoidType(), address)
