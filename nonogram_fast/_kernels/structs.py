"""Solver state that kernels pass around as a single pointer, as C would.

A named tuple of arrays is copied, field by field, into every call, which costs run time and much compile time. A
`Struct` is declared like a dataclass and is one block of memory: a slot for each field, then the contents of its spans.
Python and kernels use the same attributes. A span is a flat array without negative indices; Python sees a NumPy view.
Kernels read its integers as int64, and check its bounds if Numba's bounds checks are on.
"""

# mypy: allow-untyped-decorators

import ctypes
import inspect
import operator
import struct
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar, get_args

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

from _fastcore.jit import primitive

Span: TypeAlias = Any
"""In a kernel it has `span[i]`, `span[i] = value`, `span[start:]` and `len(span)`."""

Fixed: TypeAlias = Annotated[int, "fixed"]
"""A number that only Python sets, so that kernels may keep it in a register."""
Int8s: TypeAlias = Annotated[Span, types.int8]
Int32s: TypeAlias = Annotated[Span, types.int32]
Int64s: TypeAlias = Annotated[Span, types.int64]
Float32s: TypeAlias = Annotated[Span, types.float32]
Float64s: TypeAlias = Annotated[Span, types.float64]

_CACHE_LINE = 64
_SLOT = ir.IntType(64)


class SpanType(types.Type):  # type: ignore[misc]
    """The Numba type of a span. Its elements are numbers, or vectors or words of `element.dtype` numbers."""

    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"span({element})")


class StructType(types.Type):  # type: ignore[misc]
    """The Numba type of the instances of one subclass of `Struct`."""

    def __init__(self, declaration: type["Struct"]) -> None:
        self.declaration = declaration
        super().__init__(f"{declaration.__module__}.{declaration.__name__}")


class _Field(NamedTuple):
    """Where a field is and what it holds. A span takes two slots: its address and its length."""

    slot: int
    code: str  # for the `struct` module
    type: Any
    fixed: bool
    dtype: np.dtype[Any] | None = None

    def __get__(self, owner: "Struct | None", _: object = None) -> Any:
        if owner is None:
            return self
        if self.slot in owner._attached:
            return owner._attached[self.slot]
        stored = struct.unpack_from(self.code, owner._memory, owner._padding + 8 * self.slot)
        if self.dtype is None:
            return stored[0]
        return np.frombuffer(owner._memory, self.dtype, stored[1], owner._padding + stored[0] - owner._address)

    def __set__(self, owner: "Struct", value: Any) -> None:
        stored: tuple[Any, ...] = (value,)
        if self.dtype is not None:
            array = owner._attached[self.slot] = np.ascontiguousarray(value, self.dtype)
            stored = array.ctypes.data, len(array)
        elif isinstance(value, Struct):
            owner._attached[self.slot], stored = value, (value._address,)
        struct.pack_into(self.code, owner._memory, owner._padding + 8 * self.slot, *stored)


class Struct:
    """The base of the kernels' state. Fields are annotated `int`, `float`, `Fixed`, a span type or another struct.

    The constructor takes the first values of numbers, the lengths of spans, and the other structs. All else starts as
    zero. Python may replace a span of numbers with a longer array.
    """

    _fields: ClassVar[dict[str, _Field]]
    _slots: ClassVar[int]
    _layout: ClassVar[struct.Struct]
    _numba_type_: ClassVar[StructType]
    _address: int

    def __init_subclass__(cls) -> None:
        cls._fields, cls._slots, cls._numba_type_ = {}, 0, StructType(cls)
        for name, annotation in inspect.get_annotations(cls).items():
            field = cls._fields[name] = _declare(annotation, cls._slots)
            cls._slots += 1 if field.dtype is None else 2
            setattr(cls, name, field)
        cls._layout = struct.Struct("".join(field.code for field in cls._fields.values()))

    def __init__(self, **values: Any) -> None:
        self._allocate(Blueprint(type(self), **values))

    def _allocate(self, blueprint: "Blueprint[Any]") -> None:
        self._attached: dict[int, Any] = blueprint.attached.copy()
        self._memory = np.zeros(blueprint.size + _CACHE_LINE, np.uint8).data
        start = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self._padding = -start % _CACHE_LINE
        self._address = start + self._padding
        for offset, layout, slots, pointers in blueprint.headers:
            moved = slots.copy()
            for slot in pointers:
                moved[slot] += self._address
            layout.pack_into(self._memory, self._padding + offset, *moved)


Built = TypeVar("Built", bound=Struct)


class Blueprint(Generic[Built]):
    """The layout of a struct, worked out once for many instances. It takes what the struct's constructor takes.

    An inner struct may be given as a blueprint too. It then lies in the same block, where only kernels can see it.
    """

    def __init__(self, declaration: type[Built], /, **values: Any) -> None:
        self._declaration, self._values = declaration, values
        self.size = 0
        self.attached: dict[int, Any] = {}
        self.headers: list[
            tuple[int, struct.Struct, list[Any], list[int]]
        ] = []  # pointers count from the block's start
        self._place(declaration, values)

    def _reserve(self, size: int) -> int:
        offset = self.size + -self.size % _CACHE_LINE
        self.size = offset + size
        return offset

    def _place(self, declaration: type[Struct], values: dict[str, Any]) -> int:
        slots, pointers, offset = [0] * declaration._slots, [], self._reserve(8 * declaration._slots)
        for name, value in values.items():
            slot, _, _, _, dtype = declaration._fields[name]
            if dtype is not None:
                slots[slot], slots[slot + 1] = self._reserve(value * dtype.itemsize), value
                pointers.append(slot)
            elif isinstance(value, Struct):
                self.attached[offset // 8 + slot], slots[slot] = value, value._address
            elif isinstance(value, Blueprint):
                slots[slot] = self._place(value._declaration, value._values)
                pointers.append(slot)
            else:
                slots[slot] = value
        self.headers.append((offset, declaration._layout, slots, pointers))
        return offset

    def build(self) -> Built:
        """A new instance."""
        instance = object.__new__(self._declaration)
        instance._allocate(self)
        return instance


def _declare(annotation: Any, slot: int) -> _Field:
    if annotation is float:
        return _Field(slot, "d", types.float64, False)
    if annotation in (int, Fixed):
        return _Field(slot, "q", types.int64, annotation == Fixed)
    if not get_args(annotation):
        return _Field(slot, "q", annotation._numba_type_, True)
    element = get_args(annotation)[1]
    return _Field(slot, "qq", SpanType(element), True, np.dtype(str(element)))


# Structs in kernels.


@register_model(StructType)
class _StructModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: StructType) -> None:
        super().__init__(manager, kind, _SLOT.as_pointer())


@unbox(StructType)
def _unbox(_: StructType, instance: Any, boxer: Any) -> Any:
    address = boxer.pyapi.object_getattr_string(instance, "_address")
    pointer = boxer.builder.bitcast(boxer.pyapi.long_as_voidptr(address), _SLOT.as_pointer())
    boxer.pyapi.decref(address)
    return NativeValue(pointer)


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, owner: StructType, name: str) -> Any:
        field = owner.declaration._fields.get(name)
        return field and field.type


def _apart(access: Any, group: object) -> Any:
    """Promise LLVM that a load or store touches no memory that accesses of another `group` touch."""
    module = access.module
    node = module.add_metadata([str(group), module.add_metadata(["structs"]), _SLOT(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, _SLOT(0)]))
    return access


def _slot_address(builder: Any, owner: Any, slot: int, value_type: Any) -> Any:
    return builder.bitcast(builder.gep(owner, [_SLOT(slot)], inbounds=True), value_type.as_pointer())


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, kind: StructType, owner: Any, name: str) -> Any:
    field = kind.declaration._fields[name]

    def read(slot: int, value_type: Any) -> Any:
        value = _apart(builder.load(_slot_address(builder, owner, slot, value_type), typ=value_type), name)
        if field.fixed:
            value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    value_type = context.get_value_type(field.type)
    if field.dtype is None:
        return read(field.slot, value_type)
    parts = [read(field.slot + index, part) for index, part in enumerate(value_type.elements)]
    return cgutils.make_anonymous_struct(builder, parts)


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    field = signature.args[0].declaration._fields[name]
    if field.fixed:
        raise TypeError(f"a kernel cannot set the field {name}")
    value = context.cast(builder, arguments[1], signature.args[1], field.type)
    _apart(builder.store(value, _slot_address(builder, arguments[0], field.slot, value.type)), name)


# Spans in kernels.


@register_model(SpanType)
class _SpanModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, span: SpanType) -> None:
        super().__init__(manager, span, [("data", types.CPointer(span.element)), ("length", types.int64)])


def _widened(element: Any) -> Any:
    return types.int64 if isinstance(element, types.Integer) else element


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, operands: Any, _: Any) -> Any:
        span, index = operands
        if not isinstance(span, SpanType):
            return None
        return span(span, index) if isinstance(index, types.SliceType) else _widened(span.element)(span, types.int64)


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, operands: Any, _: Any) -> Any:
        span = operands[0]
        return types.void(span, types.int64, _widened(span.element)) if isinstance(span, SpanType) else None


@infer_global(len)
class _Length(AbstractTemplate):  # type: ignore[misc]
    def generic(self, operands: Any, _: Any) -> Any:
        return types.int64(*operands) if isinstance(operands[0], SpanType) else None


def _element_address(context: Any, builder: Any, span: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, builder.extract_value(span, 1))
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


def _scalar(element: Any) -> Any:
    return getattr(element, "dtype", element)


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    element = signature.args[0].element
    address = _element_address(context, builder, *arguments)
    value = builder.load(address, align=_scalar(element).bitwidth // 8, typ=context.get_value_type(element))
    return context.cast(builder, _apart(value, _scalar(element)), element, signature.return_type)


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    element = signature.args[0].element
    value = context.cast(builder, arguments[2], signature.args[2], element)
    address = _element_address(context, builder, *arguments[:2])
    _apart(builder.store(value, address, align=_scalar(element).bitwidth // 8), _scalar(element))
    return context.get_dummy_value()


@lower_builtin(operator.getitem, SpanType, types.SliceType)
def _get_tail(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start = context.make_helper(builder, signature.args[1], arguments[1]).start
    data, length = cgutils.unpack_tuple(builder, arguments[0], 2)
    return cgutils.make_anonymous_struct(builder, [builder.gep(data, [start]), builder.sub(length, start)])


@lower_builtin(len, SpanType)
def _get_length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@primitive
def view(_: Any, span: Any, example: Any) -> Any:
    """The memory of a span as elements of the type of `example`, which must be made of the same kind of number."""
    if _scalar(span.element) != _scalar(example):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        old, new = (context.get_value_type(element) for element in (span.element, example))
        data, length = cgutils.unpack_tuple(builder, arguments[0], 2)
        size = builder.mul(length, _SLOT(context.get_abi_sizeof(old)))
        parts = [builder.bitcast(data, new.as_pointer()), builder.sdiv(size, _SLOT(context.get_abi_sizeof(new)))]
        return cgutils.make_anonymous_struct(builder, parts)

    return SpanType(example)(span, example), emit
