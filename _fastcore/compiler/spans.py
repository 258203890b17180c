"""Spans: the flat arrays of a struct. In a kernel each is an address and a length.

A span has `span[i]`, `span[i] = value`, `span[start:stop]` and `len(span)`, but no steps or
negative indices. Its integers are read as int64. It is checked if Numba's bounds checks are on.
"""

# mypy: allow-untyped-decorators

import operator
from typing import Annotated, Any, TypeAlias

from _fastcore.compiler.backend import (
    AbstractTemplate,
    cgutils,
    infer_global,
    ir,
    lower_builtin,
    models,
    register_model,
    types,
)
from _fastcore.compiler.emit import primitive

Span: TypeAlias = Any
"""The annotation for a span of any element type."""

Int8s: TypeAlias = Annotated[Span, types.int8]
Int32s: TypeAlias = Annotated[Span, types.int32]
Int64s: TypeAlias = Annotated[Span, types.int64]
Float32s: TypeAlias = Annotated[Span, types.float32]
Float64s: TypeAlias = Annotated[Span, types.float64]

_INT64 = ir.IntType(64)


class SpanType(types.Type):  # type: ignore[misc]
    """The Numba type of a span of numbers, vectors or wide integers."""

    def __init__(self, element: Any) -> None:
        self.dtype = element
        super().__init__(f"span({element})")


@register_model(SpanType)
class _SpanModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, span: SpanType) -> None:
        members = [("data", types.CPointer(span.dtype)), ("length", types.int64)]
        super().__init__(manager, span, members)


def read_type(element: Any) -> Any:
    """The type that kernels get from a span of `element`."""
    return types.int64 if isinstance(element, types.Integer) else element


def _number_type(element: Any) -> Any:
    """What a vector or a wide integer is made of; for a number, its own type."""
    return getattr(element, "dtype", element)


def address_and_length(context: Any, builder: Any, kind: Any, value: Any) -> tuple[Any, Any]:
    """Those of a span, or of a contiguous array as if it were flat."""
    if isinstance(kind, SpanType):
        return builder.extract_value(value, 0), builder.extract_value(value, 1)
    if kind.layout != "C":
        raise TypeError(f"an {kind} is not contiguous")
    array = context.make_array(kind)(context, builder, value)
    return array.data, array.nitems


def in_alias_group(access: Any, group: object) -> Any:
    """Promise LLVM that a load or store touches no memory that those of another `group` touch."""
    module = access.module
    node = module.add_metadata([str(group), module.add_metadata(["structs"]), _INT64(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, _INT64(0)]))
    return access


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, operands: Any, _: Any) -> Any:
        span, index = operands
        if not isinstance(span, SpanType):
            return None
        if isinstance(index, types.SliceType):
            return None if index.has_step else span(span, index)
        return read_type(span.dtype)(span, types.int64)


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, operands: Any, _: Any) -> Any:
        span = operands[0]
        if not isinstance(span, SpanType):
            return None
        return types.void(span, types.int64, read_type(span.dtype))


@infer_global(len)
class _Length(AbstractTemplate):  # type: ignore[misc]
    def generic(self, operands: Any, _: Any) -> Any:
        return types.int64(*operands) if isinstance(operands[0], SpanType) else None


def _element_address(context: Any, builder: Any, span: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, builder.extract_value(span, 1))
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    element = signature.args[0].dtype
    number = _number_type(element)
    address = _element_address(context, builder, *arguments)
    value = builder.load(address, align=number.bitwidth // 8, typ=context.get_value_type(element))
    return context.cast(builder, in_alias_group(value, number), element, signature.return_type)


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span, index, given = arguments
    element = signature.args[0].dtype
    number = _number_type(element)
    value = context.cast(builder, given, signature.args[2], element)
    address = _element_address(context, builder, span, index)
    in_alias_group(builder.store(value, address, align=number.bitwidth // 8), number)
    return context.get_dummy_value()


@lower_builtin(operator.getitem, SpanType, types.SliceType)
def _get_slice(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    bounds = context.make_helper(builder, signature.args[1], arguments[1])
    start, stop = bounds.start, bounds.stop
    data, length = cgutils.unpack_tuple(builder, arguments[0], 2)
    end = builder.select(builder.icmp_signed("<", stop, length), stop, length)
    members = [builder.gep(data, [start]), builder.sub(end, start)]
    return cgutils.make_anonymous_struct(builder, members)


@lower_builtin(len, SpanType)
def _get_length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@primitive
def view(_: Any, span: Any, example: Any) -> Any:
    """A span's memory as elements like `example`, which must be made of the same number type."""
    if _number_type(span.dtype) != _number_type(example):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        old = context.get_value_type(span.dtype)
        new = context.get_value_type(example)
        data, length = cgutils.unpack_tuple(builder, arguments[0], 2)
        size = builder.mul(length, _INT64(context.get_abi_sizeof(old)))
        new_data = builder.bitcast(data, new.as_pointer())
        new_length = builder.sdiv(size, _INT64(context.get_abi_sizeof(new)))
        return cgutils.make_anonymous_struct(builder, [new_data, new_length])

    return SpanType(example)(span, example), emit
