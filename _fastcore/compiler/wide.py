"""Unsigned integers of 64, 128, 256 or more bits, for use inside kernels.

They are LLVM's own integers. A kernel gets its first ones from a `pointers.Specialization`, and
sees a span of int64s as wide integers, lowest word first, through `spans.view`.
"""

# mypy: allow-untyped-decorators

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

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

Wide: TypeAlias = Any
"""It has `& | ^ ~ +`, a truth value, and shifts by less than its width."""


class WideType(types.Type):  # type: ignore[misc]
    """The Numba type of the integers of one width."""

    dtype = types.int64

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"wide{bits}")


@register_model(WideType)
class _WideModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, wide: WideType) -> None:
        super().__init__(manager, wide, ir.IntType(wide.bits))


def _define(
    function: Any, signature_for: Callable[[Any], Any], emit: Callable[..., Any], arity: int
) -> None:
    """Let `function` take a wide integer first. `emit` gets the builder and the operands."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, operands: Any, _: Any) -> Any:
            return signature_for(operands[0]) if isinstance(operands[0], WideType) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    infer_global(function)(Template)
    lower_builtin(function, WideType, *[types.Any] * (arity - 1))(lower)


def _define_binary(name: str, instruction: str, is_shift: bool = False) -> None:
    def signature_for(wide: WideType) -> Any:
        return wide(wide, types.int64 if is_shift else wide)

    def emit(builder: Any, left: Any, right: Any) -> Any:
        return getattr(builder, instruction)(left, builder.zext(right, left.type))

    _define(getattr(operator, f"__{name}__"), signature_for, emit, arity=2)
    _define(getattr(operator, f"__i{name}__"), signature_for, emit, arity=2)


_define_binary("and", "and_")
_define_binary("or", "or_")
_define_binary("xor", "xor")
_define_binary("add", "add")
_define_binary("lshift", "shl", is_shift=True)
_define_binary("rshift", "lshr", is_shift=True)
_define(operator.invert, lambda wide: wide(wide), ir.IRBuilder.not_, arity=1)
_define(bool, types.boolean, cgutils.is_not_null, arity=1)


@primitive
def reverse(_: Any, wide: Any) -> Any:
    """The bits of a wide integer in the opposite order."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitreverse(arguments[0])

    return wide(wide), emit
