"""Function pointers to kernels, and kernels that are specialized for one width.

A short kernel whose code depends on the input's size is written once, with a `Specialization` as
its last parameter, and compiled for the specializations that turn out to be needed. Long kernels
reach it through a function pointer in their state, and so are compiled once for all inputs. A
function pointer also spares a kernel the compilation of an alternative that is never called.

A struct declares a pointer as a `Callable`. A kernel of another signature cannot be stored there,
and a call with other arguments does not compile.
"""

# mypy: allow-untyped-decorators

import functools
import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

from _fastcore.compiler.backend import (
    AttributeTemplate,
    NativeValue,
    cgutils,
    infer_getattr,
    ir,
    lower_builtin,
    lower_getattr_generic,
    models,
    numba,
    register_model,
    types,
    unbox,
)
from _fastcore.compiler.runner import run_job
from _fastcore.compiler.wide import Wide, WideType

_NUMBERS = {int: types.int64, bool: types.boolean}


class Specialization:
    """What a kernel is compiled for. In the kernel, its attributes are constants.

    They are `bits`, the wide integers `zero` and `one` of that width, and the given flags.
    """

    bits: int
    zero: Wide
    one: Wide

    def __init__(self, bits: int, **flags: bool) -> None:
        self._numba_type_ = _SpecializationType(bits, flags)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"only a kernel can read the attribute {name} of a specialization")


class PointerType(types.Callable):  # type: ignore[misc]
    """The Numba type of a pointer to a kernel, which takes a struct and some integers."""

    def __init__(self, state: Any, numbers: Sequence[type], result: type) -> None:
        self.parameters = (state._numba_type_, *(_NUMBERS[number] for number in numbers))
        self.result = _NUMBERS[result]
        super().__init__(f"({', '.join(map(str, self.parameters))}) -> {self.result}")

    def address_of(self, pointer: "FunctionPointer") -> int:
        """What a field of this type stores."""
        if pointer.type != self:
            raise TypeError(f"the field takes a kernel {self}, not {pointer.type}")
        return pointer.address

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        """The signature of a call, or None if the arguments do not suit."""
        if keywords or len(arguments) != len(self.parameters):
            return None
        state, *numbers = arguments
        if state != self.parameters[0] or not all(isinstance(n, types.Integer) for n in numbers):
            return None
        return self.result(*self.parameters).replace(recvr=self)

    def get_call_signatures(self) -> Any:
        return [self.result(*self.parameters)], False

    def get_impl_key(self, signature: Any) -> Any:
        return PointerType


class FunctionPointer(NamedTuple):
    address: int
    type: PointerType


@functools.cache
def function_pointer(function: Any, bits: int | None = None, **flags: bool) -> Any:
    """A kernel, compiled for its annotations, as the value for a `Callable` field of a struct.

    With `bits`, the kernel's last parameter is `Specialization(bits, **flags)`.
    """
    state, *numbers, result = inspect.get_annotations(function.py_func).values()
    examples = [state(), *[0] * len(numbers)]
    if bits is not None:
        numbers.pop()
        examples[-1] = Specialization(bits, **flags)
    pointer_type = PointerType(state, numbers, result)
    function._compile_for_args(*examples)
    compiled = function.overloads[tuple(map(numba.typeof, examples))]
    returned = types.unliteral(compiled.signature.return_type)
    if returned != pointer_type.result:
        raise TypeError(f"{function.__name__} returns {returned}, not {pointer_type.result}")
    symbol = compiled.fndesc.llvm_func_name
    address = run_job(lambda: compiled.library.get_pointer_to_function(symbol))
    return FunctionPointer(address, pointer_type)


@register_model(PointerType)
class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, pointer: PointerType) -> None:
        super().__init__(manager, pointer, cgutils.intp_t)


@lower_builtin(PointerType, PointerType, types.VarArg(types.Any))
def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer = signature.args[0]
    address, *values = arguments
    convention = context.call_conv
    function_type = convention.get_function_type(pointer.result, pointer.parameters)
    function = builder.inttoptr(address, function_type.as_pointer())
    status, result = convention.call_function(
        builder, function, pointer.result, pointer.parameters, values
    )
    if context.enable_boundscheck:  # nothing else raises
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
    return result


class _SpecializationType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, flags: dict[str, bool]) -> None:
        self.constants = {
            "bits": (types.int64, bits),
            "zero": (WideType(bits), 0),
            "one": (WideType(bits), 1),
            **{name: (types.boolean, value) for name, value in flags.items()},
        }
        super().__init__(f"specialization({bits}, {sorted(flags.items())})")


@register_model(_SpecializationType)
class _SpecializationModel(models.StructModel):  # type: ignore[misc]
    """It has no members, so it is no argument in the machine code, and a pointer omits it."""

    def __init__(self, manager: Any, specialization: _SpecializationType) -> None:
        super().__init__(manager, specialization, [])


@unbox(_SpecializationType)
def _unbox(specialization: _SpecializationType, instance: Any, boxer: Any) -> Any:
    return NativeValue(ir.Constant(boxer.context.get_value_type(specialization), None))


@infer_getattr
class _ConstantTypes(AttributeTemplate):  # type: ignore[misc]
    key = _SpecializationType

    def generic_resolve(self, specialization: _SpecializationType, name: str) -> Any:
        constant_type, _ = specialization.constants[name]
        return constant_type


@lower_getattr_generic(_SpecializationType)
def _get_constant(
    context: Any, builder: Any, specialization: _SpecializationType, value: Any, name: str
) -> Any:
    constant_type, constant = specialization.constants[name]
    return context.get_value_type(constant_type)(int(constant))
