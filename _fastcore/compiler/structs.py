"""State that kernels pass around as a single pointer, as C would.

A named tuple of arrays is copied, field by field, into every call, which costs run time and much
compile time. A `Struct` is declared like a dataclass and is one block of memory: a header with an
8-byte slot for each field (two for a span: its address and its length), and then the contents of
the spans, each on a cache line. Python and kernels use the same attributes; Python sees a span as a
NumPy view.
"""

import ctypes
import inspect
import math
import struct
from collections.abc import Callable
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
)

import numpy as np
from numpy.typing import DTypeLike, NDArray

from _fastcore.compiler.backend import types
from _fastcore.compiler.pointers import PointerType
from _fastcore.compiler.spans import SpanType
from _fastcore.compiler.struct_type import StructType
from _fastcore.compiler.target import CACHE_LINE

Fixed: TypeAlias = Annotated[int, "fixed"]
"""A number that only Python sets, so that kernels may keep it in a register."""

_SLOT_BYTES = 8


def aligned_zeros(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape) if isinstance(shape, tuple) else shape
    raw = np.zeros(size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, raw, offset=-_address_of(raw.data) % CACHE_LINE)


def _address_of(memory: memoryview) -> int:
    """NumPy's own `ctypes.data` takes several times as long."""
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class _Field(NamedTuple):
    """Where a field is and what it holds. As a descriptor, it is Python's access to the field."""

    slot: int
    code: str  # for the `struct` module, with a letter for each slot
    type: Any
    is_fixed: bool
    span_dtype: np.dtype[Any] | None = None

    def __get__(self, owner: "Struct | None", _: object = None) -> Any:
        if owner is None:
            return self
        if self.slot in owner._attached:
            return owner._attached[self.slot]
        offset = _SLOT_BYTES * self.slot
        stored = struct.unpack_from(self.code, owner._memory, offset)
        if self.span_dtype is None:
            return stored[0]
        address, length = stored
        start = address - owner._address
        return np.frombuffer(owner._memory, self.span_dtype, length, start)

    def __set__(self, owner: "Struct", value: Any) -> None:
        stored: tuple[Any, ...] = (value,)
        if self.span_dtype is not None:
            array = np.ascontiguousarray(value, self.span_dtype)
            owner._attached[self.slot] = array
            stored = (array.ctypes.data, len(array))
        elif isinstance(value, Struct):
            owner._attached[self.slot] = value
            stored = (value._address,)
        elif isinstance(self.type, PointerType):
            stored = (self.type.address_of(value),)
        offset = _SLOT_BYTES * self.slot
        struct.pack_into(self.code, owner._memory, offset, *stored)


def _declare(owner: type["Struct"], annotation: Any, slot: int) -> _Field:
    if annotation is float:
        return _Field(slot, "d", types.float64, is_fixed=False)
    if annotation in (int, Fixed):
        return _Field(slot, "q", types.int64, is_fixed=annotation == Fixed)
    if get_origin(annotation) is Callable:
        (state, *numbers), result = get_args(annotation)
        pointer = PointerType(owner if state is Self else state, numbers, result)
        return _Field(slot, "q", pointer, is_fixed=True)
    if not get_args(annotation):  # another struct
        return _Field(slot, "q", annotation._numba_type_, is_fixed=True)
    element = get_args(annotation)[1]
    return _Field(slot, "qq", SpanType(element), is_fixed=True, span_dtype=np.dtype(str(element)))


class Struct:
    """The base of kernels' state. A field is an `int`, a `float`, `Fixed`, a span or a struct.

    It may also be a `Callable`, which holds a `pointers.function_pointer` of that signature.

    The constructor takes the lengths of spans, and the first values of the other fields.
    All else starts as zero. Python may replace a span with an array of another length.
    """

    _fields: ClassVar[dict[str, _Field]]
    _header: ClassVar[struct.Struct]
    _numba_type_: ClassVar[StructType]
    _address: int

    def __init_subclass__(cls) -> None:
        cls._numba_type_ = StructType(cls)
        cls._fields = {}
        codes = ""
        for name, annotation in inspect.get_annotations(cls).items():
            field = _declare(cls, annotation, slot=len(codes))
            cls._fields[name] = field
            setattr(cls, name, field)
            codes += field.code
        cls._header = struct.Struct(codes)

    def __init__(self, **values: Any) -> None:
        self._allocate(Layout(type(self), **values))

    def _allocate(self, layout: "Layout[Any]") -> None:
        self._attached = layout.attached.copy()  # what slots point to outside the block, kept alive
        self._memory = aligned_zeros(layout.size, np.uint8).data
        self._address = _address_of(self._memory)
        for offset, packer, values, pointer_slots in layout.headers:
            relocated = values.copy()
            for slot in pointer_slots:
                relocated[slot] += self._address
            packer.pack_into(self._memory, offset, *relocated)


class _Header(NamedTuple):
    """The first content of a struct's slots."""

    offset: int
    packer: struct.Struct
    values: list[Any]
    pointer_slots: list[int]  # these hold offsets into the block, which become addresses


Built = TypeVar("Built", bound=Struct)


class Layout(Generic[Built]):
    """A struct's memory, planned once for many instances. It takes what the constructor takes.

    An inner struct may be given as a layout too. It then lies in the same block, where only kernels
    can see it.
    """

    def __init__(self, declaration: type[Built], /, **values: Any) -> None:
        self._declaration = declaration
        self._values = values
        self.size = 0
        self.attached: dict[int, Any] = {}
        self.headers: list[_Header] = []
        self._place(declaration, values)

    def build(self) -> Built:
        """A new instance."""
        instance = object.__new__(self._declaration)
        instance._allocate(self)
        return instance

    def _place(self, declaration: type[Struct], values: dict[str, Any]) -> int:
        """Make room for a struct and its spans, and return its offset."""
        packer = declaration._header
        header = _Header(self._reserve(packer.size), packer, [0] * len(packer.format), [])
        for name, value in values.items():
            field = declaration._fields[name]
            if field.span_dtype is not None:
                header.values[field.slot] = self._reserve(value * field.span_dtype.itemsize)
                header.values[field.slot + 1] = value
                header.pointer_slots.append(field.slot)
            elif isinstance(value, Layout):
                header.values[field.slot] = self._place(value._declaration, value._values)
                header.pointer_slots.append(field.slot)
            elif isinstance(value, Struct):
                header.values[field.slot] = value._address
                self.attached[header.offset // _SLOT_BYTES + field.slot] = value
            elif isinstance(field.type, PointerType):
                header.values[field.slot] = field.type.address_of(value)
            else:
                header.values[field.slot] = value
        self.headers.append(header)
        return header.offset

    def _reserve(self, size: int) -> int:
        offset = self.size + -self.size % CACHE_LINE
        self.size = offset + size
        return offset
