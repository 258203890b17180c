"""Memory that a kernel gets for itself, for those that have no wrapper to allocate it.

Nothing counts references to it: a kernel must `free` it before it returns or raises. It comes from
Python's raw allocator, which needs no GIL.
"""

import inspect
from collections.abc import Callable
from typing import Any

from _fastcore.compiler.backend import cgutils, ir, types
from _fastcore.compiler.emit import call_llvm, primitive
from _fastcore.compiler.structs import Struct

_INT64 = ir.IntType(64)
_SLOT_BYTES = 8


def _zeroed(context: Any, builder: Any, size: Any) -> Any:
    """Unlike `calloc`, this takes small blocks from the thread's own cache, without a lock."""
    memory = call_llvm(builder, "PyMem_RawMalloc", cgutils.voidptr_t, size)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, memory)):
        context.call_conv.return_user_exc(builder, MemoryError)
    cgutils.memset(builder, memory, size, 0)
    return memory


@primitive
def zeros(_: Any, shape: Any, dtype: Any) -> Any:
    """What `np.zeros` gives for a tuple of sizes."""
    kind = types.Array(dtype.dtype, len(shape), "C")

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sides = cgutils.unpack_tuple(builder, arguments[0])
        element = context.get_data_type(kind.dtype)
        steps = [_INT64(context.get_abi_sizeof(element))]
        for side in reversed(sides):
            steps.insert(0, builder.mul(steps[0], side))
        size, *strides = steps
        data = builder.bitcast(_zeroed(context, builder, size), element.as_pointer())
        array = context.make_array(kind)(context, builder)
        context.populate_array(
            array, data=data, shape=sides, strides=strides, itemsize=steps[-1], meminfo=None
        )
        return array._getvalue()

    return kind(types.UniTuple(types.int64, len(shape)), dtype), emit


def allocator(declaration: type[Struct]) -> Callable[..., Any]:
    """A struct's constructor for kernels. A function pointer is given as its address.

    The spans are packed closely, and do not start on cache lines.
    """
    fields = declaration._fields

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        size = _INT64(declaration._header.size)
        offsets = {}
        for field, length in zip(fields.values(), values, strict=True):
            if field.span_dtype is not None:
                offsets[field.slot] = size
                size = builder.add(size, builder.mul(length, _INT64(field.span_dtype.itemsize)))
                size = builder.and_(
                    builder.add(size, _INT64(_SLOT_BYTES - 1)), _INT64(-_SLOT_BYTES)
                )
        header = builder.bitcast(_zeroed(context, builder, size), _INT64.as_pointer())
        start = builder.ptrtoint(header, _INT64)
        for field, value in zip(fields.values(), values, strict=True):
            address = [builder.add(start, offsets[field.slot])] if field.slot in offsets else []
            for slot, word in enumerate([*address, value], field.slot):
                builder.store(word, builder.gep(header, [_INT64(slot)]))
        # LLVM is told that fixed fields never change, so it must not know these stores for theirs.
        opaque = ir.FunctionType(header.type, [header.type])
        return builder.asm(opaque, "", "=r,0,~{memory}", [header], side_effect=True)

    def allocate(_: Any, **given: Any) -> Any:
        return declaration._numba_type_(*[types.int64] * len(fields)), emit

    by_name = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter(name, by_name, default=0) for name in ["_", *fields]]
    vars(allocate)["__signature__"] = inspect.Signature(parameters)
    return primitive(allocate)


@primitive
def free(_: Any, owner: Any) -> Any:
    """Give back the memory of an array from `zeros`, or of a struct from an `allocator`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        (memory,) = arguments
        if isinstance(owner, types.Array):
            memory = context.make_array(owner)(context, builder, memory).data
        call_llvm(
            builder, "PyMem_RawFree", ir.VoidType(), builder.bitcast(memory, cgutils.voidptr_t)
        )

    return types.void(owner), emit
