"""Structs, spans, wide integers and function pointers, seen from Python and from kernels."""

import gc
from collections.abc import Callable
from typing import Self

import numpy as np
import pytest

from _fastcore.compiler.jit import kernel
from _fastcore.compiler.pointers import Specialization, function_pointer
from _fastcore.compiler.spans import Float32s, Int8s, Int64s, view
from _fastcore.compiler.structs import Fixed, Layout, Struct
from _fastcore.compiler.wide import reverse


class Inner(Struct):
    total: int
    weights: Float32s


class Outer(Struct):
    size: Fixed
    pointer: Callable[[Self, int], int]
    scale: float
    small: Int8s
    words: Int64s
    inner: Inner


@kernel
def add_up(outer):
    for at in range(outer.size):
        outer.inner.total += outer.small[at]
        outer.inner.weights[at] = outer.scale * outer.small[at]
    outer.scale /= 2
    return outer.inner.total + 1000 * len(outer.small[2:])


@kernel
def mix(outer: Outer, shift: int, form: Specialization) -> int:
    numbers = view(outer.words, form.zero)
    left, right = numbers[0], numbers[1]
    numbers[2] = (
        reverse(left + right) ^ (~left << shift) if form.mirrored else left & right >> shift
    )
    return form.bits if numbers[2] else 0


@kernel
def through_pointer(outer, shift):
    return outer.pointer(outer, shift)


def test_python_and_kernels_see_the_same_fields():
    outer = Outer(size=3, scale=0.5, small=5, inner=Inner(total=100, weights=3))
    gc.collect()  # the inner struct lives only through the outer one
    outer.small[:] = [-1, 2, 4, 8, 16]
    assert add_up(outer) == 3105
    assert (outer.inner.total, outer.scale, outer.inner.weights.tolist()) == (
        105,
        0.25,
        [-0.5, 1, 2],
    )


def test_spans_start_as_zeros_on_cache_lines_and_can_be_replaced():
    outer = Outer(size=2, small=3, words=9, inner=Inner(weights=2))
    assert [span.ctypes.data % 64 for span in (outer.small, outer.words)] == [0, 0]
    assert (outer.words.tolist(), outer.pointer, outer.scale) == ([0] * 9, 0, 0.0)
    outer.small = np.arange(10, 17)
    assert add_up(outer) == 5021


def test_the_instances_of_a_layout_share_nothing():
    layout = Layout(Outer, size=2, small=2, inner=Layout(Inner, total=7, weights=2))
    first, second = layout.build(), layout.build()
    first.small[:] = 1
    assert [add_up(first), add_up(first), add_up(second)] == [9, 11, 7]


@pytest.mark.parametrize(("bits", "mirrored"), [(64, False), (256, True)])
def test_wide_integers_agree_with_python(bits, mirrored):
    words = bits // 64
    pointer = function_pointer(mix, bits, mirrored=mirrored)
    outer = Outer(pointer=pointer, words=3 * words)
    outer.words[:] = np.random.default_rng(0).integers(-(2**63), 2**63, 3 * words)
    assert through_pointer(outer, 37) == bits
    left, right, result = (int.from_bytes(part, "little") for part in outer.words.reshape(3, words))
    reversed_sum = int(f"{(left + right) % 2**bits:0{bits}b}"[::-1], 2)
    assert result == (reversed_sum ^ (~left << 37) if mirrored else left & right >> 37) % 2**bits


@kernel
def is_odd(outer: Outer, number: int) -> bool:
    return number % 2 == 1


@kernel
def misannotated(outer: Outer, number: int) -> int:
    return number % 2 == 1


def test_a_pointer_holds_only_a_kernel_of_its_signature():
    with pytest.raises(TypeError, match="returns bool, not int64"):
        function_pointer(misannotated)
    with pytest.raises(TypeError, match=r"takes a kernel .* -> int64, not .* -> bool"):
        Outer(pointer=function_pointer(is_odd))
    with pytest.raises(TypeError, match="takes a kernel"):
        Outer().pointer = function_pointer(is_odd)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda outer: outer.pointer(outer),
        lambda outer: outer.pointer(outer.inner, 1),
        lambda outer: outer.pointer(outer, 0.5),
        lambda outer: len(outer.small[::2]),
    ],
)
def test_a_mistake_in_the_dialect_does_not_compile(mistake):
    with pytest.raises(Exception, match=r"Invalid use|No implementation"):
        kernel(mistake)(Outer())


@kernel
def length_of_slice(outer, start, stop):
    return len(outer.small[start:stop])


def test_a_slice_of_a_span_ends_where_it_is_told():
    assert [length_of_slice(Outer(small=5), 1, stop) for stop in (1, 3, 9)] == [0, 2, 4]
